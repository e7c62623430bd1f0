use super::*;

const DUSK: Color = Color::rgb(40, 40, 40);

/// A white floor in the dark, with a light at a place.
fn room(light: Light2D, place: [f32; 2]) -> (Scene, NodeId) {
    let mut scene = scene();
    scene.lighting.ambient = DUSK;
    scene.spawn(block(Color::WHITE, [50.0, 50.0], [100.0, 100.0]));
    let light = scene.spawn(Node::with(light).position(place));
    (scene, light)
}

fn brightness(picture: &Image, x: u32, y: u32) -> u8 {
    at(picture, x, y).r - DUSK.r
}

#[test]
fn a_light_fades_by_its_falloff_and_follows_its_node() -> Result {
    let (mut scene, light) = room(Light2D::point(40.0).falloff(2.0), [50.5, 50.5]);
    let picture = render_all(&mut scene);
    assert!(brightness(&picture, 70, 50).abs_diff(64) <= 2);
    assert_at(&picture, [91, 50], DUSK);
    scene.node_mut(light)?.set_scale([2.0, 1.0]).set_opacity(0.5).set_color(RED);
    let picture = render_all(&mut scene);
    assert!(brightness(&picture, 90, 50).abs_diff(32) <= 2 && at(&picture, 90, 50).g == DUSK.g);
    Ok(())
}

#[test]
fn a_cone_points_along_its_nodes_x_axis() -> Result {
    let (mut scene, light) = room(Light2D::cone(45.0, 60.0), [50.0, 50.0]);
    scene.node_mut(light)?.set_rotation(90.0);
    let picture = render_all(&mut scene);
    assert!(brightness(&picture, 50, 70) > 60);
    [[50, 30], [70, 50], [64, 64]].into_iter().for_each(|place| assert_at(&picture, place, DUSK));
    Ok(())
}

#[test]
fn other_layers_added_light_and_flashes_stay_unlit_in_any_order() -> Result {
    let (mut scene, _) = room(Light2D::point(1.0), [0.0, 0.0]);
    let hud = scene.spawn(square(GREEN).layers(2));
    scene.spawn(block(Color::WHITE, [60.0, 50.0], [10.0, 10.0]));
    scene.spawn(block(RED, [10.0, 90.0], [8.0, 8.0]).flash(BLUE));
    scene.spawn(
        Node::with(Sprite::new(&Texture2D::solid(RED)).blend(Blend::Add))
            .size([8.0, 8.0])
            .position([90.0, 90.0]),
    );
    let picture = render_all(&mut scene);
    for (place, color) in
        [([45, 50], GREEN), ([58, 50], DUSK), ([10, 90], BLUE), ([90, 90], Color::rgb(255, 40, 40))]
    {
        assert_at(&picture, place, color);
    }
    for mut renderer in renderers() {
        for (layers, color) in [(2, GREEN), (1, Color::rgb(0, 40, 0))] {
            scene.node_mut(hud)?.set_layers(layers);
            assert_at(&renderer.capture(&mut scene)?, [45, 50], color);
        }
    }
    Ok(())
}

#[test]
fn light_falls_inside_pictures_and_leaves_unlit_ones_kept() -> Result {
    let (mut scene, light) = room(Light2D::point(60.0), [20.0, 50.0]);
    let plain = render_all(&mut scene);
    let floor = scene.nodes().next().unwrap().id();
    scene.node_mut(floor)?.set_cached(true);
    assert_eq!(render_all(&mut scene).pixels_apart(&plain, 1), 0);

    let hud = scene.spawn(square(GREEN).layers(2).effect(Effect::Blur(1.0)));
    let mut renderer = renderer(Pipeline::ALL[0]);
    passes(&mut renderer, &mut scene);
    scene.node_mut(light)?.set_position([80.0, 50.0]);
    assert!(brightness(&renderer.capture(&mut scene)?, 85, 50) > 150);
    assert!(renderer.stats().passes.iter().all(|pass| pass.node != Some(hud)));
    Ok(())
}

#[test]
fn a_shape_is_lit_and_casts_a_shadow_that_softens_with_distance() {
    let shadowed = |source| {
        let (mut scene, _) =
            room(Light2D::point(200.0).falloff(0.0).intensity(0.8).shadows(source), [10.0, 50.0]);
        scene.spawn(Node::with(Shape::rect([6.0, 12.0])).position([36.0, 50.0]).casts_shadow(true));
        render_all(&mut scene)
    };
    let penumbra = |picture: &Image, x| {
        (50..100).filter(|y| (20..180).contains(&brightness(picture, x, *y))).count()
    };
    let [hard, soft] = [0.0, 3.0].map(shadowed);
    for picture in [&hard, &soft] {
        assert!(brightness(picture, 36, 50) > 200 && brightness(picture, 60, 90) > 200);
        assert_at(picture, [70, 50], DUSK);
    }
    assert!(penumbra(&hard, 90) <= 1);
    assert!(penumbra(&soft, 90) > penumbra(&soft, 50) + 4, "{:?}", keep(&soft, "soft"));
}

