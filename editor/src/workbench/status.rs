//! The bottom bar: the count of problems, how full the banks are, and how long the last build took.

use cartwright_pipeline::Meter;
use egui::{Button, RichText, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::Workbench;
use crate::command::{AppCommand, Command};
use crate::language::tr;
use crate::{theme, widgets, words};

impl Workbench {
    pub(super) fn status_ui(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            self.problem_count_ui(ui);
            let Some(outcome) = self.desk.outcome.clone() else { return };
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.label(
                    RichText::new(tr(format!("built in {:.1} ms", outcome.took.as_secs_f64() * 1000.0))).small().weak(),
                );
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    let mut meters: Vec<&Meter> = outcome.build.meters.iter().collect();
                    let place = |meter: &&Meter| {
                        ["sprites", "", "glyphs", "maps", "catalog", "sound"]
                            .iter()
                            .position(|name| *name == meter.name)
                            .unwrap_or(1)
                    };
                    meters.sort_by_key(place);
                    ui.add_space(12.0);
                    ui.label(RichText::new(tr("ROM used:")).small().weak());
                    egui::ScrollArea::horizontal()
                        .show(ui, |ui| meters.into_iter().for_each(|meter| meter_ui(ui, meter)));
                });
            });
        });
    }

    fn problem_count_ui(&mut self, ui: &mut Ui) {
        let (icon, colour) = match self.desk.problems().map(|problem| problem.is_error()).max() {
            None => (Icon::CircleCheck, theme::text_weak()),
            Some(false) => (Icon::TriangleAlert, theme::warning()),
            Some(true) => (Icon::CircleX, theme::error()),
        };
        let count = tr(words::problem_count(self.desk.problems()));
        let button = Button::new((widgets::icon(icon).color(colour), RichText::new(&count).size(13.0).color(colour)))
            .frame_when_inactive(false);
        if ui
            .add(button)
            .accessible_name(count)
            .on_hover_text(Command::from(AppCommand::Problems).tooltip(ui.ctx()))
            .clicked()
        {
            self.desk.run(AppCommand::Problems);
        }
    }
}

fn meter_ui(ui: &mut Ui, meter: &Meter) {
    let share = meter.used_bytes as f32 / meter.capacity_bytes().max(1) as f32;
    let name = match meter.name.as_str() {
        "sprites" => tr("art"),
        kind @ ("manual" | "glyphs" | "maps" | "catalog" | "sound") => tr(kind),
        own => own.to_owned(),
    };
    ui.add_space(12.0);
    let label = ui.label(RichText::new(format!("{name} {:.0}%", (share * 100.0).ceil())).small().weak());
    let (rect, bar) = ui.allocate_exact_size(vec2(34.0, 5.0), Sense::hover());
    // A pattern table is often meant to be exactly full.
    if meter.banks.is_empty() && share <= 1.0 {
        widgets::paint_bar(ui, rect, share, theme::accent());
    } else {
        widgets::paint_meter(ui, rect, share);
    }
    (label | bar).on_hover_ui(|ui| {
        let banks: Vec<String> = meter.banks.iter().map(u8::to_string).collect();
        ui.label(tr(format!("{} of {} bytes", meter.used_bytes, meter.capacity_bytes())));
        if !banks.is_empty() {
            ui.label(tr(format!("Banks: {}", banks.join(", "))));
        }
        for (label, bytes) in &meter.largest {
            ui.weak(tr(format!("{label}: {bytes} bytes")));
        }
    });
}
