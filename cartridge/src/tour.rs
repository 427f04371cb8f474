//! Walks the hero through a floor, by the buttons alone.
