//! Reads accessors, checked wherever the `gltf` crate would panic instead.

use glam::Vec4;
use gltf::Accessor;
use gltf::accessor::{DataType, Dimensions, Item, Iter};
use gltf::buffer::View;

use super::file::File;
use crate::error::Cause;

impl File {
    /// The first `count` elements of a vertex attribute. Components that it lacks are 1, as a
    /// colour's alpha is.
    pub fn attribute(
        &self,
        accessor: Accessor,
        shapes: &[Dimensions],
        count: usize,
        role: &str,
    ) -> Result<Vec<Vec4>, Cause> {
        use DataType::{F32, I8, I16, U8, U16};
        self.check(Some(accessor.clone()), shapes, &[F32, I8, U8, I16, U16], role)?;
        if accessor.count() < count {
            let found = accessor.count();
            return Err(format!("{role} has {found} elements for {count} vertices").into());
        }
        // Colours are fractions even where an exporter forgets to say so.
        let is_fraction = accessor.normalized() || role.starts_with("COLOR");
        let one = |largest: f32| is_fraction.then_some(largest);
        Ok(match accessor.data_type() {
            I8 => self.vectors::<i8>(accessor, count, one(i8::MAX.into())),
            U8 => self.vectors::<u8>(accessor, count, one(u8::MAX.into())),
            I16 => self.vectors::<i16>(accessor, count, one(i16::MAX.into())),
            U16 => self.vectors::<u16>(accessor, count, one(u16::MAX.into())),
            _ => self.vectors::<f32>(accessor, count, None),
        })
    }

    /// `one` is the integer that stands for 1, if they are fractions.
    fn vectors<T>(&self, accessor: Accessor, count: usize, one: Option<f32>) -> Vec<Vec4>
    where
        T: Item + Copy + Into<f32>,
    {
        let number = |raw: T| one.map_or(raw.into(), |one| (raw.into() / one).max(-1.0));
        let vector = |components: &[T]| {
            let component = |index| components.get(index).copied().map_or(1.0, number);
            Vec4::from_array(std::array::from_fn(component))
        };
        match accessor.dimensions() {
            Dimensions::Scalar => self.elements(accessor, count, |it: T| vector(&[it])),
            Dimensions::Vec2 => self.elements(accessor, count, |it: [T; 2]| vector(&it)),
            Dimensions::Vec3 => self.elements(accessor, count, |it: [T; 3]| vector(&it)),
            _ => self.elements(accessor, count, |it: [T; 4]| vector(&it)),
        }
    }

    pub fn indices(&self, accessor: Accessor) -> Result<Vec<u32>, Cause> {
        use DataType::{U8, U16, U32};
        self.check(Some(accessor.clone()), &[Dimensions::Scalar], &[U8, U16, U32], "indices")?;
        let count = accessor.count();
        Ok(match accessor.data_type() {
            U8 => self.elements::<u8, _>(accessor, count, u32::from),
            U16 => self.elements::<u16, _>(accessor, count, u32::from),
            _ => self.elements(accessor, count, |index: u32| index),
        })
    }

    /// An accessor with no buffer view holds zeros.
    fn elements<T: Item, U>(
        &self,
        accessor: Accessor,
        count: usize,
        map: impl Fn(T) -> U,
    ) -> Vec<U> {
        let stored = Iter::new(accessor, |buffer| self.buffer(&buffer)).into_iter().flatten();
        stored.chain(std::iter::repeat_with(T::zero)).take(count).map(map).collect()
    }

    /// Proves that an accessor, if there is one, has one of these types and lies in its buffer.
    pub fn check(
        &self,
        accessor: Option<Accessor>,
        dimensions: &[Dimensions],
        types: &[DataType],
        role: &str,
    ) -> Result<(), Cause> {
        let Some(accessor) = accessor else { return Ok(()) };
        let count = accessor.count();
        let shape = accessor.dimensions();
        let kind = accessor.data_type();
        if !dimensions.contains(&shape) || !types.contains(&kind) {
            return Err(format!("{role} cannot be {shape:?} of {kind:?}").into());
        }
        let holds = |view: View, offset: usize, count: usize, size: usize| -> Result<(), Cause> {
            let stride = Some(view.stride().unwrap_or(size)).filter(|stride| *stride >= size);
            let last = || count.checked_sub(1)?.checked_mul(stride?)?.checked_add(offset);
            match last().and_then(|last| last.checked_add(size)) {
                Some(end) if end <= self.view(&view)?.len() => Ok(()),
                _ => {
                    Err(format!("the {count} elements of {role} do not fit their buffer view")
                        .into())
                }
            }
        };
        if let Some(sparse) = accessor.sparse() {
            let indices = sparse.indices();
            let values = sparse.values();
            holds(indices.view(), indices.offset(), sparse.count(), indices.index_type().size())?;
            holds(values.view(), values.offset(), sparse.count(), accessor.size())?;
        }
        accessor
            .view()
            .map_or(Ok(()), |view| holds(view, accessor.offset(), count, accessor.size()))
    }
}
