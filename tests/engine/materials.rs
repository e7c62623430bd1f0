//! Users' shaders and vertex formats.

use twinpipe::prelude::*;
use twinpipe::{FrameLayout, GraphicsError, Solid};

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

/// The browser tests show that browsers take them.
#[test]
fn what_is_done_to_a_shader_for_browsers_changes_neither_its_source_nor_its_values() {
    let shade = "@group(2) @binding(0) var<uniform> values: Values;
        fn shade(in: Fragment) -> vec4f { return vec4f(values.red, Values().red, values.blue, 1.0); }";
    for head in [
        "struct Values { red: f32, blue: f32 }",
        "struct Values /* { */ { // {\n red: f32, blue: f32, }",
        "struct Values { @align(4) red: f32, blue: f32 }",
        "diagnostic(warning, derivative_uniformity); struct Values { red: f32, blue: f32 }",
    ] {
        let material = material(&format!("{head}\n{shade}"));
        assert!(material.shader().source().starts_with(head));
        material.set("blue", &[1.0]).unwrap();
        let mut scene = Scene::new([2.0, 2.0]);
        let sprite = Sprite::new(&Texture2D::solid(RED)).material(&material);
        scene.spawn(Node::with(sprite).size([8.0, 8.0]));
        assert_eq!(at(&render_all(&mut scene), 0, 0), BLUE, "{head}");
    }
}

#[test]
fn equal_materials_batch_until_their_values_part() {
    let white = Texture2D::solid(Color::WHITE);
    let materials = [tinting_material(), tinting_material()];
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
    let mut scene = Scene::new([64.0, 32.0]);
    let picture = quarters(32);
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
    let mut numbers = Vec::new();
    let mut indices = Vec::new();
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
    let mut scene = Scene::new([8.0, 8.0]);
    let target = Texture2D::render_target(8, 8).unwrap();
    scene.cameras.push(Camera { target: Some(target.clone()), ..Camera::default() });
    scene.spawn(with_extra(&target).position([4.0, 4.0]).opacity(0.0));
    assert_eq!(count(&render_all(&mut scene), |color| color == Color::BLACK), 64);
}

#[test]
fn materials_that_shared_a_draw_are_freed_with_their_nodes() {
    for mut renderer in renderers() {
        let mut scene = Scene::new([8.0, 8.0]);
        let extra = quarters(4);
        (0..2).for_each(|_| _ = scene.spawn(with_extra(&extra)));
        renderer.capture(&mut scene).unwrap();
        scene.remove_children(scene.root()).unwrap();
        renderer.capture(&mut scene).unwrap();
        assert!(extra.is_last_handle(), "{}", renderer.mode());
    }
}

/// One node of each kind, each of which paints the middle of a scene of 32×32 opaque white.
fn white_nodes() -> Vec<Node> {
    let white = texture(16, 16, |_, _| Color::WHITE);
    let tileset = Tileset::from_texture(&white, [16, 16]).unwrap();
    let mut tiles = TileLayer::new(TileGrid::new([1, 1], [16.0; 2]), tileset).unwrap();
    tiles.set_tile([0, 0], 0).unwrap();
    tiles.style.offset = Vec2::splat(-8.0);
    let still = GravityMotion { gravity: Vec2::ZERO, speed: 0.0.into(), ..Default::default() };
    let particles = EmitterSettings {
        picture: Some((&white).into()),
        motion: ParticleMotion::Gravity(still),
        start_size: 16.0.into(),
        end_color: None,
        blend: Blend::Alpha,
        prewarm: 0.1,
        ..Default::default()
    };
    let drawables: [Drawable; _] = [
        Sprite::new(&white).into(),
        Sprite::new(&white).slice([2.0; 4]).into(),
        SpriteBatch::new(&white, [BatchItem::at([0.0, 0.0])]).into(),
        Label::new("\u{2588}").font(&Font::monospace()).into(),
        Shape::circle(8.0).into(),
        Shape::polygon([[-9.0, -9.0], [9.0, -9.0], [0.0, 9.0]]).into(),
        tiles.into(),
        Emitter::new(particles).unwrap().into(),
    ];
    let solids = [Mesh::plane().lit(false).into(), Mesh2D::new(Solid::Plane.geometry()).into()];
    let solids = solids.map(|solid: Drawable| Node::with(solid).scale([16.0; 2]));
    drawables
        .into_iter()
        .map(Node::with)
        .chain(solids)
        .map(|node| node.position([16.0; 2]))
        .collect()
}

#[test]
fn a_flash_colours_every_kind_of_drawable_and_keeps_its_outline() {
    for (node, mode) in
        white_nodes().iter().flat_map(|node| Mode::all().map(move |mode| (node, mode)))
    {
        let mut scene = Scene::new([32.0, 32.0]);
        let mut renderer = renderer(mode);
        let id = scene.spawn(node.clone());
        let plain = renderer.capture(&mut scene).unwrap();
        for (flash, expected) in [
            (RED, RED),
            (BLUE.with_alpha(51), Color::rgb(204, 204, 255)),
            (Color::TRANSPARENT, Color::WHITE),
        ] {
            scene.node_mut(id).unwrap().set_flash(flash);
            let picture = renderer.capture(&mut scene).unwrap();
            let context = format!("{mode}, {:?}", node.drawable);
            assert_eq!(at(&picture, 16, 16), expected, "{context}");
            let [before, now] = [&plain, &picture].map(|it| count(it, |c| c == Color::BLACK));
            assert_eq!(before, now, "{context}");
        }
    }
}

