//! glTF and GLB models.

mod animations;
mod documents;
mod materials;

use serde_json::{Value, json};
use twinpipe::Light;
use twinpipe::limits::{MAX_FILE_BYTES, MAX_IMAGE_SIDE, MAX_LOAD_BYTES};
use twinpipe::prelude::*;

use crate::atlases::png_header;
use crate::scene_files::assert_refused;
use crate::support::*;

const WHITE: Color = Color::WHITE;
const BLACK: Color = Color::BLACK;

/// A document and its one buffer. It begins as an unlit square, 32 across, that faces +z.
struct Model {
    json: Value,
    buffer: Vec<u8>,
}

impl Model {
    fn square() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": {}, "material": 0, "mode": 5 }] }],
            "materials": [{ "extensions": { "KHR_materials_unlit": {} } }],
            "accessors": [],
            "bufferViews": [],
        });
        let corners = [[-16., -16., 0.], [16., -16., 0.], [-16., 16., 0.], [16., 16., 0.0f32]];
        (Self { json, buffer: Vec::new() }.attribute("POSITION", "VEC3", &corners))
            .set("/accessors/0", json!({ "min": [-16, -16, 0], "max": [16, 16, 0] }))
    }

    /// Adds keys to the object at a JSON pointer.
    fn set(mut self, pointer: &str, keys: Value) -> Self {
        let object = self.json.pointer_mut(pointer).unwrap().as_object_mut().unwrap();
        object.extend(keys.as_object().unwrap().clone());
        self
    }

    fn primitive(self, keys: Value) -> Self {
        self.set("/meshes/0/primitives/0", keys)
    }

    fn lit(self) -> Self {
        self.set("/materials/0", json!({ "extensions": {} }))
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let views = self.json["bufferViews"].as_array_mut().unwrap();
        views.push(
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() }),
        );
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        views.len() - 1
    }

    /// Of floats, or else of bytes where an element has room for no more.
    fn accessor<T: bytemuck::Pod>(&mut self, shape: &str, elements: &[T]) -> usize {
        let view = self.view(bytemuck::cast_slice(elements));
        let kind = if size_of::<T>() <= 4 { 5121 } else { 5126 };
        let all = self.json["accessors"].as_array_mut().unwrap();
        let count = elements.len();
        all.push(
            json!({ "bufferView": view, "componentType": kind, "count": count, "type": shape }),
        );
        all.len() - 1
    }

    fn attribute<T: bytemuck::Pod>(mut self, name: &str, shape: &str, elements: &[T]) -> Self {
        let accessor = self.accessor(shape, elements);
        self.set("/meshes/0/primitives/0/attributes", json!({ name: accessor }))
    }

    fn indices(mut self, mode: u32, indices: &[u8]) -> Self {
        let accessor = self.accessor("SCALAR", indices);
        self.primitive(json!({ "mode": mode, "indices": accessor }))
    }

    /// With a picture of red, green, blue and clear white quarters, repeated twice across.
    fn textured(mut self) -> Self {
        let view = self.view(&picture());
        let texture = json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } });
        let tables = json!({
            "images": [{ "bufferView": view }],
            "samplers": [{ "magFilter": 9728, "minFilter": 9728 }],
            "textures": [{ "source": 0, "sampler": 0 }],
        });
        let uvs = [[0., 1.], [2., 1.], [0., 0.], [2., 0.0f32]];
        self.attribute("TEXCOORD_0", "VEC2", &uvs).set("", tables).set("/materials/0", texture)
    }

    fn glb(self) -> Vec<u8> {
        let buffers = json!({ "buffers": [{ "byteLength": self.buffer.len() }] });
        let Self { json, buffer } = self.set("", buffers);
        let mut json = json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let length = |bytes: usize| (bytes as u32).to_le_bytes();
        let header = [*b"glTF", length(2), length(28 + json.len() + buffer.len())].concat();
        [&header[..], &length(json.len()), b"JSON", &json, &length(buffer.len()), b"BIN\0", &buffer]
            .concat()
    }

    fn load(self) -> Result<Mesh> {
        Assets::new().embed("model.glb", self.glb()).model("model.glb")
    }

    fn draw(self) -> Image {
        draw(self.load().unwrap())
    }

    fn white_pixels(self) -> usize {
        count(&self.draw(), |color| color == WHITE)
    }
}

