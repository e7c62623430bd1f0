//! What a [`Skeleton`](crate::Skeleton) is made from. A file gives a [`Rig`], and so can a game's
//! own [`RigData`].

mod animation;
mod check;
mod flat;
pub(crate) mod layout;
pub(crate) mod order;
mod radius;
mod solid;
mod weights;

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use twinpipe_core::Error;
use twinpipe_gfx::{Tag, Texture2D};

use crate::limit::check_limit;
use layout::{Field, Layout};
use order::Step;

pub use animation::{Animation, Channel, Cue, CueAction, Easing, Key, Target};
pub use flat::{Attachment, Bone, BonePose, FlatMesh, FlatRig, Ik, Inheritance, Look, Skin, Slot};
pub use solid::{Morph, SkinnedPart, SolidBone, SolidRig};
pub use weights::Weights;

/// How many rigs deep they may be nested, the outermost included.
pub const MAX_RIG_DEPTH: usize = 16;
/// The most bones, slots, vertices and triangles that a flat rig may show at once, with the rigs
/// that are nested in it.
pub const MAX_RIG_SIZE: u64 = 1 << 20;

/// All that a rig is.
#[derive(Clone, Debug)]
pub struct RigData {
    /// Its name in its file.
    pub name: String,
    /// Its bones, and what they carry.
    pub body: RigBody,
    /// What it can play.
    pub animations: Vec<Animation>,
    /// The one that it plays when nothing says which.
    pub default_animation: usize,
    /// What its maker noted on it, such as its file.
    pub tag: Option<Tag>,
}

/// The two kinds of rig.
#[derive(Clone, Debug)]
pub enum RigBody {
    /// Drawn among sprites.
    Flat(FlatRig),
    /// Drawn as a 3D mesh.
    Solid(SolidRig),
}

impl RigBody {
    pub(crate) fn bone_count(&self) -> usize {
        match self {
            Self::Flat(rig) => rig.bones.len(),
            Self::Solid(rig) => rig.bones.len(),
        }
    }

    pub(crate) fn bone_name(&self, bone: usize) -> &str {
        match self {
            Self::Flat(rig) => &rig.bones[bone].name,
            Self::Solid(rig) => &rig.bones[bone].name,
        }
    }

    pub(crate) fn parent_of(&self, bone: usize) -> Option<usize> {
        match self {
            Self::Flat(rig) => rig.bones[bone].parent,
            Self::Solid(rig) => rig.bones[bone].parent,
        }
    }

    /// A solid rig has none.
    pub(crate) fn slots(&self) -> &[Slot] {
        if let Self::Flat(rig) = self { &rig.slots } else { &[] }
    }

    pub(crate) fn skins(&self) -> &[Skin] {
        if let Self::Flat(rig) = self { &rig.skins } else { &[] }
    }
}

/// Bones, what they carry, and their animations. Clones share it, as do any number of skeletons.
#[derive(Clone)]
pub struct Rig(pub(crate) Arc<Prepared>);

/// A rig, with all that posing it needs worked out.
pub(crate) struct Prepared {
    pub data: RigData,
    pub layout: Layout,
    pub steps: Vec<Step>,
    /// For each animation.
    pub scores: Vec<Score>,
    /// Every field that an animation sets.
    pub animated: Vec<Field>,
    /// The slots that can show a rig, in order.
    pub nests: Vec<usize>,
    /// No pose draws further than this from its origin.
    pub radius: f32,
    /// Nor has more quads and triangles than this.
    pub most_quads: usize,
    bones: FxHashMap<String, usize>,
    animations: FxHashMap<String, usize>,
    depth: usize,
    size: u64,
    successor: OnceLock<Rig>,
}

/// What is worked out of an animation.
pub(crate) struct Score {
    /// What each channel sets.
    pub fields: Vec<Field>,
    /// The times that a step must stop at, in order: for a cue, or to show a nested rig.
    pub stops: Vec<(f32, Option<usize>)>,
}

