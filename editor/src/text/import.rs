//! The dialog that shows what an import of text would change and skip, before it does.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cartwright_pipeline::Project;
use cartwright_pipeline::text::exchange::Plan;
use egui::{Label, RichText, Ui};
use egui_extras::{Column, TableBuilder};

use crate::desk::Desk;
use crate::exchange;
use crate::language::tr;
use crate::widgets::prompt;
use crate::{theme, words};

pub(super) struct Import {
    path: PathBuf,
    adds_keys: bool,
    plan: Result<Plan, String>,
    /// The project that the plan's edits are for.
    project: Arc<Project>,
}

impl Import {
    pub(super) fn open(path: &Path, project: Arc<Project>, adds_keys: bool) -> Self {
        Self { path: path.to_owned(), adds_keys, plan: exchange::text::plan(&project, path, adds_keys), project }
    }

    /// Says whether it stays open.
    pub(super) fn show(&mut self, desk: &mut Desk) -> bool {
        let mut adds_keys = self.adds_keys;
        let (pressed, is_dismissed) =
            prompt::dialog(&desk.ctx, &format!("Import {}", exchange::file_name(&self.path)), 900.0, |ui| {
                ui.checkbox(&mut adds_keys, tr("Add keys that the project does not have"));
                match &self.plan {
                    Ok(plan) => plan_ui(ui, plan),
                    Err(fault) => drop(ui.colored_label(theme::error(), tr(fault))),
                }
                prompt::buttons_if(
                    ui,
                    &["Import", "Cancel"],
                    self.plan.as_ref().is_ok_and(|plan| !plan.edits.is_empty()),
                )
            });
        if adds_keys != self.adds_keys || !Arc::ptr_eq(&self.project, desk.documents.project()) {
            *self = Self::open(&self.path, desk.project(), adds_keys);
            return true;
        }
        if let (Some(0), Ok(plan)) = (pressed, &self.plan)
            && desk.edit("Import text", |_| Ok(plan.edits.clone()))
        {
            desk.say(exchange::text::summary(plan));
        }
        pressed.is_none() && !is_dismissed
    }
}

fn plan_ui(ui: &mut Ui, plan: &Plan) {
    ui.label(tr(exchange::text::summary(plan)));
    plan.notes.iter().take(6).for_each(|note| drop(ui.weak(words::sentence(note))));
    let height = ui.ctx().content_rect().height() * 0.36;
    let cell = |ui: &mut Ui, text: RichText| drop(ui.add(Label::new(text).truncate()));
    if !plan.changes.is_empty() {
        let table = TableBuilder::new(ui)
            .max_scroll_height(height)
            .min_scrolled_height(height)
            .columns(Column::exact(160.0), 1)
            .column(Column::exact(50.0));
        let table = table
            .columns(Column::exact(210.0), 2)
            .column(Column::remainder().clip(true))
            .cell_layout(egui::Layout::left_to_right(egui::Align::Center));
        let table = table.header(22.0, |mut row| {
            for title in ["Key", "", "Now", "Becomes", "Problem"] {
                row.col(|ui| cell(ui, RichText::new(tr(title)).weak()));
            }
        });
        table.body(|body| {
            body.rows(22.0, plan.changes.len(), |mut row| {
                let change = &plan.changes[row.index()];
                let key =
                    RichText::new(&change.key).color(if change.is_new_key { theme::accent() } else { theme::text() });
                let problem = RichText::new(tr(change.problem.as_deref().unwrap_or_default())).color(theme::warning());
                let [old, new] = [&change.old, &change.new].map(|text| RichText::new(text.replace('\n', " / ")));
                for text in [key, RichText::new(&change.column).weak(), old.weak(), new, problem] {
                    row.col(|ui| cell(ui, text));
                }
            });
        });
    }
    if !plan.skipped.is_empty() {
        egui::ScrollArea::vertical().id_salt("skipped").max_height(90.0).auto_shrink([false, true]).show_rows(
            ui,
            18.0,
            plan.skipped.len(),
            |ui, visible| {
                for skipped in &plan.skipped[visible] {
                    cell(
                        ui,
                        RichText::new(tr(format!("Line {} is skipped: {}", skipped.line, skipped.reason)))
                            .color(theme::warning()),
                    );
                }
            },
        );
    }
}