#[test]
fn a_far_or_huge_light_casts_a_shadow_as_wide_as_it_should() {
    for (distance, radius, side) in
        [(4000.0, 8000.0, 1.0), (4000.0, 8000.0, -1.0), (40.0, 1e6, 1.0)]
    {
        let sun = Light2D::point(radius).falloff(0.0).intensity(0.5).shadows(0.0);
        let (mut scene, _) = room(sun, [50.0 - side * distance, 50.0]);
        scene.spawn(Node::with(Shape::circle(4.0)).position([50.0, 50.0]).casts_shadow(true));
        let picture = render_all(&mut scene);
        let x = (50.0 + side * 40.0) as u32;
        let dark = (0..100).filter(|y| brightness(&picture, x, *y) < 64).count();
        let expected = 8.0 * (distance + 40.0) / distance;
        assert!((dark as f32 - expected).abs() <= 1.0, "{dark} at {distance} of {radius}");
        assert!(brightness(&picture, x, 50) == 0 && brightness(&picture, 100 - x, 50) > 120);
    }
}

#[test]
fn a_light_shines_out_of_its_lamp_but_not_out_of_a_ring() {
    for (shape, gets_out) in
        [(Shape::circle(10.0), true), (Shape::circle(10.0).outline(RED, 1.0), false)]
    {
        let (mut scene, _) = room(Light2D::point(50.0).shadows(0.0), [50.0, 50.0]);
        scene.spawn(Node::with(shape).position([50.0, 50.0]).casts_shadow(true));
        assert_eq!(brightness(&render_all(&mut scene), 70, 50) > 0, gets_out);
    }
}

#[test]
fn tiles_block_light_with_their_collision_shapes_as_they_are_flipped() -> Result {
    // Only the lower half of a tile is solid.
    let shapes = vec![MapObject {
        shape: MapShape::Rect(Rect::new(0.0, 0.0, 20.0, 10.0)),
        ..MapObject::default()
    }];
    let tileset = Tileset::from_texture(&texture(20, 20, |_, _| Color::TRANSPARENT), [20, 20])?;
    let tileset = tileset.with_type(0, TileType { shapes, ..TileType::default() });
    for (flip, dark, lit) in [(TileFlip::empty(), 44, 56), (TileFlip::VERTICAL, 56, 44)] {
        let (mut scene, _) = room(Light2D::point(200.0).shadows(0.0), [5.0, 50.0]);
        let mut layer = TileLayer::new(TileGrid::new([5, 5], [20.0, 20.0]), tileset.clone())?;
        [1, 2]
            .into_iter()
            .try_for_each(|column| layer.set_tile([column, 2], Tile::new(0).flip(flip)))?;
        scene.spawn(Node::with(layer).casts_shadow(true));
        let picture = render_all(&mut scene);
        assert_at(&picture, [80, dark], DUSK);
        // The two tiles are one wall, so the first casts no shadow on the second.
        assert!(brightness(&picture, 80, lit) > 60 && brightness(&picture, 45, dark) > 60);
    }
    Ok(())
}

#[test]
fn a_normal_map_faces_the_light_however_its_sprite_is_turned() {
    let lit = |normal: Color, pose: fn(Node) -> Node, place| {
        let (mut scene, _) =
            room(Light2D::point(200.0).falloff(0.0).intensity(0.5).height(10.0), place);
        let material = Material::normal_mapped(&Texture2D::solid(normal));
        let sprite = Sprite::new(&Texture2D::solid(Color::WHITE)).material(&material);
        scene.spawn(pose(Node::with(sprite).size([20.0, 20.0]).position([50.0, 50.0])));
        brightness(&render_all(&mut scene), 50, 50)
    };
    let [right, left, above] = [[90.0, 50.0], [10.0, 50.0], [50.0, 90.0]];
    let faces_right = Color::rgb(240, 128, 190);
    assert!(lit(Color::rgb(128, 128, 255), |node| node, right).abs_diff(128) <= 3);
    assert!(lit(faces_right, |node| node, right) > 150 && lit(faces_right, |node| node, left) == 0);
    assert!(lit(faces_right, |node| node.scale([-1.0, 1.0]), left) > 150);
    assert!(lit(faces_right, |node| node.rotation(90.0), above) > 150);
    assert!(lit(Color::rgb(128, 240, 190), |node| node, above) > 150);
}
