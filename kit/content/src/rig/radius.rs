//! How far from its origin a rig can draw, whatever it plays, so that it can be culled with no pose.
//!
//! Distances do not depend on how bones turn, and a fade or a track's weight only mixes poses. So
//! the largest position and scale that any key gives each bone are enough.

use glam::{Mat4, Vec2, Vec3};
use twinpipe_gfx::lift;

use super::layout::{FLAT_BONE, Layout, Mix, SOLID_BONE};
use super::order::Step;
use super::{
    Attachment, BonePose, FlatRig, Inheritance, Look, RigBody, RigData, Score, SkinnedPart,
    SolidRig,
};

/// Room for rounding, and for weights that add up to a little more than 1.
const SLACK: f32 = 1.1;

/// The most that a transform moves the origin, and lengthens anything.
#[derive(Clone, Copy)]
struct Bound {
    distance: f32,
    stretch: f32,
}

impl Bound {
    const IDENTITY: Self = Self { distance: 0.0, stretch: 1.0 };

    /// How far out it takes what is within a distance of its origin.
    fn reach(self, distance: f32) -> f32 {
        self.distance + self.stretch * distance
    }

    /// The same for what is within `spread` of a point, and is first taken through `into`.
    fn reach_through(self, into: &Mat4, point: Vec3, spread: f32) -> f32 {
        let axes = [into.x_axis, into.y_axis, into.z_axis];
        let stretch = axes.map(|axis| axis.length_squared()).iter().sum::<f32>().sqrt();
        self.reach(into.transform_point3(point).length() + stretch * spread)
    }

    fn child(self, position: Vec3, stretch: f32) -> Self {
        Self { distance: self.reach(position.length()), stretch: self.stretch * stretch }
    }
}

/// It is infinite where no more can be said.
pub(super) fn radius(data: &RigData, layout: &Layout, scores: &[Score], steps: &[Step]) -> f32 {
    let largest = largest_pose(data, layout, scores);
    let mut bones = vec![Bound::IDENTITY; data.body.bone_count()];
    for step in steps {
        // A constraint only turns bones.
        let Step::Bone(bone) = *step else { continue };
        let parent = data.body.parent_of(bone).map_or(Bound::IDENTITY, |parent| bones[parent]);
        bones[bone] = match &data.body {
            RigBody::Flat(rig) => {
                let pose = BonePose::from_array(largest.as_chunks::<FLAT_BONE>().0[bone]);
                flat_bone(parent, pose, rig.bones[bone].ignores)
            }
            RigBody::Solid(_) => {
                let numbers = &largest.as_chunks::<SOLID_BONE>().0[bone];
                let scale = Vec3::from_slice(&numbers[7..]);
                parent.child(Vec3::from_slice(numbers), scale.max_element())
            }
        };
    }
    let extremes = Extremes { layout, largest: &largest, bones: &bones };
    let reach = match &data.body {
        RigBody::Flat(rig) => furthest(rig.attachment_lists().flat_map(|(slot, list)| {
            list.iter().map(move |attachment| extremes.attachment(rig, slot, attachment))
        })),
        RigBody::Solid(rig) => furthest(rig.parts.iter().map(|part| extremes.part(rig, part))),
    };
    reach * SLACK
}

/// Infinite if any has overflowed.
fn furthest(distances: impl IntoIterator<Item = f32>) -> f32 {
    let further = |most: f32, next: f32| if next.is_nan() { f32::INFINITY } else { most.max(next) };
    distances.into_iter().fold(0.0, further)
}

/// The greatest magnitude that each number of a pose can have.
fn largest_pose(data: &RigData, layout: &Layout, scores: &[Score]) -> Vec<f32> {
    let mut largest = Vec::from_iter(layout.rest.iter().map(|number| number.abs()));
    let channels = data.animations.iter().flat_map(|animation| &animation.channels);
    for (channel, field) in channels.zip(scores.iter().flat_map(|score| &score.fields)) {
        if field.len == 0 || field.mix == Mix::Either {
            continue;
        }
        let values = channel.values.chunks(field.len as usize);
        let nexts = values.clone().skip(1).chain(values.clone().last());
        for (key, (from, to)) in channel.keys.iter().zip(values.zip(nexts)) {
            let overshoot = key.easing.overshoot();
            for (most, (from, to)) in largest[field.range()].iter_mut().zip(from.iter().zip(to)) {
                *most = most.max(from.abs().max(to.abs()) + (to - from).abs() * overshoot);
            }
        }
    }
    largest
}

