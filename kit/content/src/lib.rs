//! Text, tiles, particles, trails, shapes and skeletons. Each is a [`UserDrawable`](twinpipe_core::UserDrawable),
//! written against the same [`Assembler`](twinpipe_core::Assembler) as a game's own would be.

mod limit;
mod particles;
#[cfg(feature = "skeletons")]
pub mod rig;
#[cfg(feature = "shapes")]
mod shape;
#[cfg(feature = "skeletons")]
mod skeleton;
mod text;
mod tiles;
mod trail;

pub use particles::{
    Emitter, EmitterSettings, GravityMotion, MAX_PARTICLE_LIFESPAN, MAX_PARTICLES,
    MAX_STEERED_PARTICLE_SECONDS, ParticleMotion, ParticleSpace, RadiusMotion, Varied,
};
#[cfg(feature = "shapes")]
pub use shape::{
    Figure, FillRule, LineCap, LineJoin, MAX_SHAPE_COORDINATE, MAX_SHAPE_POINTS, MAX_SHAPE_TANGLE,
    MAX_SHAPE_TRIANGLES, PathStep, Shape, ShapePath, Stroke,
};
#[cfg(feature = "skeletons")]
pub use skeleton::{Playback, Skeleton, SkeletonSettings, SlotPose};
pub use text::{
    BitmapFont, BitmapFontData, BitmapGlyph, BitmapLabel, MAX_BITMAP_GLYPHS, MAX_BITMAP_KERNINGS,
    MAX_BITMAP_PAGES, MAX_FONT_SIZE, MAX_GLYPH_CACHE_BYTES, MAX_GLYPH_PIXELS, MAX_TEXT_BYTES,
    TextAlign, TextLine, TextShadow, TextStyle, VerticalAlign,
};
#[cfg(feature = "text")]
pub use text::{Font, Label, MAX_SPANS, Markup, Span, TextOutline};
#[cfg(feature = "text")]
pub use tiles::MapLabel;
pub use tiles::{
    Class, MAX_TILE_COORDINATE, MAX_TILESET_PIXELS, MAX_TILESET_TILES, MAX_TILESETS,
    MAX_VISIBLE_TILES, MapObject, MapOutline, MapProperties, MapProperty, MapShape, MapText,
    SheetLayout, Stagger, Tile, TileFit, TileFlip, TileGrid, TileLayer, TileOrder, TileOrientation,
    TileStyle, TileType, Tileset,
};
pub use trail::{Trail, TrailSettings};
