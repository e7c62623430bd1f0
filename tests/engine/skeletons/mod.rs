//! Skeletons, and the DragonBones files that they are made from.

mod corpus;
mod culling;
mod files;
mod playing;
mod posing;
mod riders;

use serde_json::{Value, json};
use twinpipe::prelude::*;

use crate::scene_files::fixture::in_project;
use crate::scene_files::{Folder, assert_refused};
use crate::support::*;

const WHITE: Color = Color::WHITE;
const BLACK: Color = Color::BLACK;

fn art() -> Assets {
    Assets::in_folder(in_project("tests/fixtures/version-1/art"))
}

/// A red body with a blue cape to its left, and a green hand 16 to its right.
pub fn puppet() -> Skeleton {
    art().skeleton("puppet_ske.json").unwrap()
}

/// From a file of ten frames a second, which has the puppet's atlas.
fn load(armatures: Value) -> Result<Rig> {
    let file =
        json!({ "name": "puppet", "version": "5.5", "frameRate": 10, "armature": armatures });
    art().embed("other.json", file.to_string().into_bytes()).rig("other.json")
}

/// A skeleton in the middle of a scene 64 a side.
struct Stage {
    scene: Scene,
    id: NodeId,
}

impl Stage {
    fn new(skeleton: Skeleton) -> Self {
        let mut scene = Scene::new([64.0, 64.0]);
        let id = scene.spawn(Node::with(skeleton).position([32.0, 32.0]));
        Self { scene, id }
    }

    fn playing<'a>(playback: impl Into<Playback<'a>>) -> Self {
        Self::new(puppet().playing(playback).unwrap())
    }

    /// It plays its one animation.
    fn of(armature: Value) -> Self {
        let rig = load(json!([armature])).unwrap();
        let mut skeleton = Skeleton::new(&rig);
        rig.default_animation().inspect(|only| _ = skeleton.play(&*only.name).unwrap());
        Self::new(skeleton)
    }

    fn after(&mut self, seconds: f32) -> &mut Self {
        self.scene.advance(seconds);
        self
    }

    fn skeleton(&self) -> &Skeleton {
        self.scene.node(self.id).unwrap().get().unwrap()
    }

    fn skeleton_mut(&mut self) -> &mut Skeleton {
        self.scene.node_mut(self.id).unwrap().get_mut().unwrap()
    }

    fn edit(
        &mut self,
        change: impl FnOnce(&mut twinpipe::SkeletonSettings),
    ) -> Result<(), SceneError> {
        self.scene.node_mut(self.id)?.edit::<Skeleton>(change).map(drop)
    }

    #[track_caller]
    fn assert_bone(&self, name: &str, expected: impl Into<Vec2>) {
        let (found, expected) = (self.skeleton().bone_position(name).unwrap(), expected.into());
        assert!(found.abs_diff_eq(expected, 0.01), "{name} is at {found}, not {expected}");
    }

    /// Each place is measured from the skeleton's origin.
    #[track_caller]
    fn assert_shows(&mut self, expected: &[([i32; 2], Color)]) {
        let picture = render_all(&mut self.scene);
        for (place, color) in expected {
            assert_at(&picture, place.map(|offset| (32 + offset) as u32), *color);
        }
    }
}

/// At a distance, and some degrees counter-clockwise from the right.
fn polar(distance: f32, degrees: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians()) * distance
}
