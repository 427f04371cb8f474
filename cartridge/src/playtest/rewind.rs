//! Goes back through the last minutes of play: to a keyframe, and then forward by the recorded buttons.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::saving::Moment;
use crate::tape::Mark;
use crate::{Buttons, Game, GameError, mailbox};

/// The most frames that one step back has to play again.
const STRETCH_FRAMES: usize = 20;
const KEPT_FRAMES: usize = 90 * 60;
/// Commands from the editor cut stretches short, and must not make them countless.
const MOST_STRETCHES: usize = 2 * KEPT_FRAMES / STRETCH_FRAMES;

#[derive(Default)]
pub struct Rewind {
    stretches: VecDeque<Stretch>,
}

/// A keyframe, and the frames after it in which nothing but buttons reached the game.
struct Stretch {
    keyframe: Moment,
    mark: Mark,
    /// Each with the turn as it was before.
    frames: Vec<(Buttons, u32)>,
}

impl Rewind {
    /// Plays a frame, and remembers it.
    pub fn run_frame(&mut self, game: &mut Game, buttons: Buttons) -> Result<(), GameError> {
        let mark = game.tape.mark();
        if self.stretches.back().is_some_and(|last| last.mark.serial != mark.serial) {
            self.stretches.clear();
        }
        let is_due = |last: &Stretch| last.frames.len() >= STRETCH_FRAMES || last.mark.line_count != mark.line_count;
        if self.stretches.back().is_none_or(is_due) && mailbox::is_at_rest(&game.console) {
            self.stretches.push_back(Stretch { keyframe: game.moment()?, mark, frames: Vec::new() });
            if self.frames() > KEPT_FRAMES + STRETCH_FRAMES || self.stretches.len() > MOST_STRETCHES {
                self.stretches.pop_front();
            }
        }
        if let Some(last) = self.stretches.back_mut() {
            last.frames.push((buttons, game.turn()));
        }
        game.set_buttons(buttons);
        game.run_frame()
    }

    /// How far back it can go.
    pub fn frames(&self) -> usize {
        self.stretches.iter().map(|stretch| stretch.frames.len()).sum::<usize>().saturating_sub(1)
    }

    /// Goes to the moment before the last turn began.
    pub fn back_a_turn(&mut self, game: &mut Game) -> Result<(), GameError> {
        let (now, frames) = (game.turn(), self.stretches.iter().flat_map(|stretch| &stretch.frames));
        let since = frames.rev().position(|&(_, turn)| turn != now);
        self.back(game, since.map_or(usize::MAX, |since| since + 1))
    }

    /// Goes back that many frames, or as far as it can. What came after is forgotten.
    pub fn back(&mut self, game: &mut Game, frames: usize) -> Result<(), GameError> {
        if self.stretches.back().is_some_and(|last| last.mark.serial != game.tape.mark().serial) {
            self.stretches.clear();
        }
        let mut left = frames.min(self.frames());
        // A keyframe holds no picture, so at least one frame is played again.
        while let Some(dropped) = self.stretches.pop_back_if(|last| last.frames.len() <= left) {
            left -= dropped.frames.len();
        }
        let Some(last) = self.stretches.back_mut() else { return Ok(()) };
        last.frames.truncate(last.frames.len() - left);
        if Arc::ptr_eq(&last.keyframe.ledger, &game.ledgers.of(&game.content)) {
            game.console.restore(&last.keyframe.console)?;
        } else {
            game.return_to(&last.keyframe)?;
            last.keyframe = game.moment()?;
        }
        game.tape.wind_back(last.mark);
        for &(buttons, _) in &last.frames {
            game.set_buttons(buttons);
            game.run_frame()?;
        }
        game.take_samples();
        Ok(())
    }
}
