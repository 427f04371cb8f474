//! The dialog that shows a generated or imported floor before it is added.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cartwright_pipeline::Project;
use cartwright_pipeline::edit::Refusal;
use cartwright_pipeline::maps::Floor;
use cartwright_pipeline::maps::exchange::Imported;
use cartwright_pipeline::maps::generate::{self, Style};
use egui::{DragValue, Ui, vec2};

use super::{floors, view};
use crate::desk::Desk;
use crate::exchange::{self, maps as files};
use crate::language::tr;
use crate::widgets::prompt;
use crate::{theme, words};

#[derive(Clone, PartialEq)]
enum Origin {
    /// With no style, a single room.
    Generated {
        style: Option<Style>,
        seed: u64,
    },
    File(PathBuf),
}

pub struct NewFloor {
    origin: Origin,
    /// The floor as it would be, and what the import has to say.
    draft: Result<(Arc<Floor>, Vec<String>), String>,
}

impl NewFloor {
    pub fn generated(project: &Project) -> Self {
        // So that floors that are added one after another differ.
        let seed = project.floors.len() as u64 + 1;
        Self::from(project, Origin::Generated { style: Some(Style::RoomsAndCorridors), seed })
    }

    pub fn imported(project: &Project, path: &Path) -> Self {
        Self::from(project, Origin::File(path.to_owned()))
    }

    fn from(project: &Project, origin: Origin) -> Self {
        let draft = || {
            let (text, notes) = match &origin {
                Origin::Generated { style: None, .. } => (generate::blank_text(), Vec::new()),
                Origin::Generated { style: Some(style), seed } => (generate::floor_text(*style, *seed), Vec::new()),
                Origin::File(path) => files::import(project, path).map(|Imported { text, notes, .. }| (text, notes))?,
            };
            Ok((project.reparse(&files::with_floor(project, 0, &text, true)?).floors[0].clone(), notes))
        };
        Self { draft: draft(), origin }
    }

    /// Says whether it stays open.
    pub fn show(&mut self, desk: &mut Desk, current: Option<usize>) -> bool {
        let (project, mut origin) = (desk.project(), self.origin.clone());
        let title = match &origin {
            Origin::Generated { .. } => "New floor".to_owned(),
            Origin::File(path) => format!("Import {}", exchange::file_name(path)),
        };
        let name = current.map(|index| &project.floors[index].name);
        let replace = name.map(|name| format!("Replace {name}"));
        let add = name.map_or("Add".to_owned(), |name| format!("Add below {name}"));
        let labels: Vec<&str> = [Some(add.as_str()), replace.as_deref().filter(|_| self.draft.is_ok()), Some("Cancel")]
            .into_iter()
            .flatten()
            .collect();
        let was_typing = desk.ctx.memory(|memory| memory.focused().is_some());
        let (pressed, is_dismissed) = prompt::dialog(&desk.ctx, &title, 660.0, |ui| {
            if let Origin::Generated { style, seed } = &mut origin {
                generator_ui(ui, style, seed);
            }
            self.draft_ui(ui, desk);
            if let Some(next) = current.and_then(|index| project.floors.get(index + 1)) {
                ui.weak(tr(format!("Adding it moves {} and the floors below down by one.", next.name)));
            }
            let is_entered = ui.input(|input| input.key_pressed(egui::Key::Enter)) && !was_typing;
            prompt::buttons_if(ui, &labels, self.draft.is_ok()).or((is_entered && self.draft.is_ok()).then_some(0))
        });
        if let (Some(button), Ok((floor, _))) = (pressed.filter(|&button| button + 1 < labels.len()), &self.draft) {
            let replaces = button == 1;
            let index = current.map_or(0, |index| index + usize::from(!replaces));
            let sources = |project: &Project| {
                files::with_floor(project, index, floor.source.file.text(), replaces).map_err(Refusal)
            };
            floors::change(desk, "New floor", index, sources).unwrap_or_else(|refusal| desk.complain(refusal));
        } else if origin != self.origin {
            *self = Self::from(&project, origin);
        }
        pressed.is_none() && !is_dismissed
    }

    fn draft_ui(&self, ui: &mut Ui, desk: &Desk) {
        let (floor, notes) = match &self.draft {
            Ok(draft) => draft,
            Err(fault) => return drop(ui.colored_label(theme::error(), tr(fault))),
        };
        let (_, space) = ui.allocate_space(vec2(ui.available_width(), 196.0));
        view::paint_thumbnail(ui, space, floor, &desk.pictures);
        ui.weak(tr(words::count(floor.plan.rooms.len(), "room")));
        egui::ScrollArea::vertical().max_height(150.0).auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            notes.iter().for_each(|note| drop(ui.label(words::sentence(note))));
        });
    }
}

fn generator_ui(ui: &mut Ui, style: &mut Option<Style>, seed: &mut u64) {
    ui.horizontal_wrapped(|ui| {
        for choice in Style::ALL.map(Some).into_iter().chain([None]) {
            ui.selectable_value(style, choice, tr(choice.map_or("One room", Style::name)));
        }
    });
    ui.add_enabled_ui(style.is_some(), |ui| {
        ui.horizontal(|ui| {
            ui.weak(tr("Seed"));
            ui.add(DragValue::new(seed).range(0..=999_999).speed(0.1)).accessible_name(tr("Seed"));
            *seed += u64::from(ui.button(tr("Another")).clicked());
        });
    });
}