fn picture() -> Vec<u8> {
    let colors = [RED, GREEN, BLUE, WHITE.with_alpha(0)];
    Image::from_fn(2, 2, |x, y| colors[(x + 2 * y) as usize]).unwrap().encode_png().unwrap()
}

fn draw(mesh: impl Into<Drawable>) -> Image {
    let mut scene = Scene::new([64.0, 64.0]);
    scene.light = Light { direction: Vec3::NEG_Z, color: Color::hex(0x808080), ambient: BLACK };
    scene.spawn(Node::with(mesh).position([32.0, 32.0]));
    render_all(&mut scene)
}

#[test]
fn lists_strips_and_fans_all_face_the_front() {
    assert_eq!(Model::square().white_pixels(), 1024);
    assert_eq!(Model::square().indices(4, &[0, 1, 2, 2, 1, 3]).white_pixels(), 1024);
    assert_eq!(Model::square().indices(6, &[0, 1, 3, 2]).white_pixels(), 1024);
    assert_eq!(Model::square().indices(6, &[0, 2, 3, 1]).white_pixels(), 0);
}

#[test]
fn node_transforms_are_baked_and_a_mirror_keeps_the_front() {
    let nodes = json!([
        { "translation": [8, 0, 0], "scale": [-0.5, 1, 1], "children": [1] },
        { "mesh": 0, "translation": [16, 4, 0] },
        { "mesh": 0, "name": "outside the scene" },
    ]);
    let model = || Model::square().set("", json!({ "nodes": nodes }));
    let bounds = model().load().unwrap().parts[0].geometry.bounds();
    assert_eq!(bounds, [vec3(-8.0, -12.0, 0.0), vec3(8.0, 20.0, 0.0)]);
    assert_eq!(model().white_pixels(), 512);
}

#[test]
fn missing_normals_are_flat_and_a_second_side_has_its_own() {
    let lit = || Model::square().lit();
    let turned = || lit().set("/nodes/0", json!({ "rotation": [0, 1, 0, 0] }));
    assert_at(&lit().draw(), [32, 32], Color::hex(0x808080));
    assert_at(&turned().draw(), [32, 32], BLACK);
    let both_sides = turned().set("/materials/0", json!({ "doubleSided": true }));
    assert_at(&both_sides.draw(), [32, 32], Color::hex(0x808080));
    let tilted = lit().attribute("NORMAL", "VEC3", &[[0.866, 0.0, 0.5f32]; 4]);
    assert_at(&tilted.draw(), [32, 32], Color::hex(0x404040));
}

#[test]
fn linear_colours_are_encoded_and_alpha_modes_kept() {
    let tinted = |mode: &str, alpha: f32| {
        let base = json!({ "baseColorFactor": [0.2159, 1, 1, alpha] });
        let model = Model::square().attribute("COLOR_0", "VEC3", &[[1.0, 0.2159, 0.0f32]; 4]);
        model.set("/materials/0", json!({ "alphaMode": mode, "pbrMetallicRoughness": base })).draw()
    };
    assert_at(&tinted("OPAQUE", 0.25), [32, 32], Color::rgb(128, 128, 0));
    assert_at(&tinted("BLEND", 0.25), [32, 32], Color::rgb(32, 32, 0));
    assert_at(&tinted("MASK", 0.75), [32, 32], Color::rgb(128, 128, 0));
    assert_at(&tinted("MASK", 0.25), [32, 32], BLACK);
}

#[track_caller]
fn assert_textured(picture: &Image, fourth: Color) {
    for (place, color) in [([20, 40], RED), ([44, 40], GREEN), ([36, 24], BLUE), ([28, 24], fourth)]
    {
        assert_at(picture, place, color);
    }
}

#[test]
fn a_texture_is_upright_with_its_sampler_and_alpha_mode() {
    assert_textured(&Model::square().textured().draw(), WHITE);
    let masked = Model::square().textured().set("/materials/0", json!({ "alphaMode": "MASK" }));
    assert_textured(&masked.draw(), BLACK);
}

