//! What glTF lets a document leave out or add.

use super::*;

fn bounds(model: Model) -> [Vec3; 2] {
    model.load().unwrap().parts[0].geometry.bounds()
}

impl Model {
    fn zeros(&mut self, kind: u32, shape: &str, count: usize) -> usize {
        let all = self.json["accessors"].as_array_mut().unwrap();
        all.push(json!({ "componentType": kind, "count": count, "type": shape }));
        all.len() - 1
    }
}

#[test]
fn a_scene_may_be_empty() {
    let with = |keys| Model::square().set("", keys);
    assert_eq!(with(json!({ "scenes": [{ "nodes": [0] }, {}] })).white_pixels(), 1024);
    assert_eq!(with(json!({ "scenes": [{}, { "nodes": [0] }] })).white_pixels(), 1024);
    assert_eq!(with(json!({ "scene": 0, "scenes": [{}, { "nodes": [0] }] })).white_pixels(), 0);
}

#[test]
fn an_accessor_with_no_buffer_view_holds_zeros() {
    let mut model = Model::square();
    let zeros = model.zeros(5126, "VEC3", 4);
    let morphed = model.primitive(json!({ "targets": [{ "POSITION": zeros }] }));
    let morphed = morphed.set("/meshes/0", json!({ "weights": [1] }));
    let colored = morphed.set("/meshes/0/primitives/0/attributes", json!({ "COLOR_0": zeros }));
    let mut scene = Scene::new([64.0, 64.0]);
    scene.background = RED;
    scene.spawn(Node::with(colored.load().unwrap()).position([32.0, 32.0]));
    assert_eq!(count(&render_all(&mut scene), |color| color == BLACK), 1024);

    let mut model = Model::square();
    let zeros = model.zeros(5123, "SCALAR", 3);
    let mesh = model.primitive(json!({ "indices": zeros })).load().unwrap();
    assert_eq!(mesh.parts[0].geometry.indices().len(), 3);
    assert_eq!(mesh.parts[0].geometry.bounds(), [vec3(-16.0, -16.0, 0.0); 2]);
}

#[test]
fn morph_targets_take_the_weights_of_their_node_or_else_their_mesh() {
    let morphed = |node: Value| {
        let mut model = Model::square();
        let right = model.accessor("VEC3", &[[8.0, 0.0, 0.0f32]; 4]);
        // Only the last corner moves, by a sparse accessor over zeros.
        let up = model.zeros(5126, "VEC3", 4);
        let indices = json!({ "bufferView": model.view(&[3]), "componentType": 5121 });
        let values = json!({ "bufferView": model.view(bytemuck::bytes_of(&vec3(0.0, 4.0, 0.0))) });
        let sparse = json!({ "sparse": { "count": 1, "indices": indices, "values": values } });
        (model.set(&format!("/accessors/{up}"), sparse).set("/nodes/0", node))
            .primitive(json!({ "targets": [{ "POSITION": right }, { "POSITION": up }] }))
            .set("/meshes/0", json!({ "weights": [0.5, 1] }))
    };
    assert_eq!(bounds(morphed(json!({}))), [vec3(-12.0, -16.0, 0.0), vec3(20.0, 20.0, 0.0)]);
    let own = morphed(json!({ "weights": [-1, 0], "scale": [2, 1, 1] }));
    assert_eq!(bounds(own), [vec3(-48.0, -16.0, 0.0), vec3(16.0, 16.0, 0.0)]);
}

#[test]
fn a_morph_target_turns_normals() {
    let mut model = Model::square().lit().attribute("NORMAL", "VEC3", &[Vec3::Z; 4]);
    let offsets = model.accessor("VEC3", &[vec3(1.732, 0.0, -1.0); 4]);
    let model = model.primitive(json!({ "targets": [{ "NORMAL": offsets }] }));
    let picture = model.set("/meshes/0", json!({ "weights": [0.5] })).draw();
    assert_at(&picture, [32, 32], Color::hex(0x404040));
}

#[test]
fn quantized_attributes_are_whole_numbers_or_fractions() {
    let corners = [[-32767, -32767, 0], [32767, -32767, 0], [0, 32767, 0], [0, 0, 0i16]];
    for (is_normalized, reach) in [(false, 32767.0), (true, 1.0)] {
        let keys = json!({
            "componentType": 5122, "normalized": is_normalized, "min": [0, 0, 0], "max": [0, 0, 0],
        });
        let model = (Model::square().attribute("POSITION", "VEC3", &corners))
            .set("/accessors/1", keys)
            .set("", json!({ "extensionsRequired": ["KHR_mesh_quantization"] }));
        assert_eq!(bounds(model), [vec3(-reach, -reach, 0.0), vec3(reach, reach, 0.0)]);
    }
}

#[test]
fn only_an_extension_that_the_picture_needs_is_a_reason_to_refuse() {
    let requiring = |name| Model::square().set("", json!({ "extensionsRequired": [name] }));
    for name in ["KHR_lights_punctual", "KHR_materials_clearcoat", "KHR_xmp_json_ld"] {
        assert_eq!(requiring(name).load().unwrap().parts.len(), 1, "{name}");
    }
    for name in ["EXT_meshopt_compression", "KHR_texture_basisu", "EXT_mesh_gpu_instancing"] {
        assert_refused(requiring(name).load(), &["model.glb", name]);
    }
}

#[test]
fn a_webp_image_is_used_with_or_without_a_fallback() {
    // One green pixel, lossless.
    const WEBP: &str = "UklGRhwAAABXRUJQVlA4TA8AAAAvAAAAAAfQ/4j+ByKi/wEA";
    let extensions = json!({ "EXT_texture_webp": { "source": 1 } });
    for texture in [json!({ "source": 0 }), json!({})] {
        let mut model = Model::square().textured();
        let image = json!({ "uri": format!("data:image/webp;base64,{WEBP}") });
        model.json["images"].as_array_mut().unwrap().push(image);
        let keys = json!({ "textures": [texture], "extensionsRequired": ["EXT_texture_webp"] });
        let model = model.set("", keys).set("/textures/0", json!({ "extensions": extensions }));
        assert_eq!(count(&model.draw(), |color| color == GREEN), 1024);
    }
}

#[test]
fn gltf_1_is_refused_by_its_version() {
    let document = |asset: Value| json!({ "asset": asset, "meshes": { "box": {} } }).to_string();
    let json = document(json!({ "version": "1.0" }));
    let header = [1, 20 + json.len() as u32, json.len() as u32, 0].map(u32::to_le_bytes);
    let binary = [b"glTF", header.as_flattened(), json.as_bytes()].concat();
    let texts = [json, document(json!({ "version": 1 })), document(json!({}))];
    for file in texts.map(String::into_bytes).into_iter().chain([binary]) {
        assert_refused(Assets::new().embed("old", file).model("old"), &["old", "it is glTF 1"]);
    }
}
