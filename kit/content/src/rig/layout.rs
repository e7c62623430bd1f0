//! A pose is a list of numbers, whatever the rig. This says which number is what.

use std::ops::Range;

use glam::Quat;

use super::{RigBody, Target};

/// The numbers of a flat rig's bone, of a solid one's, and of a slot.
pub const FLAT_BONE: usize = 6;
pub const SOLID_BONE: usize = 10;
const SLOT: usize = 5;

/// The numbers that one channel sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Field {
    pub start: u32,
    pub len: u32,
    pub mix: Mix,
}

/// What lies between two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mix {
    Linear,
    /// Keys may be whole turns apart, but two poses are mixed the shorter way round.
    Angles,
    Quaternion,
    /// Nothing does.
    Either,
}

impl Field {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    /// Sets a pose's numbers a share of the way from one key's to the next's.
    #[inline]
    pub fn tween(self, pose: &mut [f32], from: &[f32], to: &[f32], share: f32) {
        match (self.mix, &mut pose[self.range()]) {
            (Mix::Either, own) => own.copy_from_slice(from),
            (Mix::Quaternion, own) => slerp(from, to, share).write_to_slice(own),
            // Most are these, and a loop costs more than they do.
            (_, [x, y]) => [*x, *y] = [0, 1].map(|at| from[at] + (to[at] - from[at]) * share),
            (_, own) => {
                for (own, (from, to)) in own.iter_mut().zip(from.iter().zip(to)) {
                    *own = from + (to - from) * share;
                }
            }
        }
    }

    /// Takes a pose's numbers a share of the way to another's.
    pub fn blend(self, pose: &mut [f32], other: &[f32], share: f32) {
        let (own, other) = (&mut pose[self.range()], &other[self.range()]);
        match self.mix {
            Mix::Either if share >= 0.5 => own.copy_from_slice(other),
            Mix::Either => {}
            Mix::Quaternion => slerp(own, other, share).write_to_slice(own),
            Mix::Angles => {
                own.iter_mut().zip(other).for_each(|(own, to)| *own += shortest(to - *own) * share)
            }
            Mix::Linear => {
                own.iter_mut().zip(other).for_each(|(own, to)| *own += (to - *own) * share)
            }
        }
    }
}

/// A turn in degrees, less any whole ones.
pub fn shortest(degrees: f32) -> f32 {
    degrees - (degrees / 360.0).round() * 360.0
}

fn slerp(from: &[f32], to: &[f32], share: f32) -> Quat {
    quaternion(from).slerp(quaternion(to), share)
}

pub fn quaternion(numbers: &[f32]) -> Quat {
    Quat::from_vec4(glam::Vec4::from_slice(numbers).normalize_or(glam::Vec4::W))
}

/// Bones come first, then slots, the draw order, constraints and deforms.
pub struct Layout {
    is_solid: bool,
    bones: usize,
    slots: Range<usize>,
    order: Range<usize>,
    constraints: Range<usize>,
    deforms: Vec<Range<usize>>,
    /// The pose at rest.
    pub rest: Vec<f32>,
}

impl Layout {
    pub fn of(body: &RigBody) -> Self {
        let mut rest = Vec::new();
        let mut add = |numbers: &mut dyn Iterator<Item = f32>| {
            let start = rest.len();
            rest.extend(numbers);
            start..rest.len()
        };
        match body {
            RigBody::Flat(rig) => {
                add(&mut rig.bones.iter().flat_map(|bone| bone.pose.to_array()));
                let slots = add(&mut rig.slots.iter().flat_map(|slot| {
                    let [r, g, b, a] = slot.color.to_array();
                    [slot.shown.map_or(-1.0, |index| index as f32), r, g, b, a]
                }));
                let order = add(&mut (0..rig.slots.len()).map(|slot| slot as f32));
                let constraints = add(&mut rig
                    .constraints
                    .iter()
                    .flat_map(|ik| [ik.weight, ik.bends_left.into()]));
                let at_rest = |count: &usize| add(&mut std::iter::repeat_n(0.0, 2 * count));
                let deforms = rig.deforms.iter().map(at_rest).collect();
                let bones = rig.bones.len();
                Self { is_solid: false, bones, slots, order, constraints, deforms, rest }
            }
            RigBody::Solid(rig) => {
                add(&mut rig.bones.iter().flat_map(|bone| {
                    let (position, scale) = (bone.position.to_array(), bone.scale.to_array());
                    position.into_iter().chain(bone.rotation.to_array()).chain(scale)
                }));
                let deforms = rig.deforms.iter().map(|it| add(&mut it.iter().copied())).collect();
                let [slots, order, constraints] = [0..0, 0..0, 0..0];
                let bones = rig.bones.len();
                Self { is_solid: true, bones, slots, order, constraints, deforms, rest }
            }
        }
    }

    /// `None` if the rig has no such thing.
    pub fn field(&self, target: Target) -> Option<Field> {
        let of_bone = |bone: usize, [flat, solid]: [Range<usize>; 2]| {
            let (size, part) = if self.is_solid { (SOLID_BONE, solid) } else { (FLAT_BONE, flat) };
            (bone < self.bones).then(|| bone * size + part.start..bone * size + part.end)
        };
        let within = |all: &Range<usize>, size: usize, index: usize, part: Range<usize>| {
            let start = (index < all.len() / size).then(|| all.start + index * size)?;
            Some(start + part.start..start + part.end)
        };
        let turning = if self.is_solid { Mix::Quaternion } else { Mix::Angles };
        let (range, mix) = match target {
            Target::Position(bone) => (of_bone(bone, [0..2, 0..3])?, Mix::Linear),
            Target::Rotation(bone) => (of_bone(bone, [2..4, 3..7])?, turning),
            Target::Scale(bone) => (of_bone(bone, [4..6, 7..10])?, Mix::Linear),
            Target::Attachment(slot) => (within(&self.slots, SLOT, slot, 0..1)?, Mix::Either),
            Target::Color(slot) => (within(&self.slots, SLOT, slot, 1..5)?, Mix::Linear),
            Target::DrawOrder => (self.order.clone(), Mix::Either),
            Target::IkWeight(ik) => (within(&self.constraints, 2, ik, 0..1)?, Mix::Linear),
            Target::IkBend(ik) => (within(&self.constraints, 2, ik, 1..2)?, Mix::Either),
            Target::Deform(index) => (self.deforms.get(index)?.clone(), Mix::Linear),
        };
        Some(Field { start: range.start as u32, len: range.len() as u32, mix })
    }

    /// Each slot's attachment, and then its colour.
    #[inline]
    pub fn slots<'a>(&self, pose: &'a [f32]) -> &'a [[f32; SLOT]] {
        pose[self.slots.clone()].as_chunks().0
    }

    pub fn slots_mut<'a>(&self, pose: &'a mut [f32]) -> &'a mut [[f32; SLOT]] {
        pose[self.slots.clone()].as_chunks_mut().0
    }

    #[inline]
    pub fn order<'a>(&self, pose: &'a [f32]) -> &'a [f32] {
        &pose[self.order.clone()]
    }

    /// Its weight and its bend.
    pub fn constraint(&self, pose: &[f32], index: usize) -> [f32; 2] {
        pose[self.constraints.clone()].as_chunks().0[index]
    }

    pub fn deform<'a>(&self, pose: &'a [f32], index: usize) -> &'a [f32] {
        &pose[self.deforms[index].clone()]
    }
}
