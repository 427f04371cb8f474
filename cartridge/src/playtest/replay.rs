//! Plays a script a frame at a time, so that it can be watched.

use super::scenes::LineError;
use crate::script::{self, Player};
use crate::{Buttons, Game};

pub struct Replay {
    path: String,
    lines: std::iter::Enumerate<std::vec::IntoIter<String>>,
    buttons: Buttons,
    frames_left: u32,
}

impl Replay {
    /// `path` is only for messages.
    pub fn new(path: &str, script: &str) -> Self {
        let lines: Vec<String> = script.lines().map(str::to_owned).collect();
        Self { path: path.to_owned(), lines: lines.into_iter().enumerate(), buttons: Buttons::NONE, frames_left: 0 }
    }

    /// Runs the lines up to the next frame of a `hold` or a `wait`, and gives its buttons. Those that take or compare
    /// pictures are passed over.
    pub fn next_buttons(&mut self, game: &mut Game) -> Result<Option<Buttons>, LineError> {
        while self.frames_left == 0 {
            let Some((index, line)) = self.lines.next() else { return Ok(None) };
            match (script::held_by(&line), &line.split_whitespace().collect::<Vec<_>>()[..]) {
                (Some(hold), _) => (self.buttons, self.frames_left) = hold,
                (None, ["shot" | "reload", ..] | ["expect", "shot", ..]) => {}
                (None, _) => {
                    let fault = |error| LineError { path: self.path.clone(), line: index + 1, error };
                    Player::run_in(game, &line).map_err(fault)?;
                }
            }
        }
        self.frames_left -= 1;
        Ok(Some(self.buttons))
    }
}
