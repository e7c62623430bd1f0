//! The engine's tests, in one binary so that they link once.

mod support;

mod animation;
mod assets;
mod atlases;
mod bitmap_fonts;
mod game_loop;
mod models;
mod particles;
mod scene_files;
mod shapes;
mod sprites;
mod text;
mod tile_maps;
