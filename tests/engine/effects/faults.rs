use twinpipe::limits::{MAX_EFFECTS, MAX_PICTURE_DEPTH};

use super::*;

fn refusal(scene: &mut Scene) -> String {
    let messages: Vec<_> = renderers()
        .iter_mut()
        .map(|renderer| renderer.capture(scene).unwrap_err().to_string())
        .collect();
    assert!(messages.iter().all(|message| *message == messages[0]), "{messages:?}");
    messages[0].clone()
}

#[test]
fn a_bad_number_is_refused_by_name_until_it_is_mended() -> Result {
    let bad = [
        (vec![Effect::Blur(f32::NAN)], "`blur` has NaN"),
        (vec![Effect::outline(-1.0, RED)], "`outline` has -1"),
        (vec![Effect::drop_shadow([f32::INFINITY, 0.0], 1.0, RED)], "`drop_shadow` has inf"),
        (vec![Effect::Sepia(1.0); MAX_EFFECTS + 1], "past the limit of 32"),
    ];
    for (effects, expected) in bad {
        let mut scene = scene();
        let node = scene.spawn(square(RED).name("card").effects(effects.clone()));
        let message = refusal(&mut scene);
        assert!(message.contains("`card`") && message.contains(expected), "{message}");
        scene.node_mut(node)?.set_effects([]);
        assert_at(&render_all(&mut scene), [50, 50], RED);
        scene.camera_mut().effects = effects;
        assert!(refusal(&mut scene).contains(expected));
    }
    let mut scene = scene();
    scene.spawn(Node::with(Light2D::point(f32::NAN)));
    assert!(refusal(&mut scene).contains("`radius` is NaN"));
    Ok(())
}

#[test]
fn nesting_has_a_limit() -> Result {
    let mut scene = scene();
    let mut inner = scene.spawn(square(RED).cached(true));
    for _ in 1..MAX_PICTURE_DEPTH {
        inner =
            scene.add(inner, block(GREEN, [0.0, 0.0], [8.0, 8.0]).composite(Composite::Lighten))?;
    }
    assert_at(&render_all(&mut scene), [50, 50], Color::rgb(255, 255, 0));
    scene.add(inner, Node::new().cached(true))?;
    assert!(refusal(&mut scene).contains("limit of 32 nested"));
    Ok(())
}

#[test]
fn huge_effects_and_wild_transforms_have_a_bounded_cost() {
    const HUGE: f32 = 1e6;
    let effects = [
        Effect::Blur(HUGE),
        Effect::drop_shadow([HUGE, -HUGE], HUGE, BLUE),
        Effect::outline(HUGE, BLUE),
        Effect::bloom(HUGE),
        Effect::Pixelate(HUGE),
        Effect::BackdropBlur(HUGE),
        Effect::Blur(2.0),
    ];
    for scale in [[1.0, 1.0], [1e9, 1e9], [1e5, 1e-5], [0.0, 1.0], [f32::NAN, 1.0]] {
        for effect in &effects {
            let mut scene = scene();
            scene.spawn(square(RED).effect(effect.clone()).scale(scale).rotation(30.0));
            let mut renderer = renderer(Pipeline::ALL[0]);
            passes(&mut renderer, &mut scene);
            let pixels: u64 = renderer.stats().passes.iter().map(|pass| pass.pixels()).sum();
            assert!(pixels < 6_000_000, "{effect:?} at {scale:?}: {pixels} pixels");
        }
    }
}
