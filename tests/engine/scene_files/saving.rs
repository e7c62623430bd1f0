//! What saving writes, and what it refuses to.

use twinpipe::{GraphicsError, Solid};

use super::*;

#[test]
fn a_saved_file_is_short_and_readable() {
    let folder = Folder::new();
    let mut scene = Scene::new([64.0, 64.0]);
    let white = folder.assets().texture("white.png").unwrap();
    let ship = Node::with(Sprite::new(&white).rect([0.1, 0.0, 0.2, 8.0])).position([0.1, 3.0]);
    let ship = scene.spawn(ship.name("ship \"1.0\""));
    scene.add(ship, Node::new().opacity(0.3)).unwrap();
    scene.node_mut(scene.root()).unwrap().set_rotation(5.0);
    save_scene(&scene, folder.write("levels/one.json", "")).unwrap();
    let expected = r#"{
  "version": 1,
  "size": [64, 64],
  "root": {
    "rotation": 5
  },
  "nodes": [{
    "name": "ship \"1.0\"",
    "position": [0.1, 3],
    "sprite": {
      "texture": "../white.png",
      "rect": [0.1, 0, 0.2, 8]
    },
    "children": [{
      "opacity": 0.3
    }]
  }]
}
"#;
    assert_eq!(folder.read("levels/one.json"), expected);
}

#[test]
fn any_finite_number_comes_back_exactly() {
    let folder = Folder::new();
    let mut scene = Scene::new([64.0, 64.0]);
    let mut random = fastrand::Rng::with_seed(2);
    let numbers =
        std::iter::repeat_with(|| f32::from_bits(random.u32(..))).filter(|n| n.is_finite());
    for number in numbers.take(2000).chain([f32::MAX, f32::MIN_POSITIVE, 1e10, 16_777_216.0]) {
        scene.spawn(Node::new().rotation(number));
    }
    folder.save(&scene).unwrap();
    let loaded = load_scene(folder.path("saved.json")).unwrap();
    assert!(loaded.nodes().map(NodeRef::rotation).eq(scene.nodes().map(NodeRef::rotation)));
}

#[test]
fn a_texture_with_no_file_is_embedded_once_and_exactly() {
    let folder = Folder::new();
    let mut scene = Scene::new([256.0, 256.0]);
    let noise = texture(255, 256, |x, y| Color::rgba(x as u8, (x * y) as u8, 200, y as u8));
    let deleted = folder.assets().texture(folder.write("deleted.png", png(4, RED))).unwrap();
    std::fs::remove_file(folder.path("deleted.png")).unwrap();
    for texture in [&noise, &noise, &deleted] {
        scene.spawn(Node::sprite(texture).anchor([0.0, 0.0]));
    }
    let (loaded, json) = folder.round_trip(&mut scene);
    assert_eq!(json["textures"].as_object().unwrap().len(), 2);
    let shown = |path| node(&loaded, path).get::<Sprite>().unwrap().texture();
    assert_eq!(shown("#0"), shown("#1"));
}

#[test]
fn a_texture_whose_pixels_were_changed_is_embedded() {
    let patch = Image::from_fn(4, 4, |_, _| RED).unwrap();
    type Edit = fn(&Texture2D, Image) -> Result<(), GraphicsError>;
    let edits: [Edit; 3] =
        [|texture, patch| texture.update(0, 0, &patch), Texture2D::replace, Texture2D::reload];
    for (edit, is_embedded) in edits.into_iter().zip([true, true, false]) {
        let folder = Folder::new();
        let mut scene = Scene::new([64.0, 64.0]);
        let white = folder.assets().texture("white.png").unwrap();
        scene.spawn(Node::sprite(&white).position([32.0, 32.0]));
        edit(&white, patch.clone()).unwrap();
        folder.save(&scene).unwrap();
        assert_eq!(folder.read("saved.json").contains("white.png"), !is_embedded);
        let picture = render_all(&mut load_scene(folder.path("saved.json")).unwrap());
        assert_eq!(count(&picture, |color| color == RED), if is_embedded { 16 } else { 0 });
    }
}

#[test]
fn a_file_named_like_a_declaration_stays_a_file() {
    let folder = Folder::new();
    let mut scene = Scene::new([64.0, 64.0]);
    let file = folder.assets().texture(folder.write("texture-1", png(4, RED))).unwrap();
    scene.spawn(Node::sprite(&file).position([40.0, 40.0]));
    scene.spawn(block(GREEN, [8.0, 8.0], [8.0, 8.0]));
    assert_eq!(folder.round_trip(&mut scene).1["nodes"][0]["sprite"]["texture"], "./texture-1");
}