#[test]
fn a_texture_transform_scales_turns_and_moves_the_set_that_it_names() {
    let transformed = |transform: Value| {
        let uvs = [[0., 1.], [1., 1.], [0., 0.], [1., 0.0f32]];
        let extensions = json!({ "extensions": { "KHR_texture_transform": transform } });
        (Model::square().textured().attribute("TEXCOORD_1", "VEC2", &uvs))
            .set("/materials/0/pbrMetallicRoughness/baseColorTexture", extensions)
            .set("", json!({ "extensionsRequired": ["KHR_texture_transform"] }))
    };
    assert_textured(&transformed(json!({ "texCoord": 1, "scale": [2, 1] })).draw(), WHITE);
    let moved = transformed(json!({ "scale": [0.25, 0.5], "offset": [0.5, 0] })).draw();
    assert_eq!(count(&moved, |color| color == GREEN), 1024);
    // Coordinates that turn counter-clockwise show the picture turned clockwise.
    let turned = transformed(json!({ "texCoord": 1, "rotation": 90f32.to_radians() })).draw();
    for (place, color) in [([24, 40], BLUE), ([40, 40], RED), ([40, 24], GREEN)] {
        assert_at(&turned, place, color);
    }
    assert_refused(transformed(json!({ "scale": 2 })).load(), &["model.glb", "materials[0]"]);
}

