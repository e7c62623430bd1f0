//! Pictures in memory, and the ways of sampling them.

mod image;
mod mipmap;
mod polygon;
mod sampling;

pub(crate) use image::check_size;
pub use image::{Image, MAX_IMAGE_SIDE};
pub(crate) use mipmap::Level;
pub use polygon::FramePolygon;
pub use sampling::{Filter, Sampling, Wrap};
