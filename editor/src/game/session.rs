//! One game being played: who presses its buttons, and what is remembered of it.

use cartwright_cartridge::playtest::{Clip, Replay, Rewind};
use cartwright_cartridge::tour::Tour;
use cartwright_cartridge::{Buttons, Game, GameError};

use crate::desk::Notice;
use crate::words;

pub struct Session {
    pub game: Game,
    rewind: Rewind,
    clip: Clip,
    pilot: Option<Pilot>,
    /// How the last pilot ended, until it is told.
    pub news: Option<Notice>,
}

/// What plays in the user's place.
enum Pilot {
    Tour(Tour),
    Replay(Replay),
}

#[derive(Clone, Copy, Debug)]
pub enum Stride {
    Frames(usize),
    Turn,
}

impl Session {
    pub fn new(game: Game) -> Self {
        Self { game, rewind: Rewind::default(), clip: Clip::default(), pilot: None, news: None }
    }

    /// Any button of the user's own takes over from a pilot.
    pub fn run_frame(&mut self, buttons: Buttons) -> Result<(), GameError> {
        self.pilot.take_if(|_| buttons != Buttons::NONE);
        let buttons = self.piloted_buttons().unwrap_or(buttons);
        self.rewind.run_frame(&mut self.game, buttons)?;
        self.clip.push(self.game.picture());
        Ok(())
    }

    fn piloted_buttons(&mut self) -> Option<Buttons> {
        let ending = match self.pilot.as_mut()? {
            Pilot::Tour(tour) => match (tour.next_buttons(&self.game), tour.progress()) {
                (Some(buttons), _) => return Some(buttons),
                (None, (seen, all)) => Ok(format!("The tour went through {seen} of {}", words::count(all, "room"))),
            },
            Pilot::Replay(replay) => match replay.next_buttons(&mut self.game) {
                Ok(Some(buttons)) => return Some(buttons),
                Ok(None) => Ok("The script has ended".to_owned()),
                Err(fault) => Err(fault.to_string()),
            },
        };
        (self.pilot, self.news) = (None, Some(Notice::of(ending)));
        None
    }

    pub fn back(&mut self, stride: Stride) -> Result<(), GameError> {
        self.pilot = None;
        match stride {
            Stride::Frames(frames) => self.rewind.back(&mut self.game, frames),
            Stride::Turn => self.rewind.back_a_turn(&mut self.game),
        }
    }

    pub fn set_touring(&mut self, is_touring: bool) -> Result<(), GameError> {
        self.pilot = None;
        if is_touring {
            self.game.start()?;
            self.pilot = Some(Pilot::Tour(Tour::of_floor(&self.game)));
        }
        Ok(())
    }

    pub fn replay(&mut self, replay: Replay) -> Result<(), GameError> {
        self.game = Game::new_game(self.game.content().clone())?;
        self.pilot = Some(Pilot::Replay(replay));
        Ok(())
    }

    /// The rooms visited, and all that will be.
    pub fn tour_progress(&self) -> Option<(usize, usize)> {
        if let Some(Pilot::Tour(tour)) = &self.pilot { Some(tour.progress()) } else { None }
    }

    pub fn is_replaying(&self) -> bool {
        matches!(self.pilot, Some(Pilot::Replay(_)))
    }

    pub fn rewind_frames(&self) -> usize {
        self.rewind.frames(&self.game)
    }

    /// It ends on the picture that is on show.
    pub fn clip(&self) -> Clip {
        self.clip.ending_on(self.game.picture())
    }
}
