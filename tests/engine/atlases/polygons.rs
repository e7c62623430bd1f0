//! Frames whose rectangles overlap, and whose polygons do not.

use super::cocos::xml;
use super::*;
use crate::scene_files::{Folder, assert_refused};

/// The stored part is 32×24, at (6, 3) in a frame of 40×32. The polygon is its upper left half.
const VERTICES: [[u32; 2]; 4] = [[0, 0], [32, 0], [16, 12], [0, 24]];
const TRIANGLES: [[u32; 3]; 2] = [[0, 1, 2], [0, 2, 3]];

#[derive(Clone, Copy, Debug)]
struct Packed {
    is_turned: bool,
    /// With a polygon, and a green neighbour in the rest of its rectangle.
    is_tight: bool,
}

impl Packed {
    fn page(self) -> Image {
        let color = |x: u32, y: u32| {
            let [x, y] = [x, y].map(|at| at.wrapping_sub(4));
            let [x, y] = if self.is_turned { [y, 23u32.wrapping_sub(x)] } else { [x, y] };
            match x as f32 / 32.0 + y as f32 / 24.0 {
                ..0.8 if x.min(y) > 0 => Color::rgb(255 - 4 * y as u8, 0, 7 * x as u8),
                1.1..2.0 if self.is_tight && (2..30).contains(&x) && (2..22).contains(&y) => GREEN,
                _ => Color::TRANSPARENT,
            }
        };
        Image::from_fn(40, 40, color).unwrap()
    }

