//! Physics as a game uses it, with no GPU.

mod bodies;
mod contacts;
mod debug;
mod edits;
mod errors;
mod platforms;
mod queries;
mod stage;
mod tiles;
mod walking;
