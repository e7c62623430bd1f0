//! Where particles go.

use super::*;

fn place_after(motion: impl Into<ParticleMotion>, seconds: f32) -> Vec2 {
    positions(&after(EmitterSettings { motion: motion.into(), ..single() }, [seconds]))[0]
}

#[test]
fn gravity_gives_a_parabola() {
    assert_near(place_after(launched(30.0, [0.0, -10.0]), 2.0), [60.0, -20.0], 1e-4);
}

#[test]
fn radial_acceleration_pushes_out_and_tangential_turns_left() {
    let radial = GravityMotion { radial_acceleration: 10.0.into(), ..launched(30.0, [0.0; 2]) };
    // Strokes lag the exact 80 by half a beat's worth of the speed gained.
    assert_near(place_after(radial, 2.0), [80.0 - 20.0 / 128.0, 0.0], 1e-3);
    let tangential =
        GravityMotion { tangential_acceleration: 2.0.into(), ..launched(300.0, [0.0; 2]) };
    assert_near(place_after(tangential, 1.0), [300.0, 1.0 - 2.0 / 128.0], 1e-2);
}

#[test]
fn radius_motion_spirals() {
    let circle = RadiusMotion {
        start_radius: 100.0.into(),
        end_radius: None,
        degrees_per_second: 90.0.into(),
    };
    assert_near(place_after(circle, 1.0), [0.0, 100.0], 1e-3);
    let spiral = RadiusMotion { end_radius: Some(20.0.into()), ..circle };
    assert_near(place_after(spiral, 2.0), [-60.0, 0.0], 1e-3);
}

#[test]
fn variances_fill_their_ranges_evenly_and_independently() {
    let position_variance = vec2(40.0, 10.0);
    let settings = EmitterSettings { capacity: 4000, burst: 4000, position_variance, ..single() };
    let places = positions(&after(settings, [1.0]));
    let around = Rect::around(places.iter().copied());
    assert_near(around.min, [-40.0, -10.0], 0.2);
    assert_near(around.max, [40.0, 10.0], 0.2);
    for corner in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(Vec2::from) {
        let count = places.iter().filter(|place| place.signum() == corner).count();
        assert!((900..1100).contains(&count), "{count} towards {corner}");
    }
}

#[test]
fn a_change_of_gravity_bends_paths_without_a_jump() {
    let settings = EmitterSettings { motion: launched(30.0, [0.0, -10.0]).into(), ..single() };
    let mut emitter = after(settings, [2.0]);
    emitter.edit(|settings| settings.motion = launched(0.0, [4.0, 0.0]).into()).unwrap();
    assert_near(positions(&emitter)[0], [60.0, -20.0], 1e-3);
    emitter.prewarm(1.0);
    assert_near(positions(&emitter)[0], [92.0, -40.0], 1e-3);
}

#[test]
fn particles_stay_in_the_world_or_move_with_their_node() {
    for (space, expected) in [(ParticleSpace::World, [30, 10]), (ParticleSpace::Local, [50, 50])] {
        let picture = Some((&Texture2D::solid(RED)).into());
        let motion = launched(10.0, [0.0; 2]).into();
        let settings =
            EmitterSettings { space, picture, motion, start_size: 4.0.into(), ..single() };
        let mut scene = Scene::new([64.0, 64.0]);
        let id = scene.spawn(Node::with(Emitter::new(settings).unwrap()).position([10.0, 10.0]));
        scene.advance(1.0);
        scene
            .node_mut(id)
            .unwrap()
            .set_position([50.0, 10.0])
            .set_rotation(90.0)
            .set_scale([2.0, 2.0]);
        scene.advance(1.0);
        let picture = render_all(&mut scene);
        assert_at(&picture, expected, RED);
        let side = if space == ParticleSpace::World { 4 } else { 8 };
        assert_eq!(count(&picture, |color| color == RED), side * side);
    }
}

#[test]
fn births_are_spread_along_the_path_of_a_step() {
    let mut emitter = after(EmitterSettings { rate: 4.0, burst: 0, ..single() }, [0.0]);
    emitter.advance(1.0, &Mat4::from_translation(vec3(80.0, 0.0, 0.0)));
    assert_eq!(positions(&emitter), [-70.0, -50.0, -30.0, -10.0].map(|x| vec2(x, 0.0)));
}

#[test]
fn prewarmed_particles_begin_at_the_node_and_outlast_a_flattened_one() {
    let settings =
        EmitterSettings { prewarm: 1.0, motion: launched(10.0, [0.0; 2]).into(), ..single() };
    let mut emitter = Emitter::new(settings).unwrap();
    let world = Mat4::from_translation(vec3(500.0, 70.0, 0.0));
    for world in [world, Mat4::ZERO, Mat4::NAN, world] {
        emitter.advance(0.0, &world);
        assert_eq!(positions(&emitter), [vec2(10.0, 0.0)]);
    }
}

#[test]
fn a_particle_keeps_the_axes_of_its_birth_for_all_its_life() {
    let mut emitter =
        Emitter::new(EmitterSettings { motion: launched(10.0, [0.0; 2]).into(), ..single() })
            .unwrap();
    emitter.advance(0.5, &Mat4::IDENTITY);
    let turned = Mat4::from_rotation_z(std::f32::consts::FRAC_PI_2);
    for distance in [10.0, 15.0, 20.0, 25.0, 30.0, 35.0] {
        emitter.advance(0.5, &turned);
        assert_near(positions(&emitter)[0], [0.0, -distance], 1e-3);
    }
    emitter.advance(10.0, &turned);
    emitter.burst(1);
    emitter.advance(1.0, &turned);
    assert_near(positions(&emitter)[0], [10.0, 0.0], 1e-3);
}
