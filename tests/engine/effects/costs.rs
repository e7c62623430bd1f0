use super::*;

/// The stats of a frame at rest, for each tuned pipeline.
fn tuned_frames(scene: &mut Scene) -> Vec<FrameStats> {
    render_all(scene);
    let at_rest = |pipeline: &Pipeline| {
        let mut renderer = renderer(*pipeline);
        (0..3).for_each(|_| _ = passes(&mut renderer, scene));
        renderer.stats().clone()
    };
    Pipeline::ALL.iter().map(at_rest).collect()
}

/// Some overlapping nodes all over the view.
fn scattered(count: u16, node: impl Fn(f32) -> Node) -> Scene {
    let mut scene = Scene::new([320, 180]);
    for index in (0..count).map(f32::from) {
        scene.spawn(node(index).position(vec2(index * 37.0, index * 23.0) % scene.size));
    }
    scene
}

#[test]
fn two_hundred_cards_with_shadows_are_one_draw() {
    let shadow = Effect::drop_shadow([2.0, -2.0], 4.0, BLUE);
    let mut scene = scattered(200, |_| square(RED).size([100.0, 80.0]).effect(shadow.clone()));
    for stats in tuned_frames(&mut scene) {
        assert_eq!((stats.draw_calls, stats.passes.len(), stats.upload_bytes), (1, 0, 0));
    }
}

#[test]
fn sprites_with_colour_effects_or_screen_need_no_picture() {
    let recolored = scattered(1000, |index| {
        square(RED).effects([Effect::Grayscale(0.3), Effect::HueRotate(index)])
    });
    let screened = scattered(1000, |_| square(Color::rgb(9, 20, 5)).composite(Composite::Screen));
    for mut scene in [recolored, screened] {
        render_all(&mut scene);
        for pipeline in Pipeline::ALL {
            let mut renderer = renderer(*pipeline);
            assert_eq!(passes(&mut renderer, &mut scene), [""; 0]);
            assert_eq!(renderer.stats().draw_calls, 1);
        }
    }
}

#[test]
fn pictures_that_do_not_overlap_share_one_backdrop() {
    let mut scene = Scene::new([320, 20]);
    scene.background = GREY;
    for x in 0..10u8 {
        scene.spawn(
            block(RED, [16.0 + 32.0 * f32::from(x), 10.0], [20.0, 20.0])
                .composite(Composite::Difference),
        );
    }
    assert_at(&render_all(&mut scene), [304, 10], Color::rgb(127, 128, 128));
    assert!(tuned_frames(&mut scene).iter().all(|stats| stats.draw_calls == 1));
}

#[test]
fn two_hundred_lights_are_one_draw() {
    let mut scene = scattered(200, |_| Node::with(Light2D::point(20.0).intensity(0.2)));
    scene.spawn(block(GREY, [160.0, 90.0], [320.0, 180.0]));
    for stats in tuned_frames(&mut scene) {
        assert_eq!((stats.draw_calls, stats.passes.len()), (2, 1));
    }
}

#[test]
fn a_wide_blur_writes_no_more_pixels_than_a_narrow_one() {
    let pixels = |deviation| {
        let mut scene = Scene::new([640, 360]);
        scene.spawn(block(RED, [320.0, 180.0], [640.0, 360.0]).effect(Effect::Blur(deviation)));
        let mut renderer = renderer(Pipeline::ALL[0]);
        passes(&mut renderer, &mut scene);
        renderer.stats().passes.iter().map(|pass| pass.pixels()).sum::<u64>()
    };
    assert!(pixels(32.0) <= pixels(4.0) && pixels(1e6) <= pixels(4.0));
}

#[test]
fn each_pipeline_draws_apart_in_its_own_way_and_explains_it() -> Result {
    let mut scene = scene();
    scene.spawn(square(RED).name("card").effect(Effect::Blur(2.0)));
    for mode in Mode::all() {
        let mut renderer = renderer(mode);
        let stats = renderer.render_offscreen(&mut scene, [100, 100])?;
        assert_eq!(
            stats.tally("stages", "post_render").or(stats.tally("commands", "group")),
            Some(1),
            "{mode}"
        );
        let text = twinpipe::explain(&device(), &scene, mode)?.to_string();
        assert!(
            text.contains("card  picture  24×24") && text.contains("card  blur  36×36"),
            "{text}"
        );
    }
    Ok(())
}
