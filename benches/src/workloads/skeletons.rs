//! A crowd of skeletons, each at its own point of one animation, with a sprite between each two.

use std::sync::Arc;

use twinpipe::prelude::*;
use twinpipe::rig::{
    Animation, Attachment, Bone, BonePose, Channel, Easing, FlatRig, Key, Look, RigBody, RigData,
    Slot, Target,
};

use super::Built;
use crate::plan::{self, Bunny, TICK, VIEW};

const LIMBS: usize = 5;
const JOINTS: usize = 4;
const BONE_LENGTH: f32 = 4.0;
const KEYS: u8 = 7;

/// A starfish of 20 bones, each with a picture. All turn, along curves, and every other one slides
/// or swells too.
fn starfish() -> Result<Rig> {
    let atlas = Texture2D::new(plan::picture(1));
    let frame = SpriteFrame::new(&atlas, [1.0, 1.0, 6.0, 6.0]);
    let mut body = FlatRig::default();
    let mut channels = Vec::new();
    let mut random = plan::random();
    for bone in 0..LIMBS * JOINTS {
        let is_first = bone % JOINTS == 0;
        let pose = match is_first {
            true => {
                BonePose { rotation: (bone / JOINTS * 360 / LIMBS) as f32, ..BonePose::default() }
            }
            false => BonePose { position: Vec2::X * BONE_LENGTH, ..BonePose::default() },
        };
        let parent = (bone > 0).then(|| if is_first { 0 } else { bone - 1 });
        body.bones.push(Bone { name: bone.to_string(), parent, pose, ..Bone::default() });
        let look = Look::Image(frame.clone(), Rect::new(0.0, -1.5, BONE_LENGTH + 1.0, 3.0));
        body.slots.push(Slot::new(
            bone.to_string(),
            bone,
            vec![Attachment { look, ..Attachment::default() }],
        ));

        let mut wobble = |target, about: Vec2, reach: Vec2| {
            let values =
                (0..KEYS).flat_map(|_| (about + reach * (random.f32() * 2.0 - 1.0)).to_array());
            channels.push(Channel::of_keys(target, keys(), values.collect()));
        };
        wobble(Target::Rotation(bone), Vec2::X * pose.rotation, Vec2::X * 25.0);
        match bone % 4 {
            0 => wobble(Target::Position(bone), pose.position, Vec2::ONE),
            2 => wobble(Target::Scale(bone), Vec2::ONE, Vec2::splat(0.2)),
            _ => {}
        }
    }
    let swim = Animation { name: "swim".into(), seconds: 1.0, channels, ..Animation::default() };
    let (name, default_animation, tag) = Default::default();
    Ok(Rig::new(RigData {
        name,
        body: RigBody::Flat(body),
        animations: vec![swim],
        default_animation,
        tag,
    })?)
}

fn keys() -> Vec<Key> {
    let curve: Arc<[f32]> =
        (0..=6u8).map(|step| Ease::SineInOut.apply(f32::from(step) / 6.0)).collect();
    let key = |index| Key {
        time: f32::from(index) / f32::from(KEYS - 1),
        easing: Easing::Sampled(curve.clone()),
    };
    (0..KEYS).map(key).collect()
}

pub fn build(count: usize) -> Built {
    let mut scene = Scene::new(VIEW);
    let (rig, ball) = (starfish()?, Texture2D::new(plan::picture(0)));
    let mut random = plan::random();
    let mut movers = Vec::new();
    for index in 0..count {
        let skeleton = Skeleton::new(&rig).playing(Playback::new("swim").time(random.f32()))?;
        for node in [Node::with(skeleton).color(plan::tint(index)), Node::sprite(&ball)] {
            let path = Bunny::new(&mut random);
            movers.push((scene.spawn(node.position(path.position)), path));
        }
    }
    let script = move |scene: &mut Scene| {
        for (id, path) in &mut movers {
            scene.node_mut(*id)?.set_position(path.step());
        }
        scene.advance(TICK);
        Ok(())
    };
    Ok((scene, Box::new(script)))
}
