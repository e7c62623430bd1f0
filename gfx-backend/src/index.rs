//! A type for each kind of index, so that the compiler catches a mix-up.

/// Declares newtypes of `u32` that index slices and vectors.
#[doc(hidden)]
#[macro_export]
macro_rules! index_types {
    ($($(#[$attribute:meta])* $visibility:vis struct $name:ident;)*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        $visibility struct $name(u32);

        #[allow(dead_code, reason = "not every kind of index needs each of these")]
        impl $name {
            /// The one with this number.
            #[inline(always)]
            pub const fn new(number: u32) -> Self {
                Self(number)
            }

            /// The one that names this element of an array.
            #[inline(always)]
            pub const fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            /// Its number.
            #[inline(always)]
            pub const fn get(self) -> u32 {
                self.0
            }

            /// The element of an array that it names.
            #[inline(always)]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        $crate::index_types!(@indexes $name, [T]);
        $crate::index_types!(@indexes $name, Vec<T>);
    )*};
    (@indexes $name:ident, $array:ty) => {
        impl<T> ::std::ops::Index<$name> for $array {
            type Output = T;

            #[inline(always)]
            fn index(&self, at: $name) -> &T {
                &self[at.0 as usize]
            }
        }

        impl<T> ::std::ops::IndexMut<$name> for $array {
            #[inline(always)]
            fn index_mut(&mut self, at: $name) -> &mut T {
                &mut self[at.0 as usize]
            }
        }
    };
}

index_types! {
    /// The caller's number for whatever owns some quads or began a draw.
    #[derive(bytemuck::Pod, bytemuck::Zeroable)]
    pub struct OwnerIndex;
}
