//! The game loop.
