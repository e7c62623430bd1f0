//! A picture is drawn again when it changes, and only then.

use super::*;

fn card_scene(face: Node) -> (Scene, NodeId, NodeId) {
    let mut scene = scene();
    let card = scene.spawn(square(GREY).effect(Effect::drop_shadow([3.0, -3.0], 2.0, BLUE)));
    let face = scene.add(card, face.size([10.0, 10.0])).unwrap();
    (scene, card, face)
}

#[test]
fn moving_fading_and_recolouring_a_picture_draw_nothing_again() -> Result {
    for mut renderer in renderers() {
        let (mut scene, card, _) = card_scene(Node::with(Label::new("7")));
        assert!(passes(&mut renderer, &mut scene).contains(&"drop_shadow"));
        let shadow = scene.node(card)?.effects()[0].clone();
        for step in 0..30u8 {
            let along = f32::from(step);
            let mut card = scene.node_mut(card)?;
            card.translate([1.7, 0.3])
                .set_opacity(1.0 - along / 40.0)
                .set_effects([shadow.clone(), Effect::Sepia(along / 30.0)]);
            scene.camera_mut().position = Some(vec2(50.0, 50.0 + 0.4 * along));
            // New glyphs go onto the page that the card's label is drawn from.
            scene.spawn(Node::with(Label::new(char::from(b'A' + step))).position([9.0, 90.0]));
            assert_eq!(
                passes(&mut renderer, &mut scene),
                [""; 0],
                "{}, step {step}",
                renderer.mode()
            );
        }
        assert_alike(&render_all(&mut scene.clone()), &renderer.read_offscreen()?, renderer.mode());
    }
    Ok(())
}

#[test]
fn a_picture_follows_what_changes_with_no_edit_to_its_nodes() -> Result {
    let source = |color| {
        format!(
            "struct U {{ gain: f32 }} @group(2) @binding(0) var<uniform> u: U; fn shade(in: Fragment) -> vec4f {{ return vec4f({color} * u.gain, 1.0); }}"
        )
    };
    for mut renderer in renderers() {
        let texture = Texture2D::solid(RED);
        let (mut scene, _, face) = card_scene(Node::sprite(&texture));
        let mut assert_shows = |scene: &mut Scene, color| {
            assert_at(&renderer.capture(scene).unwrap(), [50, 50], color);
        };
        assert_shows(&mut scene, RED);
        texture.replace(Image::from_fn(1, 1, |_, _| GREEN)?)?;
        assert_shows(&mut scene, GREEN);

        let shader = Shader::new(&source("vec3f(1.0, 0.0, 0.0)"))?;
        let material = Material::new(&shader);
        scene.node_mut(face)?.get_mut::<Sprite>()?.set_material(Some(&material));
        assert_shows(&mut scene, Color::BLACK);
        material.set("gain", &[1.0])?;
        assert_shows(&mut scene, RED);
        shader.replace(&source("vec3f(0.0, 0.0, 1.0)"))?;
        assert_shows(&mut scene, BLUE);
    }
    Ok(())
}

#[test]
fn a_picture_of_a_cameras_target_is_never_stale() -> Result {
    for mut renderer in renderers() {
        let target = Texture2D::render_target(4, 4)?;
        let (mut scene, ..) = card_scene(Node::sprite(&target));
        scene.cameras.push(Camera { target: Some(target), mask: 0, ..Camera::default() });
        for color in [RED, GREEN, BLUE] {
            scene.cameras[1].clear = Some(color);
            assert_at(&renderer.capture(&mut scene)?, [50, 50], color);
        }
    }
    Ok(())
}

#[test]
fn an_inner_picture_is_kept_while_the_one_round_it_changes() -> Result {
    for mut renderer in renderers() {
        let (mut scene, card, _) = card_scene(square(RED));
        scene.node_mut(scene.root())?.set_effects([Effect::outline(2.0, GREEN)]);
        passes(&mut renderer, &mut scene);
        scene.node_mut(card)?.translate([2.5, 0.0]);
        let drawn = passes(&mut renderer, &mut scene);
        assert!(drawn.contains(&"outline") && !drawn.contains(&"drop_shadow"), "{drawn:?}");
    }
    Ok(())
}

#[test]
fn pictures_cover_what_they_touch_and_are_freed_when_idle() -> Result {
    let mut renderer = Renderer::new(&Device::headless()?, Pipeline::ALL[0]);
    let mut scene = Scene::new([1024, 1024]);
    let node = scene.spawn(square(RED));
    passes(&mut renderer, &mut scene);
    let plain = renderer.device().texture_bytes();
    scene.node_mut(node)?.set_effects([Effect::Blur(2.0)]);
    passes(&mut renderer, &mut scene);
    assert!(
        renderer
            .stats()
            .passes
            .iter()
            .all(|pass| pass.node == Some(node) && pass.pixels() <= 36 * 36)
    );
    assert!((plain + 1..plain + (1 << 18)).contains(&renderer.device().texture_bytes()));

    scene.node_mut(node)?.set_effects([]);
    (0..125).try_for_each(|_| renderer.render_offscreen(&mut scene, [8, 8]).map(drop))?;
    assert_eq!(renderer.device().texture_bytes(), plain);
    Ok(())
}

#[test]
fn inspecting_a_frame_leaves_no_trace_in_later_ones() -> Result {
    let (mut scene, ..) = card_scene(square(RED));
    let mut renderer = renderer(Pipeline::ALL[0]);
    renderer.inspect.tint_batches = true;
    let tinted = renderer.capture(&mut scene)?;
    renderer.inspect.tint_batches = false;
    let plain = renderer.capture(&mut scene)?;
    assert_ne!(plain, tinted);
    assert_alike(&render_all(&mut scene), &plain, "after tinting");
    Ok(())
}
