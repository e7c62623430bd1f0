//! glTF's materials, samplers and colours.

use super::*;
use crate::scene_files::Folder;

impl Model {
    /// Lit, and black but for the light that it gives off.
    fn emissive(self, factor: [f32; 3]) -> Self {
        let black = json!({ "baseColorFactor": [0, 0, 0, 1] });
        let keys = json!({ "emissiveFactor": factor, "pbrMetallicRoughness": black });
        self.lit().set("/materials/0", keys)
    }

    /// From black on the left to white on the right.
    fn shaded(self) -> Self {
        self.attribute("COLOR_0", "VEC3", &[Vec3::ZERO, Vec3::ONE, Vec3::ZERO, Vec3::ONE])
    }
}

#[test]
fn emission_is_added_to_the_lit_colour_in_linear_light() {
    let middle = |model: Model, color| assert_at(&model.draw(), [32, 32], color);
    middle(Model::square().emissive([0.0, 1.0, 0.0]), GREEN);
    // The light alone gives 128, which is 0.216.
    let keys = json!({ "emissiveFactor": [0.284, 0, 1] });
    middle(Model::square().lit().set("/materials/0", keys.clone()), Color::rgb(188, 128, 255));
    let unlit = json!({ "extensions": { "KHR_materials_unlit": {} } });
    middle(Model::square().emissive([1.0; 3]).set("/materials/0", unlit), BLACK);
    let strong = json!({ "KHR_materials_emissive_strength": { "emissiveStrength": 4 } });
    let model = Model::square().emissive([0.125, 1.0, 0.0]);
    middle(model.set("/materials/0", json!({ "extensions": strong })), Color::rgb(188, 255, 0));
    let faint = (Model::square().emissive([0.0, 1.0, 0.0]))
        .set("/materials/0", json!({ "alphaMode": "BLEND" }))
        .set("/materials/0/pbrMetallicRoughness", json!({ "baseColorFactor": [0, 0, 0, 0.5] }));
    middle(faint, Color::rgb(0, 128, 0));
}

#[test]
fn an_emissive_texture_has_its_own_coordinates_transform_and_sampler() {
    let glowing = |texture: Value| {
        let model = Model::square().textured().emissive([1.0; 3]);
        model.set("/materials/0", json!({ "emissiveTexture": texture }))
    };
    assert_textured(&glowing(json!({ "index": 0 })).draw(), WHITE);

    // The base colour is the whole picture, and the emission is its blue quarter, clamped.
    let transform = json!({ "KHR_texture_transform": { "offset": [-1, 0.5] } });
    let clamped = json!({ "magFilter": 9728, "minFilter": 9728, "wrapS": 33071 });
    let mut model = glowing(json!({ "index": 1, "texCoord": 1, "extensions": transform }))
        .attribute("TEXCOORD_1", "VEC2", &[[0.75, 0.25f32]; 4])
        .set(
            "/materials/0",
            json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }),
        );
    model.json["samplers"].as_array_mut().unwrap().push(clamped);
    model.json["textures"].as_array_mut().unwrap().push(json!({ "source": 0, "sampler": 1 }));
    let picture = model.draw();
    assert_at(&picture, [20, 40], Color::rgb(128, 0, 255));
    assert_at(&picture, [44, 40], Color::rgb(0, 128, 255));
}

#[test]
fn a_cutoff_of_zero_shows_even_clear_texels() {
    let keys = json!({ "alphaMode": "MASK", "alphaCutoff": 0 });
    assert_textured(&Model::square().textured().set("/materials/0", keys).draw(), WHITE);
}

#[test]
fn each_axis_has_its_own_wrap() {
    // Which texel each mode shows at 1.25 and at 1.75.
    let modes = [(33071, [1, 1]), (10497, [0, 1]), (33648, [1, 0])];
    let uvs = [[1., 2.], [2., 2.], [1., 1.], [2., 1.0f32]];
    for (across, columns) in modes {
        for (down, rows) in modes {
            let model = Model::square().textured().attribute("TEXCOORD_0", "VEC2", &uvs);
            let picture =
                model.set("/samplers/0", json!({ "wrapS": across, "wrapT": down })).draw();
            for (x, column) in [24, 40].into_iter().zip(columns) {
                for (y, row) in [40, 24].into_iter().zip(rows) {
                    assert_at(&picture, [x, y], [RED, GREEN, BLUE, WHITE][column + 2 * row]);
                }
            }
        }
    }
}

