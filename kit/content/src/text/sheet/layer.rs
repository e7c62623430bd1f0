//! Stamps laid over each other in opaque ink.

use std::ops::{Add, Mul};

use glam::{IVec2, Vec4};
use twinpipe_gfx::Tint;

use super::Area;
use super::stamp::{Coloring, Stamp};

/// A coverage alone, or a premultiplied colour.
pub(super) trait Texel:
    Copy + Default + Add<Output = Self> + Mul<f32, Output = Self>
{
    fn alpha(self) -> f32;

    #[inline]
    fn mixed(self, other: Self, share: f32) -> Self {
        self * (1.0 - share) + other * share
    }
}

impl Texel for f32 {
    #[inline]
    fn alpha(self) -> f32 {
        self
    }
}

impl Texel for Vec4 {
    #[inline]
    fn alpha(self) -> f32 {
        self.w
    }
}

pub(super) struct Layer<T> {
    pub area: Area,
    pub texels: Vec<T>,
}

impl<T: Texel> Layer<T> {
    pub fn new(area: Area) -> Self {
        Self { area, texels: vec![T::default(); area.texel_count()] }
    }

    fn add(&mut self, stamp: &Stamp, origin: IVec2, texel: impl Fn(usize, Tint) -> T) {
        let placed = stamp.area.moved(origin);
        let Some(both) = self.area.shared(placed) else { return };
        for (own, stamps) in self.area.rows(both).zip(placed.rows(both)) {
            let row = stamp.texels[stamps.clone()].iter().zip(stamps);
            for (under, (stored, index)) in self.texels[own].iter_mut().zip(row) {
                let over = texel(index, *stored);
                *under = over + *under * (1.0 - over.alpha());
            }
        }
    }
}

impl Layer<f32> {
    pub fn add_coverage(&mut self, stamp: &Stamp, origin: IVec2) {
        self.add(stamp, origin, |_, Tint([.., alpha])| f32::from(alpha) / 255.0);
    }
}

impl Layer<Vec4> {
    /// With the colours that it keeps.
    pub fn add_face(&mut self, stamp: &Stamp, origin: IVec2, ink: Vec4) {
        match &stamp.coloring {
            Coloring::White | Coloring::Tinted => self.add_copy(stamp, origin, ink),
            Coloring::Own => self.add(stamp, origin, |_, own| own.to_vec4()),
            Coloring::Mixed(on_black) => self.add(stamp, origin, |index, on_white| {
                let kept = on_black[index].to_vec4();
                kept + (on_white.to_vec4() - kept) * ink.with_w(1.0)
            }),
        }
    }

    /// All in one ink.
    pub fn add_copy(&mut self, stamp: &Stamp, origin: IVec2, ink: Vec4) {
        match stamp.coloring {
            Coloring::Tinted => self.add(stamp, origin, |_, it| ink.with_w(1.0) * it.to_vec4()),
            _ => self.add_flat(stamp, origin, ink),
        }
    }

    /// With none of its own shading.
    pub fn add_flat(&mut self, stamp: &Stamp, origin: IVec2, ink: Vec4) {
        self.add(stamp, origin, |_, texel| ink.with_w(1.0) * texel.to_vec4().w);
    }
}
