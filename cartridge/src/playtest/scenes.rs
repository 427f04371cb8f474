//! Scenes: named play scripts, each of which ends on a screen worth a picture. Every room is one too.

use std::sync::Arc;

use cartwright_pipeline::contract::Terrain;
use cartwright_pipeline::disk::SCENES_FOLDER;
use cartwright_pipeline::maps::{Cell, Floor, Room};
use cartwright_pipeline::{Content, Project};

use super::shot::Shot;
use crate::script::{Player, ScriptError};
use crate::{Game, GameError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub name: String,
    pub script: String,
}

/// Why a scene has no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{SCENES_FOLDER}/{name}.txt:{line}:{}: {}\nhint: {}", error.column, error.message, error.hint)]
pub struct SceneError {
    pub name: String,
    /// From 1.
    pub line: usize,
    pub error: ScriptError,
}

/// The scripts in scenes/, by name.
pub fn written(project: &Project) -> Vec<Scene> {
    let files = project.sources().files_in(SCENES_FOLDER);
    files
        .filter_map(|(name, file)| {
            Some(Scene { name: name.strip_suffix(".txt")?.to_owned(), script: file.text().to_owned() })
        })
        .collect()
}

/// A scene for each room, such as `b01-room2`.
pub fn rooms(project: &Project) -> Vec<Scene> {
    let of_floor = |(number, floor): (usize, &Arc<Floor>)| -> Vec<Scene> {
        let scene = |(room_number, room)| Scene {
            name: format!("{}-room{room_number}", floor.name),
            script: format!("invincible on\nfloor {number}\ngoto {}\n", viewpoint(floor, room)),
        };
        (1..).zip(&floor.plan.rooms).map(scene).collect()
    };
    (1..).zip(&project.floors).flat_map(of_floor).collect()
}

/// The bare cell nearest to a room's middle.
pub fn viewpoint(floor: &Floor, room: &Room) -> Cell {
    let middle = room.bounds.top_left.moved(room.bounds.width() / 2, room.bounds.height() / 2).unwrap_or_default();
    let is_taken =
        |cell: Cell| floor.plan.terrain[cell] == Terrain::Pool || floor.plan.things_at(cell).next().is_some();
    room.cells.iter().copied().min_by_key(|&cell| (is_taken(cell), cell.distance(middle))).unwrap_or(middle)
}

impl Scene {
    /// The screen that the script ends on, in a new game in one language.
    pub fn shoot(&self, content: &Arc<Content>, language: &str) -> Result<Shot, SceneError> {
        let mut game = Game::new_game(content.clone()).map_err(|error| self.game_error(&error))?;
        self.play(&mut game, language)?;
        Ok(Shot::of_screen(game.picture()))
    }

    /// Plays the script in a game that has just started. A project's own scenes may touch no file.
    pub fn play(&self, game: &mut Game, language: &str) -> Result<(), SceneError> {
        game.set_language(language).map_err(|error| self.game_error(&error))?;
        for (line, text) in (1..).zip(self.script.lines()) {
            Player::run_in(game, text).map_err(|error| SceneError { name: self.name.clone(), line, error })?;
            // `power` forgets it.
            if game.state().lang != language {
                game.set_language(language).map_err(|error| self.game_error(&error))?;
            }
        }
        Ok(())
    }

    fn game_error(&self, error: &GameError) -> SceneError {
        SceneError {
            name: self.name.clone(),
            line: 1,
            error: ScriptError { column: 1, message: error.to_string(), hint: error.hint() },
        }
    }
}
