//! The buttons and the caption under the game's picture.

use egui::{Align, Layout, RichText, Ui};

use super::GameCommand::{self, *};
use super::GameView;
use crate::command::Command;
use crate::desk::Desk;
use crate::preferences::Preferences;
use crate::{theme, widgets};

pub(super) fn few_ui(ui: &mut Ui, desk: &mut Desk, preferences: &Preferences) {
    row_ui(ui, desk, preferences, &[Focus, Pause, BackTurn, NewGame, Mute, Language], &[Smaller, Larger]);
}

pub(super) fn all_ui(ui: &mut Ui, desk: &mut Desk, preferences: &Preferences) {
    let left = [BackTurn, BackFrame, Pause, Step, Slower, Faster, NewGame, Power];
    row_ui(ui, desk, preferences, &left, &[Language, Mute, Television, Rebind]);
}

fn row_ui(ui: &mut Ui, desk: &mut Desk, preferences: &Preferences, left: &[GameCommand], right: &[GameCommand]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        left.iter().for_each(|&command| button_ui(ui, desk, command, preferences));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            right.iter().rev().for_each(|&command| button_ui(ui, desk, command, preferences));
        });
    });
    caption_ui(ui, desk, preferences);
}

fn button_ui(ui: &mut Ui, desk: &mut Desk, command: GameCommand, preferences: &Preferences) {
    match desk.screen.state.as_ref().filter(|_| command == Language) {
        Some(state) => {
            if ui.button(state.lang.to_uppercase()).on_hover_text(Command::from(command).tooltip(ui.ctx())).clicked() {
                desk.run(command);
            }
        }
        None => widgets::command_button(ui, desk, command, command.availability(desk, preferences)),
    }
}

fn caption_ui(ui: &mut Ui, desk: &Desk, preferences: &Preferences) {
    let (screen, small) = (&desk.screen, |text: &str| RichText::new(text).small());
    if screen.state.is_some() && desk.diagnostics().iter().any(|problem| problem.is_error()) {
        ui.label(small("The sources have errors, so the last good build plays on.").color(theme::ERROR));
    }
    let text = if GameView::has_keyboard(ui.ctx()) {
        small(&preferences.bindings.help()).color(theme::ACCENT)
    } else {
        small("Click the game to play it.").weak()
    };
    ui.add(egui::Label::new(text).truncate());
    let unusual = [
        screen.state.as_ref().filter(|_| screen.is_paused).map(|state| format!("Paused in turn {}", state.turn)),
        (screen.speed != 1.0).then(|| format!("Speed {}x", screen.speed)),
        screen.tour.map(|(visited, all)| format!("Touring: {visited} of {all} rooms")),
        screen.is_replaying.then(|| "Replaying".to_owned()),
        screen.is_invincible.then(|| "Invincible".to_owned()),
        screen.lacks_speaker.then(|| "No audio device".to_owned()),
    ];
    let unusual: Vec<String> = unusual.into_iter().flatten().collect();
    ui.add(egui::Label::new(small(&unusual.join("  ·  ")).weak()).truncate());
}
