//! The dialog that is open, if any, and the question about an outside change that clashes with ours.

use egui::Ui;

use super::Workbench;
use super::palette::Palette;
use super::shortcuts::Shortcuts;
use super::source_editor::SourceEditor;
use crate::command::{AppCommand, Availability, Command};
use crate::desk::Reply;
use crate::documents::Side;
use crate::game::RebindDialog;
use crate::language::tr;
use crate::preferences::Preferences;
use crate::widgets::prompt::{self, Answer, Prompt};

pub(super) enum Dialog {
    Prompt(Prompt, Reply),
    Palette(Palette),
    Source(SourceEditor),
    Rebind(RebindDialog),
    Trust(String),
    Shortcuts(Shortcuts),
    About,
}

impl Workbench {
    pub(super) fn dialogs_ui(&mut self, preferences: &mut Preferences) {
        if self.has_conflict() {
            return self.conflict_ui();
        }
        if !self.desk.documents.recoverable_paths().is_empty() {
            return self.recovery_ui();
        }
        let Some(mut dialog) = self.dialog.take() else { return };
        let ctx = self.desk.ctx.clone();
        let stays_open = match &mut dialog {
            Dialog::Prompt(prompt, reply) => match prompt.show(&ctx) {
                Answer::Waiting => true,
                Answer::Cancelled => false,
                Answer::Given(answer) => {
                    prompt.refusal = reply(&answer, &mut self.desk).err().map(|refusal| refusal.0);
                    prompt.refusal.is_some()
                }
            },
            Dialog::Palette(palette) => {
                let is_offered = |&command: &Command| {
                    command != AppCommand::Palette.into()
                        && self.availability(command, preferences) != Availability::Unavailable
                };
                let mut commands: Vec<Command> = Command::all().filter(is_offered).collect();
                commands.sort_by_key(|command| command.space().is_some_and(|space| space != self.space));
                palette.show(&mut self.desk, &commands)
            }
            Dialog::Source(editor) => {
                editor.hold_reloads(&mut self.desk);
                editor.show(&mut self.desk)
            }
            Dialog::Rebind(dialog) => dialog.show(&ctx, &mut preferences.bindings),
            Dialog::Trust(command) => self.trust_ui(command),
            Dialog::Shortcuts(sheet) => sheet.show(&ctx, self.space, preferences),
            Dialog::About => notice_board(&ctx, "Cartwright", 440.0, about_ui),
        };
        if stays_open {
            self.dialog = Some(dialog);
        } else {
            ctx.request_repaint();
        }
    }

    fn recovery_ui(&mut self) {
        let desk = &mut self.desk;
        let (pressed, is_dismissed) = prompt::dialog(&desk.ctx, "Restore your unsaved edits?", 460.0, |ui| {
            ui.label(tr(format!(
                "Cartwright ended before these were saved: {}",
                desk.documents.recoverable_paths().join(", ")
            )));
            ui.weak(tr("They come back unsaved, as one undo step, and are merged with whatever has been saved since."));
            prompt::buttons(ui, &["Restore", "Ask next time", "Discard"])
        });
        match pressed {
            Some(0) => match desk.documents.recover() {
                Ok(copies) if copies.is_empty() => desk.say("Restored your edits"),
                Ok(copies) => desk.complain(format!(
                    "The same lines have changed since, so your version is in {}",
                    copies.join(", ")
                )),
                Err(fault) => desk.complain(fault),
            },
            Some(2) => desk.documents.discard_leftovers(),
            None if !is_dismissed => {}
            _ => desk.documents.postpone_leftovers(),
        }
    }

    fn conflict_ui(&mut self) {
        let Some(conflict) = self.desk.documents.conflict().cloned() else { return };
        let project = self.desk.project();
        let ours = project.sources().get(&conflict.path).map_or("", |file| file.text());
        let (pressed, _) = prompt::dialog(&self.desk.ctx, "Changed here and on disk", 600.0, |ui| {
            ui.label(tr(format!(
                "Another program saved {}, and changed lines that you have also changed.",
                conflict.path
            )));
            let differing =
                (1..).zip(ours.lines().zip(conflict.theirs.text().lines())).find(|(_, (mine, theirs))| mine != theirs);
            if let Some((line, (mine, theirs))) = differing {
                ui.weak(tr(format!("The first difference, on line {line}:")));
                for (owner, text) in [("Mine:  ", mine), ("Theirs:", theirs)] {
                    ui.add(
                        egui::Label::new(egui::RichText::new(format!("{} {}", tr(owner), text.trim())).monospace())
                            .truncate(),
                    );
                }
            }
            ui.weak(tr("Whichever you choose, the other version is kept as a copy beside the file."));
            prompt::buttons(ui, &["Keep mine", "Use theirs"])
        });
        match pressed.map(|index| self.desk.documents.resolve([Side::Mine, Side::Theirs][index])) {
            Some(Ok(copy)) => self.desk.say(format!("The other version is in {copy}")),
            Some(Err(fault)) => self.desk.complain(fault),
            None => {}
        }
    }
}

/// A dialog that is only read. Says whether it stays open.
fn notice_board(ctx: &egui::Context, title: &str, width: f32, content: impl FnOnce(&mut Ui)) -> bool {
    let (pressed, is_dismissed) = prompt::dialog(ctx, title, width, |ui| {
        egui::ScrollArea::vertical().max_height(ctx.content_rect().height() - 220.0).show(ui, content);
        prompt::buttons(ui, &["Close"])
    });
    pressed.is_none() && !is_dismissed
}

fn about_ui(ui: &mut Ui) {
    ui.label(tr(format!("Version {}, under the MIT licence.", env!("CARGO_PKG_VERSION"))));
    ui.label(tr("The manual is README.md and the folder docs, beside the program or in /usr/share/doc/cartwright."));
    ui.weak(tr("The game runs in TetaNES, and the window is drawn by egui. The icons are Lucide's (ISC licence)."));
    ui.weak(tr("The game's Japanese font is BoutiqueBitmap7x7, and the window falls back on GNU Unifont (both under the SIL Open Font License 1.1)."));
    ui.weak(tr("Other people's code and fonts in it are listed in THIRD-PARTY-NOTICES.txt, beside the program or in /usr/share/doc/cartwright."));
}
