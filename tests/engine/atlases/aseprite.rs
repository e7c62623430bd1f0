//! Aseprite's partial exports, padding and repeats.

use super::*;

/// The nth frame lies at x = n.
fn export(names: &[impl AsRef<str>], meta: Value) -> SpriteSheet {
    let frames = (0..).zip(names).map(|(x, name)| {
        let mut frame = cell(x);
        frame["filename"] = name.as_ref().into();
        frame
    });
    load(json!({ "frames": Vec::from_iter(frames), "meta": meta }))
}

fn tags(spans: &[(&str, u32, u32)]) -> Value {
    spans.iter().map(|(name, from, to)| json!({ "name": name, "from": from, "to": to })).collect()
}

/// Such as `idle 0 1, walk 2`: each clip, with the places of its frames in the file.
fn clips(sheet: &SpriteSheet) -> String {
    let places = |clip| String::from_iter(lefts(clip).iter().map(|left| format!(" {left}")));
    Vec::from_iter(sheet.clips().map(|(name, clip)| name.to_owned() + &places(clip))).join(", ")
}

#[test]
fn tags_find_their_frames_in_any_part_of_the_timeline() {
    let meta = json!({ "frameTags": tags(&[("idle", 0, 1), ("walk", 2, 4), ("hop", 5, 6)]) });
    for (names, expected) in [
        ("0,1,2,3,4,5,6", "idle 0 1, walk 2 3 4, hop 5 6"),
        ("1,2,3,4,5,6,7", "idle 0 1, walk 2 3 4, hop 5 6"),
        ("2,3,4", "walk 0 1 2"),
        ("1,2,3", "idle 0, walk 1 2"),
        ("0,1,2", "idle 0 1, walk 2"),
        ("#hop 0,#hop 1", "hop 0 1"),
        ("#hop 5,#hop 6", "hop 0 1"),
        ("#walk 0,#walk 2", "walk 0 1"),
        ("#idle 0,#idle 1,#hop 0,#hop 1", "idle 0 1, hop 2 3"),
        ("(arm) #hop 0,(arm) #hop 1,(leg) #hop 0,(leg) #hop 1", "hop 0 1"),
        ("0,1,2,4,5,6,7", "idle 0 1, walk 2 3, hop 4 5"),
    ] {
        let files = Vec::from_iter(names.split(',').map(|name| format!("hero {name}.aseprite")));
        assert_eq!(clips(&export(&files, meta.clone())), expected, "{names}");
    }
    assert_eq!(clips(&export(&["0", "1", "2"], meta.clone())), "walk 0 1 2");
    assert_eq!(clips(&export(&["hop_0", "hop_1"], meta)), "hop 0 1");
}

#[test]
fn split_tags_that_overlap_and_sorted_keys_keep_their_frames() {
    let nested = json!({ "frameTags": tags(&[("all", 0, 2), ("end", 1, 2), ("next", 3, 3)]) });
    let names = ["a #all 0", "a #all 1", "a #all 2", "a #end 0", "a #end 1", "a #next"];
    assert_eq!(clips(&export(&names, nested)), "all 0 1 2, end 1 2, next 5");

    let mut names = Vec::from_iter((0..12).map(|number| format!("a {number}.ase")));
    names.sort();
    let meta = json!({ "frameTags": tags(&[("first", 1, 2), ("last", 9, 11)]) });
    assert_eq!(clips(&export(&names, meta)), "first 1 4, last 11 2 3");
}

#[test]
fn an_old_version_has_moved_its_tags_past_empty_frames() {
    let meta = json!({ "version": "1.2.16", "frameTags": tags(&[("walk", 1, 2)]) });
    assert_eq!(clips(&export(&["a 0.ase", "a 2.ase", "a 3.ase"], meta)), "walk 1 2");
}

#[test]
fn the_keys_of_a_slice_count_frames_as_tags_do() {
    let key = |frame: u32, x: u32| {
        let bounds = json!({ "x": 0, "y": 0, "w": 4, "h": 4 });
        json!({ "frame": frame, "bounds": bounds, "pivot": { "x": x, "y": 0 } })
    };
    let slices = json!([{ "name": "feet", "keys": [key(0, 0), key(1, 1), key(3, 2), key(4, 3)] }]);
    let meta = json!({ "frameTags": tags(&[("idle", 0, 1), ("walk", 2, 3)]), "slices": slices });
    let sheet = export(&["a #walk 0.ase", "a #walk 1.ase"], meta);
    let place = |(_, frame): (_, &SpriteFrame)| {
        [frame.layout().rect.min.x, frame.layout().pivot.unwrap().x]
    };
    assert_eq!(Vec::from_iter(sheet.frames().map(place)), [[0.0, 0.25], [1.0, 0.5]]);
    assert_eq!(Vec::from_iter(sheet.slices().map(place)), [[0.0, 0.25], [1.0, 0.5]]);
}

#[test]
fn each_direction_of_a_ping_pong_is_one_repeat() {
    let with = |direction, repeat: u32| {
        let tag = json!({ "name": "p", "from": 0, "to": 3, "direction": direction, "repeat": repeat.to_string() });
        json!({ "frames": Vec::from_iter((0..4).map(cell)), "meta": { "frameTags": [tag] } })
    };
    for (direction, repeat, expected, times) in [
        ("pingpong", 1, "p 0 1 2 3", 1),
        ("pingpong", 2, "p 0 1 2 3 2 1 0", 1),
        ("pingpong_reverse", 1, "p 3 2 1 0", 1),
        ("pingpong_reverse", 3, "p 3 2 1 0 1 2 3 2 1 0", 1),
        ("reverse", 3, "p 3 2 1 0", 3),
    ] {
        let sheet = load(with(direction, repeat));
        assert_eq!((&*clips(&sheet), sheet.repeats("p")), (expected, Some(times)));
    }
    let endless = with_page("page.json", with("pingpong", u32::MAX)).atlas("page.json");
    assert_fault(endless, &["its clips", "limit"]);
}

#[test]
fn inner_padding_does_not_move_a_trimmed_frame() {
    let padded = json!({
        "frame": { "x": -3, "y": -3, "w": 22, "h": 14 },
        "spriteSourceSize": { "x": 12, "y": 4, "w": 16, "h": 8 },
        "sourceSize": { "w": 32, "h": 32 },
    });
    assert_trimmed_picture(&load(json!({ "frames": [padded] })).frame("0").unwrap());
}
