//! Random edits of skeletons, and of the nodes that ride on them.

use std::sync::LazyLock;

use twinpipe::prelude::*;
use twinpipe::rig::{Look, RigBody};

use super::editor::{Editor, Prop};
use super::node_edits::{Edit, edits};
use super::stock::Variety;
use crate::scene_files::fixture::in_project;

pub const EDITS: &[Edit<fn(&mut Editor)>] = edits! {
    Sprites: step step step add_skeleton play play stop dress add_rider ride,
};

const BONES: [&str; 4] = ["arm", "hand", "tail", "hand>wick"];

/// The puppet, with its own pictures painted from one of the run's textures.
fn any_rig(editor: &mut Editor) -> Rig {
    static PUPPET: LazyLock<Rig> = LazyLock::new(|| {
        Assets::new().rig(in_project("tests/fixtures/version-1/art/puppet_ske.json")).unwrap()
    });
    let mut data = PUPPET.data().clone();
    let RigBody::Flat(flat) = &mut data.body else { unreachable!("the puppet is flat") };
    for attachment in flat.slots.iter_mut().flat_map(|slot| &mut slot.attachments) {
        if let Look::Image(frame, _) | Look::Mesh(frame, ..) = &mut attachment.look {
            *frame = editor.stock.packed_frame();
        }
    }
    flat.slots[1].blend = editor.dice().one_of(&[Blend::Alpha, Blend::Add]);
    Rig::new(data).unwrap()
}

fn any_skeleton(editor: &mut Editor) -> NodeId {
    editor.node_where(|node| node.drawable().is::<Skeleton>()).unwrap_or_else(|| spawn(editor))
}

fn spawn(editor: &mut Editor) -> NodeId {
    let skeleton = Skeleton::new(&any_rig(editor)).playing("swing").unwrap();
    let parent = editor.any_parent();
    let position = editor.place_under(parent);
    editor.scene.add(parent, Node::with(skeleton).position(position)).unwrap()
}

fn add_skeleton(editor: &mut Editor) {
    spawn(editor);
}

fn step(editor: &mut Editor) {
    editor.scene.advance(editor.stock.dice.f32() / 3.0);
}

fn play(editor: &mut Editor) {
    let id = any_skeleton(editor);
    let dice = editor.dice();
    let playback = Playback::new(dice.one_of(&["swing", "reach", "billow", "light"]));
    let playback = playback
        .track(dice.u32(..2))
        .fade(dice.one_of(&[0.0, 0.3]))
        .weight(dice.one_of(&[1.0, 0.6]));
    editor.scene.node_mut(id).unwrap().get_mut::<Skeleton>().unwrap().play(playback).unwrap();
}

fn stop(editor: &mut Editor) {
    let (id, track) = (any_skeleton(editor), editor.dice().u32(..2));
    editor.scene.node_mut(id).unwrap().get_mut::<Skeleton>().unwrap().stop(track, 0.2);
}

fn dress(editor: &mut Editor) {
    let id = any_skeleton(editor);
    let material =
        editor.stock.rarely(Variety::Everything).then(|| editor.stock.materials[0].clone());
    let dice = &mut editor.stock.dice;
    let change = |settings: &mut twinpipe::SkeletonSettings| {
        settings.skin = dice.bool().then(|| "pale".into());
        settings.slots = dice.bool().then(|| ("cape".into(), None)).into_iter().collect();
        settings.bones = [("goal".into(), dice.offset(20.0))].into();
        settings.material = material;
    };
    editor.scene.node_mut(id).unwrap().edit::<Skeleton>(change).unwrap();
}

fn add_rider(editor: &mut Editor) {
    let (skeleton, position) = (any_skeleton(editor), editor.dice().offset(9.0));
    let id = editor.add(skeleton, position);
    let bone = editor.dice().one_of(&BONES);
    editor.scene.node_mut(id).unwrap().set_bone(Some(bone));
}

fn ride(editor: &mut Editor) {
    let is_on_one = |node: NodeRef| {
        node.lineage().nth(1).is_some_and(|parent| parent.drawable().is::<Skeleton>())
    };
    let Some(id) = editor.node_where(|node| is_on_one(node) && node.attached::<Prop>().is_none())
    else {
        return;
    };
    let bone = editor.dice().bool().then(|| editor.dice().one_of(&BONES));
    editor.scene.node_mut(id).unwrap().set_bone(bone);
}
