bitflags::bitflags! {
    /// What has happened to a node since the last frame.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Changes: u16 {
        /// It moved.
        const POSITION = 1;
        /// It turned, or was scaled or skewed, in 2D or 3D.
        const BASIS = 1 << 1;
        /// Its tint changed.
        const COLOR = 1 << 2;
        /// It was faded, hidden or shown, or its picture is shown in another way.
        const OPACITY = 1 << 3;
        /// Its drawable, size, anchor or effects changed.
        const CONTENT = 1 << 4;
        /// It has another `z_index`.
        const ORDER = 1 << 5;
        /// It gained or lost a mask, a picture or a 3D transform, or began or stopped sorting by y.
        const ROLE = 1 << 6;
        /// It gained or lost children.
        const CHILDREN = 1 << 7;
        /// It is new.
        const ADDED = 1 << 8;
        /// It has another `global_z`.
        const GLOBAL_Z = 1 << 9;
        /// It has another parent, or is now the last child of the same one.
        const PARENT = 1 << 10;
        /// It is on other layers.
        const LAYERS = 1 << 11;
        /// It has another flash, other values, or a drawable with another
        /// [`shift`](crate::Assembler::shift).
        const EXTRAS = 1 << 12;
        /// It was hidden or shown, or its opacity reached or left 0. This comes with `OPACITY`.
        const VISIBILITY = 1 << 13;
        /// Its drawable's [animated quads](crate::Assembler::each_animated_quad) changed, or
        /// nothing but the texture coordinates of its sprite.
        const ANIMATED_QUADS = 1 << 14;
        /// It has another scale, skew or 3D transform. This comes with `BASIS`.
        const SCALE = 1 << 15;

        /// It is somewhere else in its parent.
        const TRANSFORM = Self::POSITION.bits() | Self::BASIS.bits();
        /// It began or ceased to be drawn apart, or to need a picture for that.
        const PICTURE = Self::ROLE.bits() | Self::CONTENT.bits() | Self::OPACITY.bits();
        /// It inherits from other nodes, or in another way.
        const DESCENT = Self::ADDED.bits() | Self::PARENT.bits() | Self::ROLE.bits();
    }
}
