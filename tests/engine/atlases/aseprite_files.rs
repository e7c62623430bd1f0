//! Aseprite's own files.

use std::io::Write;

use super::*;
use crate::scene_files::Folder;

/// Every file here is two pixels wide and high.
struct Ase {
    bits: u16,
    /// The chunks of each.
    frames: Vec<Vec<u8>>,
}

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn text(name: &str) -> Vec<u8> {
    [&words(&[name.len() as u16]), name.as_bytes()].concat()
}

fn block(kind: u16, body: &[u8]) -> Vec<u8> {
    [&words(&[body.len() as u16 + 6, 0, kind]), body].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

const SHOWN: u16 = 1;
const GROUP: u16 = 1;

impl Ase {
    fn new(bits: u16) -> Self {
        Self { bits, frames: vec![Vec::new()] }
    }

    fn chunk(mut self, kind: u16, parts: &[&[u8]]) -> Self {
        self.frames.last_mut().unwrap().extend(block(kind, &parts.concat()));
        self
    }

    fn layer_with(self, [flags, kind, depth]: [u16; 3], blend: u16, opacity: u16) -> Self {
        self.chunk(
            0x2004,
            &[&words(&[flags, kind, depth, 0, 0, blend, opacity, 0]), &text("art"), &[0; 4]],
        )
    }

    fn layer(self) -> Self {
        self.layer_with([SHOWN, 0, 0], 0, 255)
    }

    fn cel_with(self, [layer, x, kind]: [u16; 3], rest: &[u8]) -> Self {
        self.chunk(0x2005, &[&words(&[layer, x, 0]), &[255], &words(&[kind, 0]), &[0; 5], rest])
    }

    /// Of one pixel, repeated.
    fn cel(self, layer: u16, pixel: &[u8]) -> Self {
        self.cel_with([layer, 0, 2], &[words(&[2, 2]), packed(&pixel.repeat(4))].concat())
    }

    fn next_frame(mut self) -> Self {
        self.frames.push(Vec::new());
        self
    }

    /// Each frame lasts a tenth of a second longer than the one before.
    fn bytes(self) -> Vec<u8> {
        let mut file = words(&[0, 0, 0xa5e0, self.frames.len() as u16, 2, 2, self.bits, 3]);
        file.resize(128, 0);
        for (chunks, number) in self.frames.iter().zip(1..) {
            file.extend(block(
                0xf1fa,
                &[&words(&[0, 100 * number, 0, 0, 0]), &chunks[..]].concat(),
            ));
        }
        file
    }

    fn top_row(self) -> [Color; 2] {
        let image = Image::decode(&self.bytes()).unwrap();
        [image.pixel(0, 0), image.pixel(1, 0)]
    }
}

#[test]
fn a_layer_blends_by_its_mode_and_opacity() {
    let (below, above) = ([200, 100, 0, 255], [100, 200, 255, 255]);
    for (mode, opacity, expected) in [
        (0, 255, [100, 200, 255]),
        (0, 51, [180, 120, 51]),
        (1, 255, [78, 78, 0]),
        (2, 255, [222, 222, 255]),
        (3, 255, [188, 157, 0]),
        (4, 255, [100, 100, 0]),
        (10, 255, [100, 100, 255]),
        (16, 255, [255, 255, 255]),
        (17, 255, [100, 0, 0]),
    ] {
        let file = Ase::new(32)
            .layer()
            .layer_with([SHOWN, 0, 0], mode, opacity)
            .cel(0, &below)
            .cel(1, &above);
        assert_eq!(file.top_row()[0].to_array()[..3], expected, "mode {mode}");
    }
}

#[test]
fn a_group_hides_or_fades_its_layers_as_one() {
    let grouped = |flags| {
        let file = Ase::new(32).layer_with([flags, GROUP, 0], 0, 102);
        let file = file.layer_with([SHOWN, 0, 1], 0, 255).layer_with([SHOWN, 0, 1], 0, 255);
        file.cel(1, &RED.to_array()).cel(2, &GREEN.to_array()).top_row()[0]
    };
    assert_eq!([grouped(SHOWN), grouped(0)], [GREEN.with_alpha(102), Color::TRANSPARENT]);
}

#[test]
fn grey_and_indexed_pixels_and_tiles_give_their_colours() {
    assert_eq!(Ase::new(16).layer().cel(0, &[70, 200]).top_row()[0], Color::rgba(70, 70, 70, 200));

    let entries =
        [words(&[0]), RED.to_array().into(), words(&[0]), BLUE.to_array().into()].concat();
    let indexed = || Ase::new(8).chunk(0x2019, &[&words(&[2, 0, 0, 0, 1, 0]), &[0; 8], &entries]);
    let pair = [words(&[2, 1]), vec![0, 1]].concat();
    assert_eq!(indexed().layer().cel_with([0, 0, 0], &pair).top_row(), [Color::TRANSPARENT, BLUE]);
    let background = indexed().layer_with([SHOWN | 8, 0, 0], 0, 255);
    assert_eq!(background.cel_with([0, 0, 0], &pair).top_row(), [RED, BLUE]);
    assert_eq!(
        indexed().layer().cel_with([0, u16::MAX, 0], &pair).top_row(),
        [BLUE, Color::TRANSPARENT]
    );

    let tiles = packed(&[0, 0, 0, 1]);
    let tileset = [
        words(&[0, 0, 2, 0, 2, 0, 2, 1]),
        vec![0; 16],
        text("set"),
        words(&[tiles.len() as u16, 0]),
        tiles,
    ];
    let masks = words(&[1, 1, 32, 0xff, 0, 0, 1, 0, 2, 0, 4, 0, 0, 0, 0, 0]);
    let map = indexed().chunk(0x2023, &[&tileset.concat()]).layer_with([SHOWN, 2, 0], 0, 255);
    let mirrored = map.cel_with([0, 0, 3], &[masks, packed(&words(&[1, 1]))].concat());
    assert_eq!(mirrored.top_row(), [BLUE, Color::TRANSPARENT]);
}

/// Three frames, of which the last is linked to the first, with a tag and a slice.
fn walker(first: Color) -> Vec<u8> {
    let tag = [words(&[1, 0, 0, 0, 0, 1, 2]), vec![1], words(&[3]), vec![0; 10], text("back")];
    let slice = [
        words(&[1, 0, 2, 0, 0, 0]),
        text("eye"),
        words(&[0, 0, 1, 0, 0, 0, 1, 0, 2, 0, 0, 0, 2, 0]),
    ];
    let file =
        Ase::new(32).layer().chunk(0x2018, &[&tag.concat()]).chunk(0x2022, &[&slice.concat()]);
    let file = file.cel(0, &first.to_array()).next_frame().cel(0, &GREEN.to_array());
    file.next_frame().cel_with([0, 0, 1], &words(&[0])).bytes()
}

#[test]
fn it_is_a_sheet_with_tags_slices_and_durations() -> Result {
    let sheet = Assets::new().embed("a.ase", walker(RED)).atlas("a.ase")?;
    let clip = sheet.clip("back")?;
    assert_eq!(clip.frames, [(sheet.frame("2")?, 0.3), (sheet.frame("1")?, 0.2)]);
    assert_eq!((names(&sheet), sheet.repeats("back")), (vec!["0", "1", "2"], Some(3)));
    let eye = sheet.frame("eye")?;
    assert_eq!((eye.size(), eye.layout().pivot), (vec2(1.0, 2.0), Some(Vec2::ZERO)));
    // However it is stretched, no frame shows its neighbour.
    for (name, color) in [("0", RED), ("1", GREEN), ("2", RED)] {
        let mut scene = Scene::new([16.0, 16.0]);
        scene.spawn(Node::with(sheet.sprite(name)?).size([16.0, 16.0]).anchor([0.0, 0.0]));
        assert_eq!(count(&render_all(&mut scene), |found| found == color), 256);
    }
    Ok(())
}

#[test]
fn saving_it_shows_in_sprites_and_in_tiles() -> Result {
    let folder = Folder::new();
    folder.write("a.aseprite", walker(RED));
    folder.write(
        "map.tmx",
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
          <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="a.aseprite"/></tileset>
          <layer width="1" height="1"><data encoding="csv">1</data></layer>
        </map>"#,
    );
    let mut assets = folder.assets();
    let mut scene = Scene::new([4.0, 2.0]);
    assets.tile_map("map.tmx")?.spawn(&mut scene);
    scene.spawn(
        Node::with(assets.atlas("a.aseprite")?.sprite("2")?)
            .anchor([0.0, 0.0])
            .position([2.0, 0.0]),
    );
    assert_eq!(count(&render_all(&mut scene), |color| color == RED), 8);
    folder.write("a.aseprite", [walker(BLUE), vec![0]].concat());
    (0..2).for_each(|_| _ = assets.reload_now(&mut scene));
    scene.advance(0.1);
    assert_eq!(count(&render_all(&mut scene), |color| color == BLUE), 8);
    Ok(())
}

#[test]
fn a_broken_one_names_its_frame_and_its_cause() {
    let load = |bytes: Vec<u8>| Assets::new().embed("a.ase", bytes).atlas("a.ase");
    let whole = walker(RED);
    for length in 0..whole.len() {
        assert_fault(load(whole[..length].to_vec()), &["a.ase"]);
    }
    assert_fault(
        load(Ase::new(32).layer().next_frame().cel(3, &[0; 4]).bytes()),
        &["frame 2", "layer 3"],
    );
    assert_fault(
        load(Ase::new(32).layer().cel(0, &[0; 3]).bytes()),
        &["layer `art`", "do not fit"],
    );
    let vast = Ase::new(32).layer().cel_with([0, 0, 2], &words(&[u16::MAX; 2]));
    assert_fault(load(vast.bytes()), &["for one load"]);
}