#[test]
fn vertex_colours_are_mixed_in_linear_light_and_apart_from_alpha() {
    let centred = || Model::square().set("/nodes/0", json!({ "translation": [0.5, 0, 0] }));
    assert_at(&centred().shaded().draw(), [32, 32], Color::rgb(188, 188, 188));
    let fading = centred().attribute("COLOR_0", "VEC4", &[[0., 0., 0., 0.], [1.0f32; 4]].repeat(2));
    let picture = fading.set("/materials/0", json!({ "alphaMode": "BLEND" })).draw();
    assert_at(&picture, [32, 32], Color::rgb(94, 94, 94));
}

#[test]
fn a_specular_glossiness_material_shows_its_diffuse_colour() {
    let diffuse = json!({ "diffuseFactor": [1, 0, 1, 1], "diffuseTexture": { "index": 0 } });
    let model = (Model::square().textured())
        .set("/materials/0", json!({ "pbrMetallicRoughness": {} }))
        .set("/materials/0/extensions", json!({ "KHR_materials_pbrSpecularGlossiness": diffuse }));
    let picture = model.draw();
    assert_at(&picture, [20, 40], RED);
    assert_at(&picture, [28, 24], Color::rgb(255, 0, 255));
}

/// A red wall before a blue one, in one material or in two.
fn walls(material: Value, count: usize) -> Model {
    let mut model = Model::square();
    let meshes = [Vec3::X, Vec3::Z].into_iter().enumerate().map(|(index, color)| {
        let attributes = json!({ "POSITION": 0, "COLOR_0": model.accessor("VEC3", &[color; 4]) });
        json!({ "primitives": [{ "attributes": attributes, "material": index % count, "mode": 5 }] })
    });
    let meshes = Value::from_iter(meshes);
    let model = model.set("/materials/0", material);
    let keys = json!({
        "meshes": meshes,
        "materials": vec![&model.json["materials"][0]; count],
        "nodes": [{ "mesh": 0, "translation": [0, 0, 2] }, { "mesh": 1, "translation": [0, 0, -2] }],
        "scenes": [{ "nodes": [0, 1] }],
    });
    model.set("", keys)
}

#[test]
fn the_near_wall_of_glass_is_in_front_from_either_side() {
    let half = json!({ "baseColorFactor": [1, 1, 1, 0.5] });
    let glass = json!({ "doubleSided": true, "alphaMode": "BLEND", "pbrMetallicRoughness": half });
    let fading = json!({ "doubleSided": true });
    for (material, count, opacity) in [(&glass, 1, 1.0), (&glass, 2, 1.0), (&fading, 1, 0.5)] {
        let mesh = walls(material.clone(), count).load().unwrap();
        let mut scene = Scene::new([128.0, 64.0]);
        for (x, turn) in [(32.0, 0.6), (96.0, 3.7)] {
            let node = Node::with(mesh.clone()).position([x, 32.0]).opacity(opacity);
            scene.spawn(node.rotation_3d(Quat::from_rotation_y(turn)));
        }
        let picture = render_all(&mut scene);
        assert_at(&picture, [32, 32], Color::rgb(128, 0, 64));
        assert_at(&picture, [96, 32], Color::rgb(64, 0, 128));
    }
}

#[test]
fn a_saved_model_keeps_its_look_with_its_file_or_without() {
    let emission = json!({ "emissiveTexture": { "index": 0, "texCoord": 1 } });
    let glowing =
        (Model::square().textured().emissive([1.0, 0.5, 1.0]).set("/materials/0", emission))
            .attribute("TEXCOORD_1", "VEC2", &[[0., 2.], [2., 2.], [0., 0.], [2., 0.0f32]])
            .set("/samplers/0", json!({ "wrapS": 33071, "wrapT": 33648 }));
    let glass = walls(json!({ "doubleSided": true }), 1);
    for model in [glowing, Model::square().shaded(), glass] {
        let folder = Folder::new();
        let mesh = folder.assets().model(folder.write("model.glb", model.glb())).unwrap();
        for tag in [mesh.tag.clone(), None] {
            let is_by_file = tag.is_some();
            let mut scene = Scene::new([64.0, 64.0]);
            scene.spawn(Node::with(Mesh { tag, ..mesh.clone() }).position([32.0; 2]).opacity(0.8));
            save_scene(&scene, folder.path("saved.json")).unwrap();
            let mut loaded = load_scene(folder.path("saved.json")).unwrap();
            assert_eq!(render_all(&mut loaded), render_all(&mut scene));
            let saved: Value = serde_json::from_str(&folder.read("saved.json")).unwrap();
            assert_eq!(saved["nodes"][0]["mesh"] == json!({ "model": "model.glb" }), is_by_file);
        }
    }
}