#[test]
fn shared_materials_stay_shared_and_equal_ones_equal() {
    let folder = Folder::new();
    let mut scene = Scene::new([64.0, 64.0]);
    let white = folder.assets().texture("white.png").unwrap();
    let shared = Material::new(&Shader::new(crate::assets::FLAT).unwrap());
    shared.set("color", &[1.0, 0.0, 0.0, 1.0]).unwrap();
    for material in [&shared, &shared, &shared.duplicate()] {
        scene.spawn(Node::with(Sprite::new(&white).material(material)));
    }
    let (loaded, _) = folder.round_trip(&mut scene);
    let [first, second, equal] = ["#0", "#1", "#2"]
        .map(|path| node(&loaded, path).get::<Sprite>().unwrap().current_material().unwrap());
    assert!(first == second && first == equal);
    first.set("color", &[0.0; 4]).unwrap();
    assert!(first == second && first != equal);
}

#[test]
fn a_model_stays_a_reference_until_its_triangles_change() {
    let folder = Folder::new();
    let mut scene = Scene::new([64.0, 64.0]);
    let file = folder.write("pair.gltf", include_str!("../../fixtures/version-1/art/pair.gltf"));
    let mut mesh = folder.assets().model(file).unwrap().lit(false);
    let id = scene.spawn(Node::with(mesh.clone()).position([32.0, 32.0]).scale([10.0, 10.0]));
    let expected = serde_json::json!({ "model": "pair.gltf", "lit": false });
    assert_eq!(folder.round_trip(&mut scene).1["nodes"][0]["mesh"], expected);

    mesh.parts[0].geometry = Solid::Plane.geometry();
    scene.node_mut(id).unwrap().set_drawable(mesh);
    assert_eq!(folder.round_trip(&mut scene).1["nodes"][0]["mesh"]["parts"][0]["shape"], "plane");
}

fn host_texture() -> Texture2D {
    let texture = device().wgpu().create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d::default(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let view = texture.create_view(&Default::default());
    Texture2D::from_host(&device(), &view, HostAlpha::Straight).unwrap()
}

#[test]
fn what_could_not_be_loaded_is_not_saved_and_the_old_file_stays() {
    let folder = Folder::new();
    folder.write("saved.json", "old");
    for (node, parts) in [
        (Node::with(Custom::new(|_, _| 0)), ["`odd`", "custom callback"]),
        (Node::sprite(&host_texture()), ["`odd`", "host's texture"]),
        (Node::new().rotation(f32::NAN), ["nodes[0].rotation", "NaN or infinite"]),
        (Node::new().size([f32::INFINITY, 1.0]), ["nodes[0].size[0]", "NaN or infinite"]),
        (Node::new().global_z(f32::NEG_INFINITY), ["nodes[0].global_z", "NaN or infinite"]),
    ] {
        let mut scene = Scene::new([64.0, 64.0]);
        scene.spawn(node.name("odd"));
        assert_refused(folder.save(&scene), &["saved.json", "not saved", parts[0], parts[1]]);
    }
    assert_refused(folder.save(&Scene::new([0.0, 0.0])), &["size", "above 0"]);
    assert_eq!(folder.read("saved.json"), "old");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn writing_keeps_permissions_links_and_pipes() {
    use std::fs::{Permissions, metadata, set_permissions};
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    let mode = |name| metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    symlink("real", folder.path("link")).unwrap();
    write_atomically(folder.path("link"), "first").unwrap();
    assert_eq!(mode("real"), mode("white.png"));

    set_permissions(folder.path("real"), Permissions::from_mode(0o640)).unwrap();
    write_atomically(folder.path("link"), "second").unwrap();
    assert_eq!((folder.read("real"), mode("real")), ("second".into(), 0o640));
    assert!(folder.path("link").is_symlink());

    set_permissions(folder.path("real"), Permissions::from_mode(0o440)).unwrap();
    assert_refused(write_atomically(folder.path("real"), ""), &["read-only"]);
    assert_refused(write_atomically(folder.path("gone/a.json"), ""), &["a.json", "cannot write"]);

    let (reader, writer) = std::io::pipe().unwrap();
    write_atomically(format!("/dev/fd/{}", writer.as_raw_fd()), "piped").unwrap();
    drop(writer);
    assert_eq!(std::io::read_to_string(reader).unwrap(), "piped");

    let log = std::fs::File::options().append(true).open(folder.write("log", "before, ")).unwrap();
    symlink(format!("/dev/fd/{}", log.as_raw_fd()), folder.path("stdout")).unwrap();
    write_atomically(folder.path("stdout"), "after").unwrap();
    assert_eq!(folder.read("log"), "before, after");
}
