//! What particles look like, and what they cost to draw.

use super::*;

fn scene_of(settings: EmitterSettings, seconds: f32) -> (Scene, NodeId) {
    let mut scene = Scene::new([64.0, 64.0]);
    let id = scene.spawn(Node::with(Emitter::new(settings).unwrap()).position([32.0, 32.0]));
    scene.advance(seconds);
    (scene, id)
}

#[test]
fn size_rotation_and_colour_go_from_start_to_end() {
    let settings = EmitterSettings {
        picture: Some((&quarters(32)).into()),
        end_size: Some(48.0.into()),
        end_rotation: Some(180.0.into()),
        end_color: Some(Varied::new(Vec4::new(1.0, 0.0, 1.0, 0.0), Vec4::ZERO)),
        ..single()
    };
    let (mut scene, id) = scene_of(settings, 2.0);
    let picture = render_all(&mut scene);
    assert_eq!(count(&picture, |color| color != Color::BLACK), 32 * 32);
    assert_at(&picture, [24, 40], Color::rgb(0, 64, 0));
    assert_at(&picture, [24, 24], Color::rgb(128, 0, 0));
    assert_at(&picture, [40, 40], Color::rgb(128, 64, 128));
    let extent = scene.node(id).unwrap().world_bounds();
    assert_near(extent.min, [16.0, 16.0], 1e-3);
    assert_near(extent.max, [48.0, 48.0], 1e-3);
}

#[test]
fn an_aligned_particle_points_where_it_was_launched() {
    let settings = EmitterSettings { aligned: true, angle: 90.0.into(), ..single() };
    assert_near(particles(&after(settings, [1.0]))[0].0.matrix2.x_axis, [0.0, 16.0], 1e-4);
}

#[test]
fn overlapping_particles_blend() {
    for (blend, level) in [(Blend::Alpha, 100), (Blend::Add, 200)] {
        let picture = Some((&Texture2D::solid(Color::rgb(100, 0, 0))).into());
        let (mut scene, _) =
            scene_of(EmitterSettings { blend, picture, burst: 2, ..single() }, 1.0);
        assert_at(&render_all(&mut scene), [32, 32], Color::rgb(level, 0, 0));
    }
}

#[test]
fn with_no_picture_a_particle_is_a_soft_dot() {
    let (mut scene, _) = scene_of(EmitterSettings { start_size: 64.0.into(), ..single() }, 1.0);
    let picture = render_all(&mut scene);
    let levels = Vec::from_iter((32..64).map(|x| at(&picture, x, 32).r));
    assert!(levels[0] > 250 && levels[31] < 3 && levels.is_sorted_by(|a, b| a >= b), "{levels:?}");
}

#[test]
fn a_growing_and_dying_emitter_is_patched_into_one_tuned_draw_with_sprites() {
    for mut renderer in renderers() {
        let settings =
            EmitterSettings { duration: Some(0.6), blend: Blend::Add, ..Default::default() };
        let (mut scene, _) = scene_of(settings, 0.0);
        scene.spawn(block(BLUE, [8.0, 8.0], [8.0, 8.0]));
        renderer.capture(&mut scene).unwrap();
        for _ in 0..9 {
            scene.advance(0.2);
            let picture = renderer.capture(&mut scene).unwrap();
            if renderer.mode().batching == Batching::Tuned {
                let stats = renderer.stats();
                assert!(stats.rebuild.is_none() && stats.draw_calls == 1, "{stats:?}");
            }
            assert_alike(&render_all(&mut scene.clone()), &picture, renderer.mode());
        }
    }
}

#[test]
fn every_particle_takes_a_new_picture_or_blend() {
    let solid = |color| Some((&Texture2D::solid(color)).into());
    for mut renderer in renderers() {
        let settings = EmitterSettings {
            burst: 150,
            capacity: 150,
            picture: solid(RED),
            position_variance: vec2(30.0, 30.0),
            start_size: 3.0.into(),
            ..single()
        };
        let (mut scene, id) = scene_of(settings, 0.1);
        assert!(count(&renderer.capture(&mut scene).unwrap(), |color| color == RED) > 900);
        for (color, blend) in [(GREEN, Blend::Alpha), (BLUE, Blend::Add)] {
            let node = scene.node_mut(id).unwrap();
            let change =
                |own: &mut EmitterSettings| (own.picture, own.blend) = (solid(color), blend);
            node.get_mut::<Emitter>().unwrap().edit(change).unwrap();
            let picture = renderer.capture(&mut scene).unwrap();
            assert!(count(&picture, |found| found == color) > 900);
            assert_alike(&render_all(&mut scene.clone()), &picture, renderer.mode());
        }
    }
}

#[test]
fn a_particle_takes_no_click() {
    let emitter = after(single(), [1.0]);
    assert!(emitter.extent(Rect::default()).contains(Vec2::ZERO));
    assert!(!emitter.covers(Rect::default(), Vec2::ZERO));
}
