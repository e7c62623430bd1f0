//! The engine's tests, in one binary so that they link once.

mod support;

mod animation;
mod assets;
mod atlases;
mod bitmap_fonts;
mod breaks;
mod cameras;
mod comparing;
mod conformance;
mod custom_drawing;
mod draw_order;
mod explaining;
mod finding;
mod game_loop;
mod hosts;
mod masks;
mod materials;
mod meshes;
mod models;
mod particles;
mod picking;
mod previews;
mod random_edits;
mod reach;
mod scale;
mod scene_files;
mod scene_graph;
mod setters;
mod shapes;
mod sprites;
mod text;
mod tile_maps;
mod tuned;
