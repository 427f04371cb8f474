//! The list of floors, and the commands that add, move and delete whole ones.

use cartwright_pipeline::edit::Refusal;
use cartwright_pipeline::maps::floors;
use cartwright_pipeline::place::Place;
use cartwright_pipeline::{Project, Sources};
use egui::{Ui, vec2};

use super::{MapCommand, MapWorkspace, plan, view};
use crate::desk::Desk;
use crate::language::tr;
use crate::widgets::prompt::Prompt;
use crate::{theme, widgets, words};

const THUMBNAIL: egui::Vec2 = vec2(84.0, 36.0);

/// Returns the floor that was clicked.
pub fn list_ui(ui: &mut Ui, desk: &mut Desk, workspace: &MapWorkspace, current: Option<usize>) -> Option<usize> {
    use MapCommand::{DeleteFloor, DuplicateFloor, EditText, Export, LowerFloor, NewFloor, RaiseFloor};
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        widgets::command_buttons(ui, desk, workspace, &[NewFloor, DuplicateFloor, RaiseFloor, LowerFloor, DeleteFloor]);
    });
    let (project, outcome, mut clicked) = (desk.project(), desk.outcome.clone(), None);
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        THUMBNAIL.y + 6.0,
        project.floors.len(),
        |ui, visible| {
            for index in visible {
                let floor = &project.floors[index];
                let rooms = words::count(floor.plan.rooms.len(), "room");
                let (row, square) = widgets::asset_row(ui, &floor.name, &tr(&rooms), THUMBNAIL, current == Some(index));
                view::paint_thumbnail(ui, square, floor, &desk.pictures);
                let problems = outcome.iter().flat_map(|outcome| plan::problems(outcome, floor));
                if let Some(is_error) = problems.map(|(_, problem)| problem.is_error()).max() {
                    let colour = theme::problem(is_error);
                    ui.painter().circle_filled(row.rect.right_top() + vec2(-12.0, 13.0), 3.5, colour);
                }
                row.context_menu(|ui| {
                    widgets::command_items(ui, desk, workspace, &[DuplicateFloor, EditText, Export, DeleteFloor])
                });
                clicked = clicked.or((row.clicked() || row.secondary_clicked()).then_some(index));
            }
        },
    );
    clicked
}

/// Makes one undo step of a change to the floors' files, and goes to the floor with the index `shown`.
pub fn change(
    desk: &mut Desk,
    label: &str,
    shown: usize,
    sources: impl FnOnce(&Project) -> Result<Sources, Refusal>,
) -> Result<(), Refusal> {
    desk.end_gesture();
    let sources = sources(&desk.project())?;
    desk.documents.change(label, &floors::path(shown), &sources);
    desk.end_gesture();
    let project = desk.project();
    let shown = shown.min(project.floors.len().saturating_sub(1));
    if let Some(floor) = project.floors.get(shown) {
        desk.reveal(Place::Floor { name: floor.name.clone(), cell: None });
        desk.in_game(move |game| super::show_whole_floor(game, shown));
    }
    Ok(())
}

pub fn duplicate(desk: &mut Desk, index: usize) -> Result<(), Refusal> {
    change(desk, "Duplicate floor", index + 1, |project| {
        floors::insert(project, index + 1, project.floors[index].source.file.text())
    })
}

pub fn reorder(desk: &mut Desk, from: usize, to: usize) -> Result<(), Refusal> {
    change(desk, "Move floor", to, |project| floors::reorder(project, from, to))
}

pub fn ask_to_delete(desk: &mut Desk, index: usize) {
    let title = format!("Delete {}?", desk.project().floors[index].name);
    desk.ask(Prompt::new(title, "The floors below it move up. Undo brings it back.", "Delete"), move |_, desk| {
        change(desk, "Delete floor", index, |project| floors::remove(project, index))
    });
}
