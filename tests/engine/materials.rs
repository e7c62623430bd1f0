//! Users' shaders and vertex formats.

use twinpipe::prelude::*;

use crate::support::*;

pub fn tinting_material() -> Material {
    let source = "
        struct Values { tint: vec4f }
        @group(2) @binding(0) var<uniform> values: Values;
        fn shade(in: Fragment) -> vec4f { return sample_texture(in.uv) * values.tint; }
    ";
    let material = Material::new(&Shader::new(source).unwrap());
    material.set("tint", &[1.0; 4]).unwrap();
    material
}

fn material(source: &str) -> Material {
    Material::new(&Shader::new(source).unwrap())
}

#[test]
fn equal_materials_batch_until_their_values_part() {
    let (white, materials) =
        (Texture2D::solid(Color::WHITE), [tinting_material(), tinting_material()]);
    for mut renderer in renderers() {
        materials[1].set("tint", &[1.0; 4]).unwrap();
        let mut scene = Scene::new([16.0, 8.0]);
        for (material, x) in materials.iter().zip([4.0, 12.0]) {
            scene.spawn(
                Node::with(Sprite::new(&white).material(material))
                    .position([x, 4.0])
                    .size([8.0, 8.0]),
            );
        }
        assert_eq!(renderer.render_offscreen(&mut scene, [16, 8]).unwrap().draw_calls, 1);
        materials[1].set("tint", &[0.0, 1.0, 0.0, 1.0]).unwrap();
        let picture = renderer.capture(&mut scene).unwrap();
        assert_eq!([at(&picture, 4, 4), at(&picture, 12, 4)], [Color::WHITE, GREEN]);
        assert_eq!(renderer.stats().draw_calls, 2);
    }
}

#[test]
fn a_material_gets_coordinates_within_its_frame_however_that_is_packed() {
    let gradient =
        material("fn shade(in: Fragment) -> vec4f { return vec4f(in.local, 0.0, 1.0); }");
    let sheet = texture(64, 64, |_, _| BLUE);
    for turned in [false, true] {
        let layout = FrameLayout { turned, ..FrameLayout::new([16.0, 8.0, 32.0, 32.0]) };
        let sprite =
            Sprite::from_frame(&SpriteFrame::with(&sheet, layout, None)).material(&gradient);
        let mut scene = Scene::new([32.0, 32.0]);
        scene.spawn(Node::with(sprite).anchor([0.0, 0.0]));
        let picture = render_all(&mut scene);
        assert_at(&picture, [0, 31], Color::rgb(4, 4, 0));
        assert_at(&picture, [31, 31], Color::rgb(251, 4, 0));
        assert_at(&picture, [8, 0], Color::rgb(68, 251, 0));
    }
}

#[test]
fn a_material_samples_the_same_texels_beside_a_sprite_that_was_packed() {
    let mirror = material(
        "fn shade(in: Fragment) -> vec4f { return sample_texture(frame_uv(1.0 - in.local)); }",
    );
    let (mut scene, picture) = (Scene::new([64.0, 32.0]), quarters(32));
    scene.spawn(Node::sprite(&picture).position([16.0, 16.0]));
    scene.spawn(Node::with(Sprite::new(&picture).material(&mirror)).position([48.0, 16.0]));
    let picture = render_all(&mut scene);
    assert_eq!(
        [at(&picture, 8, 24), at(&picture, 40, 24), at(&picture, 56, 8)],
        [RED, Color::WHITE, RED]
    );
}

#[test]
fn extra_textures_reach_sprites_and_meshes() {
    let shaded = material(
        "@group(2) @binding(1) var extra: texture_2d<f32>;
         @group(2) @binding(5) var extra_sampler: sampler;
         fn shade(in: Fragment) -> vec4f { return textureSample(extra, extra_sampler, in.local); }",
    );
    shaded.set_texture("extra", &quarters(32)).unwrap();
    let mut scene = Scene::new([64.0, 32.0]);
    scene.spawn(
        Node::with(Sprite::new(&texture(32, 32, |_, _| BLUE)).material(&shaded))
            .position([16.0, 16.0]),
    );
    scene.spawn(
        Node::with(Mesh::plane().lit(false).material(&shaded))
            .position([48.0, 16.0])
            .scale([32.0, 32.0]),
    );
    let picture = render_all(&mut scene);
    for x in [0, 32] {
        assert_eq!(
            [at(&picture, x + 8, 24), at(&picture, x + 24, 24), at(&picture, x + 8, 8)],
            [RED, GREEN, BLUE]
        );
    }
}

