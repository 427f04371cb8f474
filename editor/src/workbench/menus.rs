//! The menu bar, which lists every command of the workspace that shows.

use egui::Ui;

use super::Workbench;
use crate::command::{AppCommand, Command};
use crate::preferences::Preferences;
use crate::{theme, widgets};

impl Workbench {
    pub(super) fn menus_ui(&mut self, ui: &mut Ui, preferences: &Preferences) {
        let commands: Vec<Command> =
            Command::offered_in(self.space).filter(|command| command.suits(self.desk.documents.project())).collect();
        let mut titles = vec!["File", "Edit", "View"];
        for menu in commands.iter().map(|command| command.spec().menu).filter(|&menu| menu != "Help") {
            titles.extend((!titles.contains(&menu)).then_some(menu));
        }
        titles.push("Help");
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 9.0;
            ui.spacing_mut().item_spacing.x = 0.0;
            for title in titles {
                ui.menu_button(title, |ui| {
                    let own: Vec<Command> =
                        commands.iter().copied().filter(|command| command.spec().menu == title).collect();
                    self.menu_ui(ui, &own, preferences);
                });
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| self.save_state_ui(ui));
        });
    }

    fn menu_ui(&mut self, ui: &mut Ui, commands: &[Command], preferences: &Preferences) {
        ui.set_min_width(250.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().button_padding.x = 6.0;
        for (index, group) in commands.chunk_by(|one, other| one.spec().group == other.spec().group).enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &command in group {
                let (label, availability) = (self.label(command), self.availability(command, preferences));
                widgets::labelled_item(ui, &mut self.desk, command, &label, availability);
            }
        }
    }

    /// Undo and Redo name their step.
    fn label(&self, command: Command) -> String {
        let step = match command {
            Command::App(AppCommand::Undo) => self.desk.documents.undo_label(),
            Command::App(AppCommand::Redo) => self.desk.documents.redo_label(),
            _ => None,
        };
        step.map_or(command.spec().label.to_owned(), |step| format!("{} {}", command.spec().label, step.to_lowercase()))
    }

    fn save_state_ui(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 10.0;
        let unsaved = self.unsaved_paths().join("\n");
        if unsaved.is_empty() {
            ui.weak("Saved");
        } else {
            let tooltip = format!("{}\n{unsaved}", Command::from(AppCommand::Save).tooltip(ui.ctx()));
            if ui.button(egui::RichText::new("Save changes").color(theme::ACCENT)).on_hover_text(tooltip).clicked() {
                self.desk.run(AppCommand::Save);
            }
        }
        ui.add(egui::Label::new(self.desk.project().name()).truncate())
            .on_hover_text(self.desk.root().display().to_string());
    }
}
