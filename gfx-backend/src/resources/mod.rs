//! Textures, geometry and materials. Each keeps its source, and makes a GPU copy on first use.

mod cut_out;
mod depth_tree;
mod geometry;
mod gpu_texture;
mod material;
mod texture;
mod texture_log;
mod texture_pixels;
mod texture_upload;
mod vector;
mod watchers;

pub(crate) use geometry::DepthOrder;
pub use geometry::Geometry;
pub(crate) use gpu_texture::BoundTexture;
pub use material::Material;
pub(crate) use texture::WeakTexture;
pub use texture::{HostAlpha, Texture2D};
pub(crate) use texture_log::TextureWatch;
pub use vector::{MAX_VECTOR_SIDE, VectorImage};
pub use watchers::TextureWatcher;
