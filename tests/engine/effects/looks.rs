//! What the effects that CSS lacks show, and what all show under transforms. The rest have reference
//! frames among the conformance scenes.

use super::*;

#[test]
fn a_blur_of_any_width_is_a_gaussian() {
    for deviation in [0.8, 3.0, 4.0, 9.0, 32.0, 90.0] {
        let mut scene = Scene::new([400, 16]);
        scene.spawn(
            block(Color::WHITE, [1200.0, 8.0], [2000.0, 2000.0]).effect(Effect::Blur(deviation)),
        );
        let picture = render_all(&mut scene);
        for x in 0..400 {
            let exact = 255.0 * normal_below((x as f32 + 0.5 - 200.0) / deviation);
            let found = f32::from(at(&picture, x, 8).r);
            assert!((found - exact).abs() <= 5.0, "{deviation} at {x}: {found}, not {exact}");
        }
    }
}

#[test]
fn lengths_turn_and_stretch_with_the_node() {
    let shadowed = square(RED).effect(Effect::drop_shadow([15.0, 0.0], 0.0, BLUE));
    let picture = picture_of(shadowed.rotation(90.0).scale([2.0, 1.0]));
    assert_at(&picture, [50, 95], BLUE);
    assert_at(&picture, [70, 50], Color::BLACK);

    // A dot's blur lies along the longer axis, whichever way that points.
    let dot = Node::with(Shape::circle(3.0)).position([50.0, 50.0]).effect(Effect::Blur(3.0));
    let picture = picture_of(dot.rotation(45.0).scale([4.0, 1.0]));
    assert!(at(&picture, 60, 60).r > 30 && at(&picture, 60, 39).r == 0);
}

#[test]
fn a_picture_is_as_sharp_as_what_is_in_it_at_any_size() {
    let label = || Node::with(Label::new("Sharp").font_size(17.0)).position([50.0, 50.0]);
    for size in [[100, 100], [250, 250], [400, 400]] {
        let [plain, cached] = [label(), label().cached(true)].map(|node| {
            let mut scene = scene();
            scene.camera_mut().zoom = 1.5;
            scene.spawn(node);
            render_all_at(&mut scene, size)
        });
        assert!(count(&plain, |color| color.r > 200) > 50);
        assert_eq!(plain.pixels_apart(&cached, 1), 0, "{size:?}");
    }
}

#[test]
fn a_colour_matrix_mixes_channels_and_alpha() {
    let rows = [
        [0.0, 0.0, 0.0, 0.0, 0.0],
        [1.0, 0.0, 0.0, 0.0, 0.0],
        [0.0, 0.0, 0.0, 0.0, 1.0],
        [0.5, 0.0, 0.0, 0.0, 0.0],
    ];
    let picture = picture_of(square(RED).effect(Effect::ColorMatrix(rows)));
    assert_at(&picture, [50, 50], Color::rgb(0, 128, 128));
    assert_at(&picture, [39, 50], Color::BLACK);
}

#[test]
fn an_outline_has_its_width_and_round_corners() {
    for width in [4, 30] {
        let picture = picture_of(square(RED).effect(Effect::outline(width as f32, GREEN)));
        assert_at(&picture, [59, 50], RED);
        assert_at(&picture, [60 + width - 2, 50], GREEN);
        assert_at(&picture, [60 + width + 1, 50], Color::BLACK);
        assert_at(&picture, [59 + width, 59 + width], Color::BLACK);
    }
}

#[test]
fn a_speck_keeps_a_wide_outline_with_a_crisp_edge() {
    let speck = block(RED, [10.0, 50.0], [1.0, 1.0]);
    let picture = picture_of(speck.effect(Effect::outline(60.0, GREEN)));
    assert_at(&picture, [64, 50], GREEN);
    assert_at(&picture, [74, 50], Color::BLACK);
    let edge = (64..74).filter(|x| (1..255).contains(&at(&picture, *x, 50).g));
    assert!(edge.count() <= 2);
}

#[test]
fn a_glow_lies_beneath_and_bloom_spills_only_from_what_is_bright() {
    let glowing = picture_of(square(RED).effect(Effect::glow(4.0, BLUE)));
    assert_at(&glowing, [59, 50], RED);
    assert!(at(&glowing, 60, 50).b > 200 && at(&glowing, 75, 50).b == 0);

    let [bright, dim] =
        [Color::WHITE, GREY].map(|color| picture_of(square(color).effect(Effect::bloom(4.0))));
    assert!(at(&bright, 62, 50).r > 50);
    assert_eq!(dim, picture_of(square(GREY)));
}

#[test]
fn pixelate_averages_cells_that_begin_at_the_node() {
    let stripes = texture(20, 20, |x, _| if x % 10 < 5 { Color::WHITE } else { Color::BLACK });
    let picture =
        picture_of(Node::sprite(&stripes).position([53.0, 50.0]).effect(Effect::Pixelate(10.0)));
    assert_eq!(count(&picture, |color| color.r.abs_diff(128) <= 1), 400);
    assert_at(&picture, [43, 50], GREY);
}

