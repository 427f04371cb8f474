//! Times the real window without a display: its frames, and the way from an edit to the game's picture.
#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

mod maps;
mod sound;
mod text;

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cartwright::{App, Output, System, Workbench};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

const DISPLAY_FRAME: Duration = Duration::from_micros(16_667);

fn main() {
    println!("{:<64}{:>10}{:>10}", "", "median", "95%");
    for sprites in [0, 1000] {
        let mut window = Window::open(|root| add_sprites(root, sprites));
        let size = format!("{} sprites", window.app().project().art.sprites.len());
        report(&format!("a frame at rest (the baseline), {size}"), (0..200).map(|_| window.frame([])).collect());
        pencil_drag(&mut window, &size);
    }
    text::run();
    maps::run();
    sound::run();
}

fn pencil_drag(window: &mut Window, size: &str) {
    window.command("New sprite");
    window.answer("probe");
    let canvas = window.harness.get_by_label("Canvas").rect();
    // Back and forth over the canvas, so that every move paints a new pixel.
    let pixel = |index: usize| {
        let (x, y) = (if (index / 16).is_multiple_of(2) { index % 16 } else { 15 - index % 16 }, index / 16);
        canvas.lerp_inside(vec2(x as f32 + 0.5, y as f32 + 0.5) / 16.0)
    };
    window.press(pixel(0));
    let (frames, ways) = (1..200).map(|index| window.edit([Event::PointerMoved(pixel(index))])).unzip();
    report(&format!("a frame of a pencil drag, {size}"), frames);
    report(&format!("from the pointer's move to the game's picture, {size}"), ways);
}

/// Copies of one monster, each with a pixel row of its own.
fn add_sprites(root: &Path, total: usize) {
    let (art, settings) = (root.join("art/sprites.json"), root.join("cartwright.toml"));
    let text = std::fs::read_to_string(&art).unwrap();
    let sprite = |number: usize| {
        let own = format!("{number:016b}").replace('0', ".");
        let rows: Vec<String> =
            (0..16).map(|y| format!("              \"{}\"", if y == 8 { &own } else { "..112233332211.." })).collect();
        let frames = format!("[[\n{}\n], {{ \"from\": 0, \"rule\": \"hop\" }}]", rows.join(",\n"));
        format!(
            "\n\"extra_{number}\": {{ \"palette\": \"monster\", \"animations\": {{ \"left\": {{ \"frames\": {frames} }} }} }},"
        )
    };
    let extra: String = (text.matches("\"animations\"").count()..total).map(sprite).collect();
    std::fs::write(art, text.replacen("\"sprites\": {", &format!("\"sprites\": {{{extra}"), 1)).unwrap();
    let more_banks: String = (32..56).map(|bank| format!("{bank}, ")).collect();
    let text = std::fs::read_to_string(&settings).unwrap();
    std::fs::write(settings, text.replacen("sprites = [", &format!("sprites = [{more_banks}"), 1)).unwrap();
}

struct Window {
    harness: Harness<'static, App>,
    heard: Arc<Mutex<Vec<f32>>>,
    _folder: tempfile::TempDir,
}

impl Window {
    fn open(prepare: impl FnOnce(&Path)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::process::Command::new(env!("CARGO_BIN_EXE_cartwright")).arg("new").arg(folder.path()).output().unwrap();
        prepare(folder.path());
        let builder = Harness::builder().with_size(vec2(1600.0, 940.0)).with_step_dt(DISPLAY_FRAME.as_secs_f32());
        let heard = Arc::default();
        let output = Output::Recording(Arc::clone(&heard));
        let harness = builder.build_eframe(|creation| {
            App::new(
                creation,
                Some(folder.path().to_owned()),
                System { output, language: Default::default(), data_folder: folder.path().join(".data") },
            )
        });
        let mut window = Self { harness, heard, _folder: folder };
        window.rest();
        window
    }

    fn app(&self) -> &Workbench {
        self.harness.state().workbench().unwrap()
    }

    /// Runs and tessellates one frame, which is all of it but the graphics card's part.
    fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> Duration {
        self.harness.input_mut().events.extend(events);
        let start = Instant::now();
        self.harness.step();
        std::hint::black_box(self.harness.ctx.tessellate(self.harness.output().shapes.clone(), 1.0));
        start.elapsed()
    }

    /// The time of the frame that takes the events, and the time until the game's picture has their edit.
    fn edit(&mut self, events: impl IntoIterator<Item = Event>) -> (Duration, Duration) {
        self.time_until(events, |app| {
            app.screen().content.is_some_and(|content| content.project().sources() == app.project().sources())
        })
    }

    /// Like [`Self::edit`], until every check has seen the edit.
    fn check(&mut self, events: impl IntoIterator<Item = Event>) -> (Duration, Duration) {
        self.time_until(events, Workbench::is_checked)
    }

    fn time_until(
        &mut self,
        events: impl IntoIterator<Item = Event>,
        is_done: fn(&Workbench) -> bool,
    ) -> (Duration, Duration) {
        let start = Instant::now();
        let frame = self.frame(events);
        while !is_done(self.app()) {
            assert!(start.elapsed().as_secs() < 10, "the edit never arrived");
            std::thread::sleep(Duration::from_micros(200));
        }
        let way = start.elapsed();
        std::thread::sleep(DISPLAY_FRAME.saturating_sub(way));
        (frame, way)
    }

    fn rest(&mut self) {
        for _ in 0..30 {
            std::thread::sleep(DISPLAY_FRAME.saturating_sub(self.frame([])));
        }
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.frame([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
        self.rest();
    }

    fn answer(&mut self, text: &str) {
        self.frame([Event::Text(text.to_owned())]);
        self.key(Modifiers::NONE, Key::Enter);
    }

    fn command(&mut self, name: &str) {
        self.key(Modifiers::COMMAND, Key::P);
        self.answer(name);
    }

    fn press(&mut self, pos: Pos2) {
        self.frame([Event::PointerMoved(pos)]);
        self.frame([Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed: true,
            modifiers: Modifiers::NONE,
        }]);
        self.rest();
    }
}

fn rewrite(root: &Path, path: &str, change: impl FnOnce(String) -> String) {
    std::fs::write(root.join(path), change(std::fs::read_to_string(root.join(path)).unwrap())).unwrap();
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let milliseconds = |percent: usize| times[times.len() * percent / 100].as_secs_f64() * 1000.0;
    println!("{what:<64}{:>7.1} ms{:>7.1} ms", milliseconds(50), milliseconds(95));
}