impl Rig {
    /// Refuses data whose parts name what it lacks, or have numbers that are not finite.
    pub fn new(data: RigData) -> Result<Self, Error> {
        let invalid = |why| Error::Invalid { what: "rig", why };
        let body = &data.body;
        check::body(body).map_err(invalid)?;
        let Nesting { slots: nests, depth, size, most_quads } = Nesting::of(body)?;
        let layout = Layout::of(body);
        if !layout.rest.iter().all(|number| number.is_finite()) {
            return Err(invalid("a number of its pose at rest is not finite".into()));
        }
        let score = |animation| {
            let fields =
                check::animation(animation, &layout, body.slots().len()).map_err(invalid)?;
            Ok(Score { fields, stops: stops(animation, &nests) })
        };
        let scores = data.animations.iter().map(score).collect::<Result<Vec<_>, Error>>()?;
        let mut animated = Vec::from_iter(scores.iter().flat_map(|it| it.fields.iter().copied()));
        animated.sort_unstable();
        animated.dedup();
        // Of two with one name, the first counts.
        let bones = (0..body.bone_count()).rev().map(|bone| (body.bone_name(bone).into(), bone));
        let animations = data.animations.iter().enumerate().rev();
        let steps = order::steps(body).map_err(invalid)?;
        Ok(Self(Arc::new(Prepared {
            radius: radius::radius(&data, &layout, &scores, &steps),
            most_quads,
            steps,
            bones: bones.collect(),
            animations: animations.map(|(index, it)| (it.name.clone(), index)).collect(),
            data,
            layout,
            scores,
            animated,
            nests,
            depth,
            size,
            successor: OnceLock::new(),
        })))
    }

    /// All that it was made from.
    pub fn data(&self) -> &RigData {
        &self.0.data
    }

    /// Its name in its file.
    pub fn name(&self) -> &str {
        &self.data().name
    }

    /// Whether it is 2D.
    pub fn is_flat(&self) -> bool {
        matches!(self.data().body, RigBody::Flat(_))
    }

    /// The most bones, slots, vertices and triangles that it poses at once.
    pub fn size(&self) -> u64 {
        self.0.size
    }

    /// The names of its bones.
    pub fn bones(&self) -> impl ExactSizeIterator<Item = &str> {
        let body = &self.data().body;
        (0..body.bone_count()).map(|bone| body.bone_name(bone))
    }

    /// The animation with this name.
    pub fn animation(&self, name: &str) -> Option<&Animation> {
        Some(&self.data().animations[*self.0.animations.get(name)?])
    }

    /// The one that its file plays first, if it has any.
    pub fn default_animation(&self) -> Option<&Animation> {
        self.data().animations.get(self.data().default_animation)
    }

    /// One of the textures that a flat rig shows.
    pub fn texture(&self) -> Option<&Texture2D> {
        let RigBody::Flat(rig) = &self.data().body else { return None };
        let looks = || rig.attachment_lists().flat_map(|(_, list)| list).map(|it| &it.look);
        let own = looks().find_map(|look| match look {
            Look::Image(frame, _) | Look::Mesh(frame, ..) => Some(frame.texture()),
            _ => None,
        });
        own.or_else(|| looks().find_map(Look::nested)?.texture())
    }

    /// Has each skeleton of this rig go on with another, as it next advances. Only the first call
    /// counts.
    pub fn replace(&self, successor: &Self) {
        if !Arc::ptr_eq(&self.0, &successor.latest().0) {
            _ = self.0.successor.set(successor.clone());
        }
    }

    /// What has [replaced](Self::replace) it, or else itself.
    #[inline]
    pub(crate) fn latest(&self) -> &Self {
        std::iter::successors(Some(self), |rig| rig.0.successor.get()).last().unwrap_or(self)
    }

    /// How many handles share it, those of skeletons and of other rigs included.
    pub fn handle_count(&self) -> usize {
        Arc::strong_count(&self.0)
    }

    pub(crate) fn find_bone(&self, name: &str) -> Result<usize, Error> {
        self.0.bones.get(name).copied().ok_or_else(|| missing("bone", name, self.bones()))
    }

    pub(crate) fn find_animation(&self, name: &str) -> Result<usize, Error> {
        let names = self.data().animations.iter().map(|animation| animation.name.as_str());
        self.0.animations.get(name).copied().ok_or_else(|| missing("animation", name, names))
    }

    pub(crate) fn find_slot(&self, name: &str) -> Result<usize, Error> {
        find("slot", name, self.data().body.slots().iter().map(|slot| slot.name.as_str()))
    }

    /// Whether `slot>bone` is a bone of a rig that the slot can show.
    pub(crate) fn has_bone(&self, path: &str) -> bool {
        let (RigBody::Flat(rig), Some((slot, rest))) = (&self.data().body, path.split_once('>'))
        else {
            return self.0.bones.contains_key(path);
        };
        let lists = rig.attachment_lists().filter(|(index, _)| rig.slots[*index].name == slot);
        let nested = lists.flat_map(|(_, list)| list).filter_map(|it| it.look.nested());
        let mut seen = FxHashSet::default();
        nested.filter(|rig| seen.insert(Arc::as_ptr(&rig.0))).any(|rig| rig.has_bone(rest))
    }
}