#[test]
fn textures_and_buffers_past_a_limit_are_refused_before_they_are_loaded() {
    let mut model = Model::square().textured();
    let vast = json!({ "bufferView": model.view(&png_header(MAX_IMAGE_SIDE, MAX_IMAGE_SIDE)) });
    let each = |make: fn(usize) -> Value| Value::from_iter((0..3).map(make));
    let tables = json!({
        "images": [vast, vast, vast],
        "textures": each(|n| json!({ "source": n })),
        "materials": each(|n| json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": n } } })),
        "meshes": [{ "primitives": each(|n| json!({ "attributes": { "POSITION": 0 }, "material": n })) }],
    });
    let limit = format!("pixels, it is past the limit of {MAX_LOAD_BYTES}");
    assert_refused(model.set("", tables).load(), &["model.glb", &limit]);

    let buffers = vec![json!({ "uri": "absent.bin", "byteLength": MAX_FILE_BYTES }); 2];
    let text = Model::square().set("", json!({ "buffers": buffers })).json.to_string();
    let loaded = Assets::new().embed("a.gltf", text.into_bytes()).model("a.gltf");
    assert_refused(
        loaded,
        &["a.gltf", &format!("buffers, it is past the limit of {MAX_LOAD_BYTES}")],
    );
}

#[test]
fn a_text_file_as_people_save_it_finds_its_neighbours() {
    let Model { mut json, buffer } =
        Model::square().textured().attribute("_ID", "SCALAR", &[0u8; 4]);
    json["buffers"] = json!([{ "byteLength": buffer.len(), "uri": "my%20d%C3%A4ta.bin" }]);
    json["images"] = json!([{ "uri": "art\\100% paint.PNG" }]);
    json["nodes"][0]["mesh"] = json!(0.0);
    let text = format!("\u{feff}{json:#}").replace('\n', "\r\n");
    let mut assets = Assets::new();
    assets.embed("m/A.GLTF", text.into_bytes()).embed("m/art/100% paint.PNG", picture());
    assert_refused(assets.model("m/A.GLTF"), &["A.GLTF", "buffers[0]", "my däta.bin"]);
    assert_textured(&draw(assets.embed("m/my däta.bin", buffer).model("m/A.GLTF").unwrap()), WHITE);
}

#[test]
fn a_skinned_mesh_rests_where_its_joints_are() {
    let mut model = (Model::square().attribute("JOINTS_0", "VEC4", &[[0u8, 1, 0, 0]; 4]))
        .attribute("WEIGHTS_0", "VEC4", &[[0.5, 0.5, 0.0, 0.0f32]; 4]);
    let binds = [glam::Mat4::from_translation(vec3(-2.0, 0.0, 0.0)), glam::Mat4::IDENTITY];
    let skins =
        json!([{ "joints": [1, 2], "inverseBindMatrices": model.accessor("MAT4", &binds) }]);
    let nodes = json!([
        { "mesh": 0, "skin": 0, "translation": [100, 0, 0] },
        { "translation": [10, 0, 0] },
        { "translation": [0, 4, 0] },
    ]);
    let mesh = model.set("", json!({ "nodes": nodes, "skins": skins })).load().unwrap();
    assert_eq!(mesh.parts[0].geometry.bounds()[0], vec3(-12.0, -14.0, 0.0));
}

#[test]
fn a_hostile_or_broken_model_is_refused_by_name() {
    let with = |pointer, keys| Model::square().set(pointer, keys);
    let copies = json!({ "scenes": [], "nodes": vec![json!({ "mesh": 0 }); 2000] });
    for (model, cause) in [
        (with("/accessors/0", json!({ "count": 1u64 << 62 })), "past the limit"),
        (with("", copies).indices(4, &[0; 9000]), "past the limit"),
        (with("/accessors/0", json!({ "count": 5 })), "do not fit"),
        (with("/accessors/0", json!({ "count": 0 })), "do not fit"),
        (with("/accessors/0", json!({ "type": "VEC2" })), "POSITION cannot be"),
        (with("/bufferViews/0", json!({ "byteOffset": u64::MAX })), "outside its buffer"),
        (with("/bufferViews/0", json!({ "byteStride": 4 })), "do not fit"),
        (with("/nodes/0", json!({ "children": [0] })), "cycle"),
        (with("/nodes/0", json!({ "mesh": 7 })), "nodes[0].mesh"),
        (with("/nodes/0", json!({ "scale": [1e38, 1, 1] })), "infinite"),
        (with("/meshes/0/primitives/0/attributes", json!({ "POSITION": 9 })), "accessor 9"),
        (with("", json!({ "extensionsRequired": ["KHR_draco_mesh_compression"] })), "KHR_draco"),
        (with("/asset", json!({ "version": "1.0" })), "only glTF 2"),
        (Model::square().indices(4, &[0, 1, 4]), "index 4 is past"),
        (Model::square().primitive(json!({ "mode": 1 })), "no triangles"),
        (Model::square().textured().set("", json!({ "images": [{}] })), "images[0]"),
    ] {
        assert_refused(model.load(), &["model.glb", cause]);
    }
}

#[test]
fn no_cut_or_changed_byte_causes_a_panic() {
    let clean = Model::square().textured().indices(4, &[0, 1, 2]).glb();
    let load = |bytes: Vec<u8>| Assets::new().embed("x.glb", bytes).model("x.glb");
    for place in 0..clean.len() {
        assert_refused(load(clean[..place].into()), &["x.glb"]);
        for byte in [0, b'0', b'1', b'9'] {
            let changed = [&clean[..place], &[byte], &clean[place + 1..]].concat();
            assert!(load(changed).err().is_none_or(|error| error.to_string().contains("x.glb")));
        }
    }
}

#[test]
#[ignore = "needs the corpus that TWINPIPE_CORPUS names"]
fn the_corpus_models_render() {
    let corpus = corpus();
    for name in ["Fox.glb", "alien.glb", "cube.gltf"] {
        let mesh = Assets::in_folder(corpus.join("models")).model(name).unwrap();
        let bounds = mesh.parts.iter().map(|part| part.geometry.bounds());
        let [min, max] = bounds.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap();
        let mut scene = Scene::new([256.0, 256.0]);
        let turn = Quat::from_rotation_x(0.3) * Quat::from_rotation_y(0.8);
        let stand = Node::new().position([128.0, 128.0]).rotation_3d(turn);
        let stand = scene.spawn(stand.scale_3d(Vec3::splat(240.0 / min.distance(max))));
        scene.add(stand, Node::with(mesh).position_3d(-(min + max) / 2.0)).unwrap();
        let picture = render_all(&mut scene);
        keep(&picture, name);
        assert!(count(&picture, |color| color != BLACK) > 4000, "{name}");
    }
}
