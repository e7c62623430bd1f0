//! The bounds of a map's objects, and how its text is drawn.

use super::files::{named, open, tmx};
use super::*;

fn with_object(attributes: &str, inside: &str) -> String {
    tmx(
        8,
        &format!(r#"<objectgroup><object name="o" {attributes}>{inside}</object></objectgroup>"#),
    )
}

#[track_caller]
fn assert_bounds(scene: &Scene, expected: [f32; 4]) {
    let found = named(scene, "o").world_bounds().to_array();
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.01), "{found:?}");
}

#[test]
fn an_object_has_the_bounds_of_its_shape_and_takes_no_click() {
    let boxed = r#"x="20" y="24" width="20" height="10""#;
    let turned = &format!(r#"{boxed} rotation="36.8699""#);
    for (attributes, shape, expected) in [
        (boxed, "", [20.0, 30.0, 20.0, 10.0]),
        (boxed, "<ellipse/>", [20.0, 30.0, 20.0, 10.0]),
        (boxed, "<point/>", [20.0, 40.0, 0.0, 0.0]),
        (boxed, "<polyline points='4,2 4,9'/>", [24.0, 31.0, 0.0, 7.0]),
        // Its sine is 0.6 and its cosine 0.8.
        (turned, "", [14.0, 20.0, 22.0, 20.0]),
        (turned, "<ellipse/>", [16.456, 22.789, 17.088, 14.422]),
        (turned, "<capsule/>", [16.0, 22.0, 18.0, 16.0]),
        (turned, "<polygon points='0,0 20,0 0,10'/>", [14.0, 28.0, 22.0, 12.0]),
    ] {
        let mut scene = open(&[("m", &with_object(attributes, shape))]);
        assert_bounds(&scene, expected);
        assert_eq!(count(&render_all(&mut scene), |color| color != BLACK), 0);
        assert_eq!(scene.pick([24.0, 30.0]), None);
    }
}

#[test]
fn an_isometric_object_has_the_bounds_of_its_shape_on_the_ground() {
    for (rotation, shape, expected) in [
        (0, "", [56.0, 56.0, 16.0, 8.0]),
        (0, "<ellipse/>", [58.343, 57.172, 11.314, 5.657]),
        (90, "", [56.0, 56.0, 8.0, 16.0]),
    ] {
        let file = with_object(&format!(r#"width="8" height="8" rotation="{rotation}""#), shape);
        let file =
            file.replace("orthogonal", "isometric").replacen("tilewidth=\"8", "tilewidth=\"16", 1);
        assert_bounds(&open(&[("m", &file)]), expected);
    }
}

fn text(attributes: &str, words: &str) -> String {
    let text = format!(r##"<text color="#ffffff" {attributes}>{words}</text>"##);
    with_object(r#"x="8" y="16" width="40" height="24""#, &text)
}

fn ink(file: &str) -> usize {
    count(&render_all(&mut open(&[("m", file)])), |color| color.g > 128)
}

#[test]
fn text_is_clipped_to_its_box_and_is_still_a_label() {
    for attributes in
        ["", "wrap='1'", "halign='center' valign='bottom' italic='1' bold='1' underline='1'"]
    {
        let mut scene = open(&[("m", &text(attributes, "Hi"))]);
        let id = scene.find("o").unwrap();
        scene.node_mut(id).unwrap().get_mut::<Label>().unwrap().set_text("WWWWWWWW\nMMMMMMM\nWW");
        assert_bounds(&scene, [8.0, 24.0, 40.0, 24.0]);
        let picture = render_all(&mut scene);
        let inside =
            (0..40 * 24).filter(|n| at(&picture, 8 + n % 40, 24 + n / 40) != BLACK).count();
        assert!(inside > 150 && inside == count(&picture, |color| color != BLACK), "{attributes}");
        assert_eq!([scene.pick([20.0, 20.0]), scene.pick([55.0, 20.0])], [Some(id), None]);
    }
}

#[test]
fn text_that_is_too_long_shows_its_first_lines_however_it_is_aligned() {
    let shown = |words| render_all(&mut open(&[("m", &text("valign='bottom'", words))]));
    assert_eq!(shown("one\ntwo\nthree\nfour"), shown("one\ntwo"));
}

#[test]
fn text_takes_no_tint_but_does_take_its_styles() {
    let plain = text("", "Hill");
    assert_eq!(
        ink(&plain.replace("<objectgroup", "<objectgroup tintcolor='#ff0000'")),
        ink(&plain)
    );
    for style in ["bold='1'", "underline='1'", "strikeout='1'"] {
        assert!(ink(&text(style, "Hill")) > ink(&plain) + 10, "{style}");
    }
    let picture = |style| render_all(&mut open(&[("m", &text(style, "Hill"))]));
    assert!(picture("italic='1'").pixels_apart(&picture(""), 64) > 20);
}

#[test]
fn text_has_the_parallax_of_its_layer() {
    let file = text("", "Hi").replace("<objectgroup", "<objectgroup parallaxx='0' parallaxy='0'");
    let mut scene = open(&[("m", &file)]);
    let mut renderers = renderers();
    let first = redraw(&mut renderers, &mut scene);
    scene.camera_mut().position = Some(vec2(500.0, -300.0));
    assert_alike(&first, &redraw(&mut renderers, &mut scene), "it stays on the screen");
    assert!(count(&first, |color| color != BLACK) > 30);
}
