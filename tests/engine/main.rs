//! The engine's tests, in one binary so that they link once.

mod support;

#[allow(dead_code, reason = "the example's `main` is not called")]
#[path = "../../examples/custom_drawable.rs"]
mod custom_drawable;
#[allow(dead_code, reason = "the example's `main` is not called")]
#[path = "../../examples/custom_pipeline.rs"]
mod custom_pipeline;

mod animation;
mod assets;
mod atlases;
mod bitmap_fonts;
mod breaks;
mod camera_motion;
mod cameras;
mod comparing;
mod conformance;
mod custom_drawing;
mod draw_order;
mod effects;
mod errors;
mod explaining;
mod extending;
mod far_places;
mod finding;
mod game_loop;
mod hosts;
mod images;
mod masks;
mod materials;
mod meshes;
mod models;
mod overlaps;
mod particles;
mod picking;
mod placing;
mod previews;
mod project;
mod random_edits;
mod reach;
mod rival_clips;
mod saved_games;
mod scale;
mod scene_files;
mod scene_graph;
mod setters;
mod settings;
mod shapes;
mod skeletons;
mod sprites;
mod text;
mod tile_maps;
mod time;
mod trails;
mod tuned;
mod tweens;
mod ui;
