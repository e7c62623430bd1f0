use super::*;

#[test]
fn a_cameras_effects_take_in_the_background_and_leave_a_hud_alone() {
    let mut scene = scene();
    scene.background = BLUE;
    scene.spawn(square(RED));
    scene.spawn(block(GREEN, [10.0, 10.0], [8.0, 8.0]).layers(2));
    scene.cameras = vec![
        Camera {
            mask: 1,
            effects: vec![Effect::Invert(1.0), Effect::Blur(2.0)],
            ..Camera::default()
        },
        Camera {
            mask: 2,
            effects: vec![Effect::drop_shadow([8.0, 0.0], 0.0, RED)],
            ..Camera::default()
        },
    ];
    for (size, scale) in [([100, 100], 1), ([300, 300], 3)] {
        let picture = render_all_at(&mut scene, size);
        assert_at(&picture, [0, 100 * scale - 1], Color::rgb(255, 255, 0));
        assert_at(&picture, [50 * scale; 2], Color::rgb(0, 255, 255));
        assert_at(&picture, [10 * scale; 2], GREEN);
        assert_at(&picture, [21 * scale, 10 * scale], RED);
    }
}

fn pixel_art_scene() -> Scene {
    let mut scene = Scene::new([40, 30]);
    scene.camera_mut().pixel_art = true;
    scene.spawn(block(RED, [14.3, 15.0], [12.0, 12.0]).rotation(25.0));
    scene.spawn(Node::with(Shape::circle(5.0).fill(GREEN)).position([30.0, 12.0]));
    scene
}

#[test]
fn pixel_art_keeps_turned_sprites_and_shapes_on_the_grid() {
    let mut scene = pixel_art_scene();
    let small = render_all(&mut scene);
    let large = render_all_at(&mut scene, [160, 120]);
    assert!(count(&small, |color| color == RED) > 100);
    assert_eq!(large, Image::from_fn(160, 120, |x, y| small.pixel(x / 4, y / 4)).unwrap());
}

#[test]
fn pixel_art_scrolls_by_single_pixels_of_the_target() {
    let mut scene = pixel_art_scene();
    scene.background = BLUE;
    let still = render_all_at(&mut scene, [160, 120]);
    for pixels in 1..6 {
        scene.camera_mut().position = Some(vec2(20.0 + pixels as f32 / 4.0, 15.0));
        let expected =
            Image::from_fn(160, 120, |x, y| still.pixel((x + pixels).min(159), y)).unwrap();
        assert_eq!(render_all_at(&mut scene, [160, 120]).pixels_apart(&expected, 1), 0, "{pixels}");
    }
}

#[test]
fn pixel_art_stays_on_the_grid_at_the_design_size() {
    let mut scene = pixel_art_scene();
    let still = render_all(&mut scene);
    scene.camera_mut().position = Some(vec2(20.25, 15.25));
    assert_eq!(render_all(&mut scene).pixels_apart(&still, 1), 0);
}

#[test]
fn a_hud_with_a_picture_of_its_own_still_blends_with_the_world() {
    let mut scene = scene();
    scene.background = BLUE;
    scene.spawn(block(RED, [75.0, 50.0], [50.0, 100.0]));
    let hud = |node: Node| node.layers(2);
    scene.spawn(hud(block(GREEN, [60.0, 80.0], [10.0, 10.0])));
    scene.spawn(hud(
        block(Color::WHITE, [50.0, 80.0], [60.0, 20.0]).composite(Composite::Difference)
    ));
    scene.spawn(hud(Node::new()
        .size([60.0, 20.0])
        .position([50.0, 20.0])
        .effect(Effect::BackdropBlur(4.0))));
    let plain = Camera { mask: 2, ..Camera::default() };
    let pixel_art = Camera { pixel_art: true, ..plain.clone() };
    let with_effect = Camera { effects: vec![Effect::Brightness(1.0)], ..plain };
    for (camera, scale) in [(&pixel_art, 1), (&pixel_art, 3), (&with_effect, 2)] {
        scene.cameras = vec![Camera { mask: 1, ..Camera::default() }, camera.clone()];
        let picture = render_all_at(&mut scene, [100 * scale; 2]);
        assert_at(&picture, [30 * scale, 80 * scale], Color::rgb(255, 255, 0));
        assert_at(&picture, [60 * scale, 80 * scale], Color::rgb(255, 0, 255));
        assert_at(&picture, [70 * scale, 80 * scale], Color::rgb(0, 255, 255));
        assert_at(&picture, [50 * scale, 50 * scale], RED);
        let frosted = at(&picture, 50 * scale, 20 * scale);
        assert!(frosted.r > 100 && frosted.b > 100, "{frosted:?} at {scale}");
    }
}

#[test]
fn a_backdrop_is_read_on_any_kind_of_target() -> Result {
    use wgpu::{TextureFormat as Format, TextureUsages as Usages};
    let mut scene = scene();
    scene.background = GREY;
    scene.spawn(square(RED).composite(Composite::Difference));
    let expected = render_all(&mut scene);
    for format in [Format::Bgra8Unorm, Format::Rgba8UnormSrgb] {
        let texture = device().wgpu().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 100, height: 100, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: Usages::RENDER_ATTACHMENT | Usages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        renderer(Pipeline::ALL[0])
            .render(&mut scene, Target::new(&texture.create_view(&Default::default())).cleared())?;
        assert_eq!(device().read_texture(&texture)?.pixels_apart(&expected, 1), 0, "{format:?}");
    }
    Ok(())
}
