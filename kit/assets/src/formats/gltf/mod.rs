//! glTF and GLB models.

mod accessor;
#[cfg(feature = "skeletons")]
mod animation;
mod extensions;
mod file;
mod look;
mod model;
mod parts;
mod primitive;
#[cfg(feature = "skeletons")]
mod rig;
mod scene;
mod uv;
mod vertices;

#[cfg(all(feature = "preview", feature = "skeletons"))]
pub(crate) use file::is_animated;
#[cfg(feature = "skeletons")]
pub(super) use rig::load as load_rig;
