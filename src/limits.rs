//! What is refused as too large. `docs/limits.md` says what happens past each.

#[cfg(feature = "saves")]
pub use twinpipe_assets::MAX_SAVE_BYTES;
pub use twinpipe_assets::{
    MAX_FILE_BYTES, MAX_LOAD_BYTES, MAX_NESTING, MAX_PREFAB_DEPTH, MAX_VALUE_NESTING,
};
#[cfg(feature = "audio-offline")]
pub use twinpipe_audio::{
    MAX_COPIES, MAX_PITCH, MAX_PLAYING, MAX_SAMPLE_RATE, MAX_SOUND_BYTES, MAX_VOICES, MAX_VOLUME,
};
#[cfg(feature = "text")]
pub use twinpipe_content::MAX_SPANS;
#[cfg(feature = "skeletons")]
pub use twinpipe_content::rig::{MAX_RIG_DEPTH, MAX_RIG_SIZE};
#[cfg(feature = "content")]
pub use twinpipe_content::{
    MAX_BITMAP_GLYPHS, MAX_BITMAP_KERNINGS, MAX_BITMAP_PAGES, MAX_FONT_SIZE, MAX_PARTICLE_LIFESPAN,
    MAX_PARTICLES, MAX_STEERED_PARTICLE_SECONDS, MAX_TEXT_BYTES, MAX_TILE_COORDINATE,
    MAX_TILESET_PIXELS, MAX_TILESET_TILES, MAX_TILESETS, MAX_VISIBLE_TILES,
};
#[cfg(feature = "content")]
pub use twinpipe_content::{MAX_GLYPH_CACHE_BYTES, MAX_GLYPH_PIXELS};
#[cfg(feature = "shapes")]
pub use twinpipe_content::{
    MAX_SHAPE_COORDINATE, MAX_SHAPE_POINTS, MAX_SHAPE_TANGLE, MAX_SHAPE_TRIANGLES,
};
pub use twinpipe_core::{
    MAX_ACTION_DEPTH, MAX_ACTION_EVENTS, MAX_MASK_DEPTH, MAX_PATH_POINTS, MAX_PICTURE_DEPTH,
    MAX_SCENE_QUADS, MAX_SHADOWED_LIGHTS, MAX_SPEED, MAX_SPRITE_TILES,
};
pub use twinpipe_gfx::{
    MAX_EFFECT_NUMBER, MAX_EFFECTS, MAX_IMAGE_SIDE, MAX_PICTURE_PIXELS, MAX_VECTOR_SIDE,
};
#[cfg(feature = "physics")]
pub use twinpipe_physics::{MAX_COLLIDER_POINTS, MAX_PHYSICS_VALUE, MAX_STEP_SECONDS};
#[cfg(feature = "ui")]
pub use twinpipe_ui::{
    MAX_FIELD_BYTES, MAX_GRID_CELLS, MAX_GRID_COLUMNS, MAX_LAYOUT_DEPTH, MAX_LAYOUT_LENGTH,
    MAX_ROWS_IN_VIEW,
};

pub use crate::game::{MAX_DELTA, MAX_STEPS_PER_FRAME, MIN_FIXED_STEP};
