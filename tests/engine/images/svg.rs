//! SVG files.

use twinpipe::prelude::*;

use crate::scene_files::{Folder, assert_refused};
use crate::support::*;

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">{body}</svg>"#)
}

fn disc(color: &str) -> String {
    svg(&format!(r#"<circle cx="4" cy="4" r="3" fill="{color}"/>"#))
}

/// A disc 96 across has an edge about 300 long.
#[track_caller]
fn assert_sharp(scene: &mut Scene, color: Color) {
    let picture = render_all(scene);
    let solid = count(&picture, |found| found == color);
    let edge = count(&picture, |found| found != color && found != Color::BLACK);
    assert!(solid > 6900 && edge < 600, "{solid} and {edge}; see {:?}", keep(&picture, "found"));
}

#[test]
fn it_stays_sharp_however_it_is_enlarged() -> Result {
    let texture = Assets::new().embed("a.svg", disc("red").into_bytes()).texture("a.svg")?;
    assert_eq!(texture.size(), vec2(8.0, 8.0));
    let enlargements: [fn(&mut Scene, NodeId); 3] = [
        |scene, _| scene.camera_mut().zoom = 16.0,
        |scene, id| _ = scene.node_mut(id).unwrap().set_scale([16.0, 16.0]),
        |scene, id| _ = scene.node_mut(id).unwrap().set_size([128.0, 128.0]),
    ];
    for enlarge in enlargements {
        let mut scene = Scene::new([128.0, 128.0]);
        let id = scene.spawn(Node::sprite(&texture).position([64.0, 64.0]));
        render_all(&mut scene);
        enlarge(&mut scene, id);
        assert_sharp(&mut scene, RED);
    }
    Ok(())
}

#[test]
fn a_scene_names_it_and_follows_its_file() -> Result {
    let folder = Folder::new();
    folder.write("a.svg", disc("red"));
    let sprite = r#"{ "position": [64, 64], "scale": [16, 16], "sprite": { "texture": "a.svg" } }"#;
    folder.write(
        "scene.json",
        format!(r#"{{ "version": 1, "size": [128, 128], "nodes": [{sprite}] }}"#),
    );
    let mut assets = folder.assets();
    let mut scene = assets.scene("scene.json")?;
    assert_sharp(&mut folder.round_trip(&mut scene).0, RED);
    folder.write("a.svg", disc("blue"));
    (0..2).for_each(|_| _ = assets.reload_now(&mut scene));
    assert_sharp(&mut scene, BLUE);
    Ok(())
}

#[test]
fn what_would_be_left_out_of_the_picture_is_refused() {
    for (body, cause) in [
        ("<text>Hi</text>".into(), "convert that to paths"),
        (r#"<image href="other.png" width="8" height="8"/>"#.into(), "links to another image"),
        ("<g>".into(), "'g'"),
        ("<g>".repeat(5000) + &"</g>".repeat(5000), "limit"),
    ] {
        assert_refused(
            Assets::new().embed("a.svg", svg(&body).into_bytes()).texture("a.svg"),
            &["a.svg", cause],
        );
    }
}