#[test]
fn a_backdrop_is_blurred_wherever_the_node_draws_or_in_its_box() {
    let glass = block(Color::BLACK.with_alpha(3), [50.0, 50.0], [40.0, 40.0]);
    for node in [glass, Node::new().position([50.0, 50.0]).size([40.0, 40.0])] {
        let mut scene = scene();
        scene.spawn(block(Color::WHITE, [75.0, 50.0], [50.0, 100.0]));
        scene.spawn(node.effect(Effect::BackdropBlur(5.0)));
        let picture = render_all(&mut scene);
        let exact = 255.0 * normal_below(-2.5 / 5.0);
        assert!((f32::from(at(&picture, 47, 30).r) - exact).abs() < 5.0);
        assert_at(&picture, [47, 29], Color::BLACK);
        assert_at(&picture, [50, 70], Color::WHITE);
    }
}

#[test]
fn a_shader_reads_the_picture_as_its_texture() -> Result {
    let mirror = "fn shade(in: Fragment) -> vec4f {
        return sample_texture(vec2f(1.0 - in.uv.x, in.uv.y)) * in.values.x * f32(texture_size().x == 20.0);
    }";
    let effect = Effect::shader(&Material::new(&Shader::new(mirror)?));
    let picture = picture_of(
        Node::sprite(&quarters(20)).position([50.0, 50.0]).values([1.0; 4]).effect(effect),
    );
    assert_at(&picture, [40, 59], GREEN);
    assert_at(&picture, [59, 40], BLUE);

    let fill =
        Material::new(&Shader::new("fn shade(in: Fragment) -> vec4f { return vec4f(1.0); }")?);
    for (reach, side) in [(0.0, 20), (5.0, 30)] {
        let picture =
            picture_of(square(RED).effect(Effect::Shader { material: fill.clone(), reach }));
        assert_eq!(count(&picture, |color| color == Color::WHITE), side * side);
    }
    Ok(())
}

#[test]
fn a_picture_fades_as_a_whole_and_is_one_unit_of_the_order() -> Result {
    let mut scene = scene();
    let parent = scene.spawn(Node::new().opacity(0.5));
    let card = scene.add(parent, square(RED).cached(true).global_z(2.0))?;
    scene.add(card, block(BLUE, [0.0, 0.0], [10.0, 10.0]))?;
    scene.spawn(block(Color::BLACK, [50.0, 50.0], [40.0, 40.0]).global_z(1.0));
    let picture = render_all(&mut scene);
    assert_at(&picture, [50, 50], Color::rgb(0, 0, 128));
    assert_at(&picture, [42, 50], Color::rgb(128, 0, 0));
    Ok(())
}

#[test]
fn added_light_stays_added_through_a_picture() {
    let mut scene = scene();
    scene.background = BLUE;
    let spark = Sprite::new(&Texture2D::solid(RED)).blend(Blend::Add);
    scene.spawn(
        Node::with(spark)
            .position([50.0, 50.0])
            .size([40.0, 40.0])
            .effects([Effect::Brightness(0.5), Effect::Blur(1.0)]),
    );
    assert_at(&render_all(&mut scene), [50, 50], Color::rgb(128, 0, 255));
}

#[test]
fn added_light_has_a_halo() {
    let spark = Node::with(Shape::rect([20.0, 20.0]).fill(RED).blend(Blend::Add));
    let picture = picture_of(spark.position([50.0, 50.0]).effect(Effect::glow(4.0, BLUE)));
    assert!(at(&picture, 60, 50).b > 200);
}

#[test]
fn a_grey_multiply_darkens_through_a_picture_as_without_one() {
    let [plain, cached] = [false, true].map(|cached| {
        let mut scene = scene();
        scene.background = Color::rgb(200, 100, 40);
        let group = scene.spawn(Node::new().cached(cached));
        scene.add(group, square(GREEN).opacity(0.5)).unwrap();
        let shade = Shape::rect([30.0, 30.0]).fill(GREY).blend(Blend::Multiply);
        scene.add(group, Node::with(shade).position([65.0, 50.0]).opacity(0.8)).unwrap();
        render_all(&mut scene)
    });
    assert_at(&cached, [70, 50], Color::rgb(120, 60, 24));
    assert_eq!(cached.pixels_apart(&plain, 2), 0);
}

#[test]
fn tiles_out_of_view_cast_their_shadow_into_it() -> Result {
    let mut layer = TileLayer::new(
        TileGrid::new([400, 1], [10.0, 10.0]),
        Tileset::from_texture(&texture(10, 10, |_, _| RED), [10, 10])?,
    )?;
    layer.set_tile([55, 0], 0)?;
    let picture =
        picture_of(Node::with(layer).effect(Effect::drop_shadow([-500.0, 0.0], 0.0, BLUE)));
    assert_at(&picture, [55, 5], BLUE);
    Ok(())
}