    fn files(self) -> [(&'static str, String); 2] {
        let vertices = VERTICES.map(|[x, y]| [x + 6, y + 3]);
        let texels =
            VERTICES.map(|[x, y]| if self.is_turned { [28 - y, 4 + x] } else { [4 + x, 4 + y] });
        let mut object = json!({
            "frame": { "x": 4, "y": 4, "w": 32, "h": 24 },
            "rotated": self.is_turned,
            "spriteSourceSize": { "x": 6, "y": 3, "w": 32, "h": 24 },
            "sourceSize": { "w": 40, "h": 32 },
        });
        let mut dictionary = json!({
            "textureRect": "{{4,4},{32,24}}",
            "textureRotated": self.is_turned,
            "spriteOffset": "{2,1}",
            "spriteSourceSize": "{40,32}",
        });
        let lists = [json!(vertices), json!(texels), json!(TRIANGLES)];
        let keys = ["vertices", "verticesUV", "triangles"].into_iter().filter(|_| self.is_tight);
        for (key, list) in keys.zip(lists) {
            dictionary[key] = list.to_string().replace(['[', ']', ','], " ").into();
            object[key] = list;
        }
        [
            ("page.json", json!({ "frames": { "a": object } }).to_string()),
            ("page.plist", xml(&json!({ "frames": { "a": dictionary } }))),
        ]
    }

    fn frames(self) -> [SpriteFrame; 2] {
        self.files().map(|(name, text)| {
            let mut assets = with_page(name, text);
            assets.embed("page.png", self.page().encode_png().unwrap());
            assets.atlas(name).unwrap().frame("a").unwrap()
        })
    }
}

const TIGHT: Packed = Packed { is_turned: false, is_tight: true };
const LOOSE: Packed = Packed { is_turned: false, is_tight: false };

/// The frame in every use that it has, each in a cell of 100×100.
fn uses(frame: &SpriteFrame) -> Scene {
    let sprite = Sprite::from_frame(frame);
    let filled =
        |fill| Node::with(sprite.clone().mode(SpriteMode::Filled(fill))).size([80.0, 64.0]);
    let item = BatchItem { frame: Some(0), ..BatchItem::at([-20.0, 0.0]) };
    let turned = BatchItem { position: vec2(20.0, 0.0), rotation: 90.0, color: RED, ..item };
    let puff = EmitterSettings {
        picture: Some(frame.clone()),
        rate: 0.0,
        burst: 1,
        start_size: 64.0.into(),
        ..EmitterSettings::default()
    };
    let nodes = [
        Node::with(sprite.clone()),
        Node::with(sprite.clone().flip(true, true)).size([80.0, 48.0]),
        Node::with(sprite.clone().slice([10.0, 8.0, 12.0, 9.0])).size([90.0, 70.0]),
        Node::with(sprite.clone().slice([20.0, 16.0, 20.0, 16.0])).size([90.0, 70.0]),
        Node::with(sprite.clone().mode(SpriteMode::Tiled).flip(true, false)).size([96.0, 80.0]),
        filled(Fill::Horizontal { start: 0.25, amount: 0.5 }),
        filled(Fill::Vertical { start: 0.0, amount: 0.75 }),
        filled(Fill::Radial { center: vec2(0.4, 0.6), start: 100.0, amount: 0.8 }),
        Node::with(SpriteBatch::new(frame.texture(), [item, turned]).frames([frame.clone()])),
        Node::with(Emitter::new(puff).unwrap()),
        Node::new().mask(Mask::image(frame, 0.5)),
        Node::new().mask(Mask::image(frame, 0.5).inverted()),
    ];
    let mut scene = Scene::new([400.0, 300.0]);
    for (index, node) in (0..).zip(nodes) {
        let is_mask = node.mask.is_some();
        let id = scene.spawn(node.position(ivec2(index % 4, index / 4).as_vec2() * 100.0 + 50.0));
        if is_mask {
            scene.add(id, block(BLUE, [0.0; 2], [60.0; 2])).unwrap();
        }
    }
    scene.advance(0.01);
    scene
}

#[test]
fn a_polygon_frame_looks_as_if_it_had_its_rectangle_to_itself() {
    let expected = render_all(&mut uses(&LOOSE.frames()[0]));
    for is_turned in [false, true] {
        let [from_json, from_plist] = Packed { is_turned, ..TIGHT }.frames();
        assert_eq!(from_json.polygon(), from_plist.polygon());
        assert_eq!(from_json.layout(), from_plist.layout());
        let found = render_all(&mut uses(&from_plist));
        keep(&found, "uses");
        assert_alike(&expected, &found, format!("turned: {is_turned}"));
        let whole = render_all(&mut uses(&from_plist.with_polygon(None)));
        assert!(expected.pixels_apart(&whole, 3) > 3000, "the neighbour lies in the rectangle");
    }
}

#[test]
fn every_use_follows_a_page_that_is_replaced() {
    let clear = Image::from_fn(50, 44, |_, _| Color::TRANSPARENT).unwrap();
    let [loose, _] = LOOSE.frames();
    loose.texture().replace(clear.clone()).unwrap();
    let blank = render_all(&mut uses(&loose));
    for mut renderer in renderers() {
        let [frame, _] = TIGHT.frames();
        let mut scene = uses(&frame);
        let before = renderer.capture(&mut scene).unwrap();
        frame.texture().replace(clear.clone()).unwrap();
        assert_alike(&blank, &renderer.capture(&mut scene).unwrap(), renderer.mode());
        frame.texture().update(0, 0, &TIGHT.page()).unwrap();
        assert_alike(&before, &renderer.capture(&mut scene).unwrap(), renderer.mode());
    }
}

#[test]
fn a_loop_of_frames_of_one_size_shows_each_one_s_polygon_in_one_draw() {
    let [upper, _] = TIGHT.frames();
    let other_half =
        |points: &[Vec2]| vec![points[1], points[3], points[1] + points[3] - points[0]];
    let polygon = upper.polygon().unwrap();
    let [vertices, texels] = [polygon.vertices(), polygon.texels()].map(other_half);
    let polygon = twinpipe::FramePolygon::new(vertices, texels, vec![[0, 1, 2]]).unwrap();
    let lower = upper.clone().with_polygon(Some(polygon));
    let clip = Clip::new([upper.clone(), lower, upper.clone().with_polygon(None)], 1.0);
    for mut renderer in renderers() {
        let mut scene = Scene::new([64.0, 64.0]);
        scene.spawn(Node::with(Sprite::new(upper.texture()).rect([0.0, 0.0, 2.0, 2.0])));
        let node = scene.spawn(Node::new().position([32.0, 32.0]));
        scene.play(node, &clip).unwrap();
        scene.advance(0.5);
        for shown in [[true, false], [false, true], [true, true]].repeat(2) {
            let picture = renderer.capture(&mut scene).unwrap();
            let found =
                [count(&picture, |color| color.r > 0), count(&picture, |color| color.g > 0)];
            assert_eq!(found.map(|pixels| pixels > 0), shown, "{}", renderer.mode());
            assert_eq!(renderer.stats().draw_calls, 1);
            scene.advance(1.0);
        }
    }
}

#[test]
fn polygons_are_saved_with_or_without_their_atlas() {
    let folder = Folder::new();
    folder.write("page.png", TIGHT.page().encode_png().unwrap());
    folder.write("page.json", &TIGHT.files()[0].1);
    let packed = folder.assets().atlas("page.json").unwrap().frame("a").unwrap();
    let own = SpriteFrame::with(packed.texture(), packed.layout(), None);
    for (frame, is_written) in
        [(own.with_polygon(packed.polygon().cloned()), true), (packed, false)]
    {
        let mut scene = uses(&frame);
        let emitter = scene.nodes().find(|node| node.get::<Emitter>().is_ok()).unwrap().id();
        scene.remove(emitter).unwrap();
        let (_, json) = folder.round_trip(&mut scene);
        assert_eq!(json["nodes"][0]["sprite"]["packing"]["polygon"].is_object(), is_written);
    }
}

#[test]
fn a_polygon_that_is_the_whole_rectangle_or_empty_is_a_plain_frame() {
    let corners = json!([[4, 4], [0, 4], [0, 0], [4, 0]]);
    for (points, triangles, is_plain) in [
        (&corners, json!([[1, 2, 3], [0, 1, 3]]), true),
        (&corners, json!([[1, 2, 3], [0, 1, 2]]), false),
        (&json!([]), json!([]), true),
    ] {
        let mut frame = cell(0);
        frame["vertices"] = points.clone();
        frame["verticesUV"] = points.clone();
        frame["triangles"] = triangles;
        let sheet = load(json!({ "frames": [frame] }));
        assert_eq!(sheet.frame("0").unwrap().polygon().is_none(), is_plain);
    }
}

#[test]
fn a_bad_polygon_names_its_frame_and_the_cause() {
    let [(_, object), (_, list)] = TIGHT.files();
    for (name, text, words) in [
        ("page.json", object.replace("[0,2,3]", "[0,2,4]"), ["`a`", "vertex 4, but there are 4"]),
        ("page.json", object.replace("[0,2,3]", "[0,2,-1]"), ["`a`", "vertex -1"]),
        ("page.json", object.replace("[0,2,3]", "[0,2]"), ["frames.a.triangles[1]", "length 2"]),
        ("page.json", object.replace("[4,4],", ""), ["`a`", "4 vertices, but 3 places"]),
        ("page.plist", list.replace("0 2 3", "0 2 9"), ["frames.a.triangles", "vertex 9"]),
        ("page.plist", list.replace("0 2 3", "0 2"), ["frames.a.triangles", "groups of 3"]),
        ("page.plist", list.replace(">triangles<", ">other<"), ["frames.a", "no triangles"]),
    ] {
        assert_fault(with_page(name, text).atlas(name), &words);
    }
    let polygon = r#"{ "vertices": [[0, 0]], "texels": [[0, 0]], "triangles": [[0, 0, 1]] }"#;
    let picture = format!(r#""rect": [0, 0, 8, 8], "packing": {{ "polygon": {polygon} }}"#);
    let sprite = format!(r#"{{ "sprite": {{ "texture": "white.png", {picture} }} }}"#);
    assert_refused(Folder::new().load(&sprite), &["sprite.packing.polygon", "vertex 1"]);
    let batch = r#"{ "sprite_batch": { "texture": "white.png", "items": [{ "frame": 0 }] } }"#;
    assert_refused(Folder::new().load(batch), &["sprite_batch.items", "frame 0"]);
}
