//! Real rigs, against the poses of DragonBones' own runtime.

use super::*;
use crate::scene_files::scene_with;

/// Each of these meshes has the name of another slot's. The build of the runtime that made the samples
/// drops their deforms, which the file has keys for and another build plays.
const UNDEFORMED: [&str; 4] = ["jiguang3", "jiguang7", "jiguang8", "meigui6"];

fn numbers<const N: usize>(value: &Value) -> [f32; N] {
    std::array::from_fn(|index| value[index].as_f64().unwrap() as f32)
}

/// Plays a sample, and returns the names of the events on the way.
fn play(sample: &Value, assets: &mut Assets) -> (Stage, Vec<String>) {
    let [name, armature, animation] =
        ["rig", "armature", "animation"].map(|key| sample[key].as_str().unwrap());
    let file = format!("{name}/{name}_ske.json");
    let node =
        json!({ "skeleton": { "file": file, "armature": armature, "animation": animation } });
    let scene = assets
        .embed("scene.json", scene_with(&node.to_string()).into_bytes())
        .scene("scene.json")
        .unwrap();
    let id = scene.nodes().last().unwrap().id();
    let mut stage = Stage { scene, id };
    let steps = 0..sample["steps"].as_u64().unwrap();
    let events = steps.flat_map(|_| stage.after(1.0 / 120.0).scene.events().to_vec());
    let events = events.map(|event| event.name.to_string()).collect();
    (stage, events)
}

/// What differs, in words. The samples have y down.
fn faults(sample: &Value, skeleton: &Skeleton) -> Vec<String> {
    let mut faults = Vec::new();
    for (name, expected) in sample["bones"].as_object().unwrap() {
        let [a, b, c, d, x, y] = numbers(expected);
        let found = skeleton.bone_matrix(name).unwrap();
        // Its joint, and a point a hundred along each axis.
        let points = [(Vec3::ZERO, [0.0, 0.0]), (Vec3::X, [a, b]), (Vec3::NEG_Y, [c, d])];
        let apart = points.map(|(own, [along_x, along_y])| {
            let expected = vec2(x + 100.0 * along_x, -y - 100.0 * along_y);
            found.transform_point3(own * 100.0).truncate().distance(expected)
        });
        faults.extend(
            apart.iter().any(|apart| *apart > 0.5).then(|| format!("bone {name}: {apart:?}")),
        );
    }
    let (expected, found) = (sample["slots"].as_array().unwrap(), skeleton.slots());
    faults.extend((expected.len() != found.len()).then(|| format!("{} slots", found.len())));
    for (expected, found) in expected.iter().zip(found) {
        let bounds = found.bounds.map(|Rect { min, max }| glam::vec4(min.x, -max.y, max.x, -min.y));
        let is_placed = match (expected.get("bbox"), bounds) {
            _ if sample["steps"] == 343 && UNDEFORMED.contains(&&*found.name) => true,
            (Some(expected), Some(found)) => found.abs_diff_eq(numbers(expected).into(), 1.0),
            (None, None) => true,
            _ => expected["kind"] == "armature",
        };
        let color = expected.get("multiply").map_or([1.0; 4], numbers);
        if !(expected["name"] == found.name
            && is_placed
            && found.color.to_vec4().abs_diff_eq(color.into(), 0.02))
        {
            faults.push(format!("{found:?} is not {expected}"));
        }
    }
    faults
}

#[test]
#[ignore = "needs the corpus that TWINPIPE_CORPUS names"]
fn bones_slots_and_events_match_the_runtimes() {
    let mut assets = Assets::in_folder(corpus().join("skeletons"));
    let all: Value = serde_json::from_slice(&assets.read("expected.json").unwrap()).unwrap();
    let samples = all["samples"].as_array().unwrap();
    assert!(samples.len() > 50);
    let mut report = String::new();
    // Versions of the runtime differ on those with a note.
    for sample in samples.iter().filter(|sample| sample.get("note").is_none()) {
        let (stage, events) = play(sample, &mut assets);
        let mut faults = faults(sample, stage.skeleton());
        let expected =
            sample["events"].as_array().into_iter().flatten().map(|event| &event["name"]);
        faults.extend((!expected.eq(&events)).then(|| format!("events {events:?}")));
        for fault in faults {
            report += &format!(
                "{} {} at {}: {fault}\n",
                sample["rig"], sample["animation"], sample["steps"]
            );
        }
    }
    assert!(report.is_empty(), "{report}");
}
