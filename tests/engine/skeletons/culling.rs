//! A skeleton's culling box holds every pose.

use twinpipe::drawable::Assembler;

use super::*;

/// Plays each animation, fading from the one before.
#[track_caller]
fn assert_box_holds_every_pose(rig: &Rig) {
    let mut stage = Stage::new(Skeleton::new(rig));
    for animation in &rig.data().animations {
        stage.skeleton_mut().play(Playback::new(&animation.name).fade(0.1)).unwrap();
        for _ in 0..24 {
            let skeleton = stage.after(animation.seconds / 23.0).skeleton();
            let [min, max] = skeleton.culling_box().unwrap().map(Vec3::truncate);
            let extent = skeleton.extent(Rect::NOTHING);
            assert_eq!(extent.union(Rect { min, max }), Rect { min, max }, "{skeleton:?}");
        }
    }
}

#[test]
fn the_box_holds_the_puppet_until_a_bone_is_held() {
    assert_box_holds_every_pose(puppet().rig());
    let mut stage = Stage::new(puppet());
    stage.edit(|settings| settings.bones = [("hand".into(), vec2(900.0, 0.0))].into()).unwrap();
    assert_eq!(stage.skeleton().culling_box(), None);
}

#[test]
#[ignore = "needs the corpus that TWINPIPE_CORPUS names"]
fn the_box_holds_artists_rigs() {
    let mut assets = Assets::in_folder(corpus());
    let names = ["Dragon", "Knight", "bear", "dragon_boy", "effect", "long", "synthetic"];
    let flat = names.map(|name| format!("skeletons/{name}/{name}_ske.json"));
    for file in flat.iter().map(String::as_str).chain(["models/Fox.glb"]) {
        assets
            .rigs(file, Sampling::default())
            .unwrap()
            .iter()
            .for_each(assert_box_holds_every_pose);
    }
}