#[test]
fn each_node_gives_a_shared_material_its_own_values() {
    let shaded =
        material("fn shade(in: Fragment) -> vec4f { return in.values + vec4f(0, 0, 0, 1); }");
    let sprite = Sprite::new(&texture(16, 16, |_, _| Color::WHITE)).material(&shaded);
    let radial = Fill::Radial { center: Vec2::ZERO, start: 0.0, amount: 0.5 };
    for node in [
        Node::with(sprite.clone()),
        Node::with(sprite.clone().slice([2.0; 4])),
        Node::with(sprite.mode(SpriteMode::Filled(radial))),
        Node::with(Mesh::plane().lit(false).material(&shaded)).scale([16.0; 2]),
        Node::with(Mesh2D::new(Solid::Plane.geometry()).material(&shaded)).scale([16.0; 2]),
    ] {
        for mut renderer in renderers() {
            let mut scene = Scene::new([48.0, 16.0]);
            let ids = [8.0, 24.0, 40.0].map(|x| scene.spawn(node.clone().position([x, 8.0])));
            let draws = renderer.render_offscreen(&mut scene, [48, 16]).unwrap().draw_calls;
            scene.node_mut(ids[1]).unwrap().set_values([1.0, 0.0, 0.2, 0.0]);
            scene.node_mut(ids[2]).unwrap().set_values([0.0, 1.0, 0.0, 0.0]);
            let picture = renderer.capture(&mut scene).unwrap();
            let context = format!("{}, {:?}", renderer.mode(), node.drawable);
            let expected = [Color::BLACK, Color::rgb(255, 0, 51), GREEN];
            assert_eq!([8, 24, 40].map(|x| at(&picture, x, 8)), expected, "{context}");
            assert_eq!(renderer.stats().draw_calls, draws, "{context}");
        }
    }
}

#[test]
fn a_flash_splits_no_draw() {
    let mut scene = Scene::new([24.0, 8.0]);
    for (x, flash) in [(4.0, Color::TRANSPARENT), (12.0, RED), (20.0, Color::TRANSPARENT)] {
        scene.spawn(block(GREEN, [x, 4.0], [8.0; 2]).flash(flash));
    }
    for mut renderer in renderers() {
        let picture = renderer.capture(&mut scene).unwrap();
        assert_eq!([4, 12, 20].map(|x| at(&picture, x, 4)), [GREEN, RED, GREEN]);
        assert_eq!(renderer.stats().draw_calls, 1);
    }
}

#[test]
fn a_flash_that_moves_through_a_crowd_leaves_no_trace_and_uploads_little() {
    for mut renderer in renderers() {
        let mut scene = Scene::new([64.0, 64.0]);
        let place = |index: u32| [index % 64, index / 64].map(|at| at as f32 + 0.5);
        let ids: Vec<_> =
            (0..4096).map(|n| scene.spawn(block(GREEN, place(n), [1.0; 2]))).collect();
        renderer.capture(&mut scene).unwrap();
        let plain = renderer.render_offscreen(&mut scene, [64, 64]).unwrap().upload_bytes;
        for flashed in [&[4000, 3, 7, 2500][..], &[5], &[], &[4095]] {
            flashed.iter().for_each(|n| _ = scene.node_mut(ids[*n]).unwrap().set_flash(RED));
            let picture = renderer.capture(&mut scene).unwrap();
            assert_eq!(count(&picture, |color| color == RED), flashed.len(), "{}", renderer.mode());
            let stats = renderer.render_offscreen(&mut scene, [64, 64]).unwrap();
            assert!(stats.upload_bytes < plain + 4000, "{stats:?}");
            for index in flashed {
                scene.node_mut(ids[*index]).unwrap().set_flash(Color::TRANSPARENT);
            }
        }
    }
}

#[test]
fn a_material_that_is_given_the_texture_being_drawn_is_refused_at_once() {
    let mut scene = Scene::new([8.0, 8.0]);
    let target = Texture2D::render_target(8, 8).unwrap();
    scene.cameras.push(Camera { target: Some(target.clone()), ..Camera::default() });
    let id = scene.spawn(with_extra(&quarters(4)).position([4.0, 4.0]));
    render_all(&mut scene);
    let sprite = scene.node(id).unwrap().get::<Sprite>().unwrap();
    sprite.current_material().unwrap().set_texture("extra", &target).unwrap();
    for _ in 0..2 {
        assert!(matches!(scene.prepare([8, 8]), Err(SceneError::TextureFeedback { .. })));
    }
    scene.node_mut(id).unwrap().set_visible(false);
    render_all(&mut scene);
    scene.node_mut(id).unwrap().set_visible(true);
    assert!(matches!(scene.prepare([8, 8]), Err(SceneError::TextureFeedback { .. })));
}
