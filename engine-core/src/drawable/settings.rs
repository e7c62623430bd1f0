use super::DrawableType;
use crate::{Error, Mesh, Mesh2D, MeshPart, Sprite, SpriteBatch};

/// A drawable whose settings [`NodeRef::settings`](crate::NodeRef::settings) reads and
/// [`NodeMut::edit`](crate::NodeMut::edit) changes.
pub trait HasSettings: DrawableType {
    /// A struct with public fields. A drawable that derives nothing from them is its own.
    type Settings;

    /// Those that it has now.
    fn settings(&self) -> &Self::Settings;

    /// Changes them, or says why not and changes nothing.
    fn edit_settings(&mut self, change: impl FnOnce(&mut Self::Settings)) -> Result<(), Error>;
}

macro_rules! plain_settings {
    ($($kind:ty $([$field:tt])?: $settings:ty,)*) => {$(
        impl HasSettings for $kind {
            type Settings = $settings;

            #[inline]
            fn settings(&self) -> &$settings {
                &(*self)$(.$field)?
            }

            #[inline]
            fn edit_settings(&mut self, change: impl FnOnce(&mut $settings)) -> Result<(), Error> {
                change(&mut (*self)$(.$field)?);
                Ok(())
            }
        }
    )*};
}

plain_settings! {
    Sprite: Sprite,
    SpriteBatch: SpriteBatch,
    Mesh: Mesh,
    Mesh2D[0]: MeshPart,
}
