//! The running game: its thread, its sound, and its place in the window.

mod audio;
mod bindings;
mod commands;
mod controls;
mod jukebox;
mod keepsakes;
mod player;
mod runner;
mod session;
pub mod slots;
mod view;

pub use audio::Output;
pub use bindings::{Bindings, RebindDialog};
pub use commands::GameCommand;
pub use jukebox::{Jukebox, Listening};
pub use runner::{Order, Runner, Screen};
pub use session::{Session, Stride};
pub use view::GameView;
