//! The playtester's switches.
