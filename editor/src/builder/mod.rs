//! Builds on other threads, so that drawing never waits: the edited project for the game, the saved one for gen/.

mod saved;

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cartwright_pipeline::{Build, Builder, Project, Sources};
pub use saved::GameBuild;
use saved::{SavedBuilder, Shared};

use crate::game::Order;
use crate::own_game::{Forge, Trust};
use crate::threads::{Worker, lock};

/// A finished build of the edited project.
pub struct Outcome {
    pub project: Arc<Project>,
    pub build: Build,
    pub took: Duration,
}

pub struct Builds {
    live: Worker<Arc<Project>>,
    saved: Worker<Sources>,
    latest: Arc<Mutex<Option<Arc<Outcome>>>>,
    shared: Arc<Shared>,
    requested: Option<Arc<Project>>,
    written: Option<Sources>,
    /// For gen/, once the live build is done: the game's picture should not wait for a core.
    waiting: Option<Sources>,
}

impl Builds {
    /// A good build goes to the game straight from its thread, without waiting for a display frame.
    pub fn start(ctx: &egui::Context, root: PathBuf, trust: Trust, game: Sender<Order>) -> Self {
        let (latest, shared) = (Arc::new(Mutex::new(None)), Arc::new(Shared::default()));
        let mut saved_builder = SavedBuilder {
            forge: Forge::new(&root, trust),
            root,
            shared: shared.clone(),
            game: game.clone(),
            window: ctx.clone(),
            builder: Builder::default(),
            has_sent_rom: false,
        };
        let (mut builder, window, report) = (Builder::default(), ctx.clone(), latest.clone());
        let live = Worker::start(move |project: Arc<Project>| {
            let start = Instant::now();
            let build = builder.build(&project);
            let took = start.elapsed();
            build.content.iter().for_each(|content| drop(game.send(Order::Load(content.clone()))));
            *lock(&report) = Some(Arc::new(Outcome { project, build, took }));
            window.request_repaint();
        });
        let live_outcome = latest.clone();
        let saved = Worker::start(move |sources: Sources| {
            let live = lock(&live_outcome).clone();
            saved_builder.build(&sources, live.as_deref());
        });
        Self { live, saved, latest, shared, requested: None, written: None, waiting: None }
    }

    /// Starts whichever builds are due.
    pub fn update(&mut self, edited: &Arc<Project>, saved: &Sources) {
        if !self.requested.as_ref().is_some_and(|requested| Arc::ptr_eq(requested, edited)) {
            self.live.send(self.requested.insert(edited.clone()).clone());
        }
        if self.written.as_ref() != Some(saved) {
            self.waiting = Some(self.written.insert(saved.clone()).clone());
        }
        if self.has_built(edited) {
            self.write_waiting();
        }
    }

    fn write_waiting(&mut self) {
        if let Some(saved) = self.waiting.take() {
            self.shared.is_outdated.store(true, Ordering::Relaxed);
            self.saved.send(saved);
        }
    }

    pub fn latest(&self) -> Option<Arc<Outcome>> {
        lock(&self.latest).clone()
    }

    pub fn has_built(&self, project: &Arc<Project>) -> bool {
        self.latest().is_some_and(|latest| Arc::ptr_eq(&latest.project, project))
    }

    pub fn has_died(&self) -> bool {
        self.live.has_died() || self.saved.has_died()
    }

    pub fn take_write_fault(&self) -> Option<String> {
        lock(&self.shared.write_fault).take()
    }

    pub fn game_build(&self) -> GameBuild {
        lock(&self.shared.game_build).clone()
    }

    /// Runs the game's command even if nothing has changed.
    pub fn build_game(&mut self) {
        self.shared.is_forced.store(true, Ordering::Relaxed);
        self.written = None;
    }

    pub fn cancel_game_build(&self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl Drop for Builds {
    /// gen/ is finished, but the game's command is not waited for.
    fn drop(&mut self) {
        self.shared.is_closing.store(true, Ordering::Relaxed);
        self.write_waiting();
    }
}