#[test]
fn a_broken_shader_gives_its_message_and_line() {
    for (source, line, word) in [
        ("fn shade(in: Fragment) -> vec4f {\n\n    return nonsense;\n}", Some(3), "nonsense"),
        ("\nfn shade(in: Fragment) -> vec4f { return vec4f(1.0) }", Some(2), "`;`"),
        ("fn other() {}", None, "fn shade"),
    ] {
        let error = Shader::new(source).unwrap_err();
        assert!(
            matches!(&error, GraphicsError::Shader { line: found, message } if *found == line && message.contains(word)),
            "{error}"
        );
    }
    let error = tinting_material().set("tnit", &[1.0]).unwrap_err().to_string();
    assert!(error.contains("tnit") && error.contains("tint"), "{error}");
}

#[test]
fn a_users_vertex_format_works_past_65_535_vertices() {
    let format =
        VertexFormat::new([("heat", AttributeType::Float), ("position", AttributeType::Float2)])
            .unwrap();
    let (mut numbers, mut indices) = (Vec::new(), Vec::new());
    for cell in 0..200 * 100 {
        let corners = Rect::new((cell % 200) as f32, (cell / 200) as f32, 1.0, 1.0).corners();
        numbers.extend(
            corners.iter().flat_map(|corner| [f32::from(cell >= 199 * 100), corner.x, corner.y]),
        );
        indices.extend([0, 1, 2, 2, 1, 3].map(|corner| cell * 4 + corner));
    }
    let heat = material(
        "fn shade(in: Fragment) -> vec4f { return vec4f(in.extra[0].x, 1.0 - in.extra[0].x, 0.0, 1.0); }",
    );
    let mut scene = Scene::new([200.0, 100.0]);
    scene.spawn(Node::with(
        Mesh2D::new(Geometry::from_numbers(&format, &numbers, indices).unwrap()).material(&heat),
    ));
    let picture = render_all(&mut scene);
    assert_eq!([RED, GREEN].map(|color| count(&picture, |found| found == color)), [100, 19_900]);
    assert_eq!(at(&picture, 199, 99), RED);
}

fn with_extra(texture: &Texture2D) -> Node {
    let shaded = material(
        "@group(2) @binding(1) var extra: texture_2d<f32>;
         fn shade(in: Fragment) -> vec4f { return textureLoad(extra, vec2u(0), 0); }",
    );
    Node::with(
        Sprite::new(&Texture2D::solid(RED)).material(shaded.set_texture("extra", texture).unwrap()),
    )
}

#[test]
fn a_faded_material_may_name_the_texture_being_drawn() {
    let (mut scene, target) = (Scene::new([8.0, 8.0]), Texture2D::render_target(8, 8).unwrap());
    scene.cameras.push(Camera { target: Some(target.clone()), ..Camera::default() });
    scene.spawn(with_extra(&target).position([4.0, 4.0]).opacity(0.0));
    assert_eq!(count(&render_all(&mut scene), |color| color == Color::BLACK), 64);
}

#[test]
fn materials_that_shared_a_draw_are_freed_with_their_nodes() {
    for mut renderer in renderers() {
        let (mut scene, extra) = (Scene::new([8.0, 8.0]), quarters(4));
        (0..2).for_each(|_| _ = scene.spawn(with_extra(&extra)));
        renderer.capture(&mut scene).unwrap();
        scene.remove_children(scene.root()).unwrap();
        renderer.capture(&mut scene).unwrap();
        assert!(extra.is_last_handle(), "{}", renderer.mode());
    }
}