impl Look {
    fn most_quads(&self) -> usize {
        match self {
            Self::Nothing => 0,
            Self::Image(..) => 1,
            Self::Mesh(_, mesh, _) => mesh.triangles.len(),
            Self::Rig(nested, _) => nested.0.most_quads,
        }
    }

    pub(crate) fn nested(&self) -> Option<&Rig> {
        if let Self::Rig(rig, _) = self { Some(rig) } else { None }
    }
}

/// The place of a name among some.
pub(crate) fn find<'a>(
    what: &str,
    name: &str,
    names: impl ExactSizeIterator<Item = &'a str> + Clone,
) -> Result<usize, Error> {
    names.clone().position(|other| other == name).ok_or_else(|| missing(what, name, names))
}

fn missing<'a>(what: &str, name: &str, names: impl ExactSizeIterator<Item = &'a str>) -> Error {
    const SHOWN: usize = 24;
    let more = if names.len() > SHOWN { ", and more" } else { "" };
    let names = Vec::from_iter(names.take(SHOWN).map(|name| format!("`{name:.100}`")));
    let names = if names.is_empty() { "none".into() } else { names.join(", ") };
    Error::Invalid {
        what: "name",
        why: format!("the rig has no {what} `{name}`; it has {names}{more}"),
    }
}

/// How much a rig can come to, with those inside it.
struct Nesting {
    slots: Vec<usize>,
    depth: usize,
    size: u64,
    most_quads: usize,
}

impl Nesting {
    fn of(body: &RigBody) -> Result<Self, Error> {
        let mut nesting = Self { slots: Vec::new(), depth: 1, size: 0, most_quads: 0 };
        let rig = match body {
            RigBody::Flat(rig) => rig,
            RigBody::Solid(rig) => {
                let vertices = rig.parts.iter().map(|it| it.part.geometry.vertex_count());
                let weights = rig.deforms.iter().map(Vec::len);
                let size = rig.bones.len() + vertices.chain(weights).sum::<usize>();
                return Ok(Self { size: size as u64, ..nesting });
            }
        };
        let mut largest = vec![0; rig.slots.len()];
        let mut most_quads = vec![0; rig.slots.len()];
        for (slot, attachments) in rig.attachment_lists() {
            for attachment in attachments {
                most_quads[slot] = most_quads[slot].max(attachment.look.most_quads());
                largest[slot] = largest[slot].max(match &attachment.look {
                    Look::Nothing | Look::Image(..) => 0,
                    Look::Mesh(_, mesh, _) => (mesh.vertices.len() + mesh.triangles.len()) as u64,
                    Look::Rig(nested, _) => {
                        nesting.slots.push(slot);
                        nesting.depth = nesting.depth.max(nested.0.depth + 1);
                        nested.0.size + 1
                    }
                });
            }
        }
        nesting.slots.sort_unstable();
        nesting.slots.dedup();
        let deformed = rig.deforms.iter().map(|count| *count as u64);
        let own = (rig.bones.len() + rig.slots.len() + rig.constraints.len()) as u64;
        nesting.size = largest.into_iter().chain(deformed).fold(own, u64::saturating_add);
        check_limit("rigs nested in each other", nesting.depth as u64, MAX_RIG_DEPTH as u64)?;
        check_limit("bones, slots, vertices and triangles of a rig", nesting.size, MAX_RIG_SIZE)?;
        nesting.most_quads = most_quads.into_iter().sum();
        Ok(nesting)
    }
}

fn stops(animation: &Animation, nests: &[usize]) -> Vec<(f32, Option<usize>)> {
    let swaps_rigs = |channel: &&Channel| matches!(channel.target, Target::Attachment(slot) if nests.binary_search(&slot).is_ok());
    let swaps = animation.channels.iter().filter(swaps_rigs).flat_map(|channel| &channel.keys);
    let cues = animation.cues.iter().enumerate().map(|(index, cue)| (cue.time, Some(index)));
    let mut stops = Vec::from_iter(swaps.map(|key| (key.time, None)).chain(cues));
    stops.retain(|(time, _)| (0.0..=animation.seconds).contains(time));
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    stops.dedup();
    stops
}

impl std::fmt::Debug for Rig {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Rig({:?}, {} bones)", self.name(), self.bones().len())
    }
}
