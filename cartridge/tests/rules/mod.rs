//! The game's rules.