fn flat_bone(mut parent: Bound, largest: BonePose, ignores: Inheritance) -> Bound {
    if !ignores.is_empty() {
        parent.stretch = parent.stretch.max(1.0);
    }
    if ignores.contains(Inheritance::POSITION) {
        // A constraint may swing it round its parent, from the far side of the origin.
        parent.distance *= 2.0;
    }
    let shear = (1.0 + largest.skew.min(90.0).to_radians().sin()).sqrt();
    parent.child(largest.position.extend(0.0), largest.scale.max_element() * shear)
}

/// The most that a rig's pose and bones come to.
#[derive(Clone, Copy)]
struct Extremes<'a> {
    layout: &'a Layout,
    largest: &'a [f32],
    bones: &'a [Bound],
}

impl Extremes<'_> {
    fn attachment(self, rig: &FlatRig, slot: usize, attachment: &Attachment) -> f32 {
        let bone = self.bones[rig.slots[slot].bone];
        let into = lift(&attachment.transform);
        let rigid = |point: Vec2, spread| bone.reach_through(&into, point.extend(0.0), spread);
        match &attachment.look {
            Look::Nothing => 0.0,
            Look::Image(frame, bounds) => {
                let corners = [*bounds, frame.quad(*bounds).bounds].map(|rect| rect.corners());
                furthest(corners.as_flattened().iter().map(|corner| rigid(*corner, 0.0)))
            }
            Look::Rig(nested, _) => rigid(Vec2::ZERO, nested.0.radius),
            Look::Mesh(_, mesh, deform) => {
                let offsets = deform.map(|index| self.layout.deform(self.largest, index));
                let mut offsets = offsets.unwrap_or_default().chunks(2).map(Vec2::from_slice);
                let mut weights = mesh.weights.iter();
                let bindings =
                    Vec::from_iter(mesh.bindings.iter().map(|(bone, into)| (*bone, lift(into))));
                furthest(mesh.vertices.iter().map(|vertex| {
                    let spread = offsets.next().unwrap_or_default().length();
                    match weights.next() {
                        Some(shares) => self.skinned(&bindings, shares, vertex.extend(0.0), spread),
                        None => rigid(*vertex, spread),
                    }
                }))
            }
        }
    }

    fn part(self, rig: &SolidRig, SkinnedPart { part, weights, morphs }: &SkinnedPart) -> f32 {
        let mut spreads = vec![0.0; part.geometry.vertex_count()];
        for morph in morphs {
            let weight = self.layout.deform(self.largest, morph.deform)[morph.weight];
            let moved = spreads[morph.first_vertex..].iter_mut().zip(&morph.offsets);
            moved.for_each(|(spread, [offset, _])| *spread += offset.length() * weight);
        }
        furthest(weights.iter().zip(spreads).zip(0..).map(|((shares, spread), vertex)| {
            self.skinned(&rig.bindings, shares, part.geometry.position(vertex), spread)
        }))
    }

    /// How far out bones take a vertex that is within `spread` of a point.
    fn skinned(
        self,
        bindings: &[(usize, Mat4)],
        shares: &[(u32, f32)],
        point: Vec3,
        spread: f32,
    ) -> f32 {
        // Such weights also multiply the place of a rig that is nested.
        if shares.iter().map(|(_, share)| share.abs()).sum::<f32>() > SLACK {
            return f32::INFINITY;
        }
        let reach = |(binding, share): &(u32, f32)| {
            let (bone, into) = &bindings[*binding as usize];
            self.bones[*bone].reach_through(into, point, spread) * share.abs()
        };
        shares.iter().map(reach).sum()
    }
}
