//! Characters among things that stand still.

use crate::stage::*;

/// A slope up from x = 0, a top from 200 to 300, and a slope down to 500.
fn hill(degrees: f32) -> Collider {
    let height = 200.0 * degrees.to_radians().tan();
    Collider::polygon([[0.0, 0.0], [200.0, height], [300.0, height], [500.0, 0.0]])
}

#[test]
fn it_crosses_a_hill_at_a_steady_speed_and_never_leaves_the_ground() {
    for figure in figures() {
        for (degrees, speed) in [(10.0, 30.0), (30.0, 120.0), (45.0, 120.0), (45.0, 600.0)] {
            let mut stage = Stage::with_floor();
            stage.scenery([0.0, 0.0], hill(degrees));
            let hero = stage.hero([-30.0, 5.0], figure.clone());
            let mut top = 0.0f32;
            while stage.at(hero).x < 530.0 {
                assert_near(stage.walk(hero, speed).x, speed * TICK, 1e-3);
                let state = stage.state(hero);
                assert!(state.on_ground && !state.on_wall, "{state:?} at {}", stage.at(hero));
                top = top.max(stage.at(hero).y);
            }
            assert_near(top, 200.0 * degrees.to_radians().tan(), 0.1);
            assert_near(stage.at(hero).y, 0.0, 0.1);
        }
    }
}

#[test]
fn it_lands_on_a_slope_and_stays_there() {
    for figure in figures() {
        let mut stage = Stage::new();
        let ground = stage.scenery([0.0, 0.0], hill(45.0));
        let hero = stage.hero([100.0, 150.0], figure);
        let landed = stage.at(hero);
        stage.run(300);
        assert_eq!((landed.x, stage.at(hero)), (100.0, landed));
        let state = stage.state(hero);
        assert_eq!((state.ground, state.velocity), (Some(ground), Vec2::ZERO));
        assert!(state.ground_normal.distance(vec2(-1.0, 1.0).normalize()) < 1e-4);
    }
}

#[test]
fn a_steep_slope_is_a_wall_that_it_slides_down() {
    for figure in figures() {
        let mut stage = Stage::with_floor();
        stage.scenery([0.0, 0.0], hill(60.0));
        let hero = stage.hero([60.0, 200.0], figure);
        (0..120).for_each(|_| assert!(stage.walk(hero, 200.0).y <= 0.01));
        for _ in 0..60 {
            assert!(stage.walk(hero, 200.0).length() < 0.01);
            let state = stage.state(hero);
            assert!(state.on_ground && state.on_wall && state.velocity == Vec2::ZERO, "{state:?}");
        }
        assert_near(stage.at(hero).y, 0.0, 0.1);
    }
}

#[test]
fn it_stands_between_two_steep_slopes() {
    for figure in figures() {
        let mut stage = Stage::new();
        stage.scenery([0.0, 0.0], Collider::polyline([[-40.0, 99.0], [0.0, 0.0], [40.0, 99.0]]));
        let hero = stage.hero([5.0, 60.0], figure);
        stage.run(30);
        assert!(stage.state(hero).on_ground, "{:?}", stage.state(hero));
    }
}

#[test]
fn it_takes_low_steps_up_and_down_but_not_high_ones() {
    for (figure, speed) in figures().into_iter().flat_map(|f| [(f.clone(), 20.0), (f, 200.0)]) {
        let mut stage = Stage::with_floor();
        stage.scenery([40.0, 0.0], Collider::rect([40.0, 7.0]));
        stage.scenery([120.0, 0.0], Collider::rect([40.0, 10.0]));
        let hero = stage.hero([0.0, 1.0], figure);
        for _ in 0..400 {
            stage.walk(hero, speed);
            assert!(stage.state(hero).on_ground, "at {} going {speed}", stage.at(hero));
        }
        assert_near(stage.at(hero).x, 92.3, 0.4);
        assert_near(stage.at(hero).y, 0.0, 0.1);
        assert!(stage.state(hero).wall_normal.x < -0.9);
    }
}

#[test]
fn a_jump_is_as_high_at_any_rate_and_along_a_wall() {
    for (figure, rate) in figures().into_iter().zip([30.0, 144.0]) {
        let mut stage = Stage::with_floor();
        for level in 0..10 {
            stage.scenery([16.0, 8.0 + 16.0 * level as f32], Collider::rect([16.0, 16.0]));
        }
        let hero = stage.hero([-1.0, 1.0], figure);
        stage.set_velocity(hero, [0.0, 420.0]);
        let mut top = 0.0f32;
        for _ in 0..rate as usize {
            stage.set_velocity(hero, [100.0, stage.velocity(hero).y]);
            stage.step(1.0 / rate);
            top = top.max(stage.at(hero).y);
        }
        assert_near(top, 90.0, 0.2);
        assert!(stage.state(hero).on_ground && stage.state(hero).on_wall);
    }
}

#[test]
fn a_ceiling_ends_a_jump() {
    let mut stage = Stage::with_floor();
    stage.scenery([0.0, 40.0], Collider::rect([100.0, 10.0]));
    let hero = stage.hero([0.0, 1.0], figures()[0].clone());
    stage.set_velocity(hero, [0.0, 400.0]);
    stage.run(2);
    let state = stage.state(hero);
    assert!(state.on_ceiling && !state.on_ground && state.velocity.y == 0.0, "{state:?}");
    assert_near(stage.at(hero).y, 11.0, 0.1);
}

#[test]
fn it_passes_a_one_way_platform_from_below_and_the_side_and_drops_through_it() {
    for figure in figures() {
        let mut stage = Stage::with_floor();
        let shelf = stage.scenery([60.0, 14.0], Collider::rect([60.0, 8.0]).one_way(true));
        let hero = stage.hero([0.0, 1.0], figure);
        (0..30).for_each(|_| assert!(stage.walk(hero, 120.0).distance(vec2(2.0, 0.0)) < 1e-3));
        assert!(!stage.physics.drop_through(&stage.scene, hero).unwrap());
        stage.set_velocity(hero, [0.0, 300.0]);
        stage.run(60);
        assert_eq!(stage.state(hero).ground, Some(shelf));
        assert_near(stage.at(hero).y, 18.0, 0.1);
        assert!(stage.physics.drop_through(&stage.scene, hero).unwrap());
        stage.run(30);
        assert_near(stage.at(hero).y, 0.0, 0.1);
    }
}

#[test]
fn it_pushes_a_crate_but_not_through_a_wall() {
    for figure in figures() {
        let mut stage = Stage::with_floor();
        stage.scenery([210.0, 50.0], Collider::rect([20.0, 100.0]));
        let pushed = stage.crate_at([30.0, 8.0]);
        let hero = stage.hero([0.0, 1.0], figure);
        (0..60).for_each(|_| _ = stage.walk(hero, 120.0));
        assert!(stage.at(hero).x > 100.0, "{}", stage.at(hero));
        (0..180).for_each(|_| _ = stage.walk(hero, 120.0));
        assert!(stage.at(pushed).distance(vec2(192.0, 8.0)) < 0.5, "{}", stage.at(pushed));
        assert_near(stage.at(hero).x, 176.0, 0.6);
    }
}

#[test]
fn it_stands_on_a_crate() {
    let mut stage = Stage::with_floor();
    let under = stage.crate_at([0.0, 8.0]);
    let hero = stage.hero([0.0, 40.0], figures()[0].clone());
    stage.run(120);
    assert_eq!(stage.state(hero).ground, Some(under));
    assert!(stage.at(hero).distance(vec2(0.0, 16.0)) < 0.3);
}

#[test]
fn it_gets_out_of_the_floor_and_does_not_fall_through_a_line() {
    for figure in figures() {
        let mut stage = Stage::with_floor();
        let sunk = stage.hero([0.0, -9.0], figure.clone());
        assert_near(stage.at(sunk).y, 0.0, 0.1);
        stage.scenery([0.0, 100.0], Collider::polyline([[-50.0, 0.0], [50.0, 0.0]]));
        let fast = stage.hero([0.0, 900.0], figure);
        stage.set_velocity(fast, [0.0, -90_000.0]);
        stage.run(2);
        assert_near(stage.at(fast).y, 100.0, 0.1);
    }
}

#[test]
fn without_gravity_it_slides_along_walls() {
    let mut stage = Stage::with_floor();
    stage.physics.gravity = Vec2::ZERO;
    let hero = stage.hero([0.0, 10.0], figures()[1].clone());
    for _ in 0..60 {
        stage.set_velocity(hero, [60.0, -60.0]);
        stage.run(1);
    }
    assert!(stage.at(hero).distance(vec2(60.0, 0.0)) < 0.1, "{}", stage.at(hero));
    assert!(stage.state(hero).on_wall && !stage.state(hero).on_ground);
}

#[test]
fn it_fits_a_corridor_and_a_shaft_of_its_own_size() {
    for figure in figures() {
        let mut stage = Stage::new();
        stage.scenery([-58.0, -50.0], Collider::rect([100.0, 100.0]));
        stage.scenery([58.0, 0.0], Collider::rect([100.0, 200.0]));
        stage.scenery([-20.0, 34.0], Collider::rect([60.0, 20.0]));
        let hero = stage.hero([-90.0, 1.0], figure);
        (0..120).for_each(|_| _ = stage.walk(hero, 100.0));
        assert!(stage.at(hero).y < -200.0, "{}", stage.at(hero));
    }
}

#[test]
fn it_can_jump_out_of_a_gap_that_is_just_too_narrow() {
    let mut stage = Stage::new();
    for x in [-57.8, 57.8] {
        stage.scenery([x, -50.0], Collider::rect([100.0, 100.0]));
    }
    let hero = stage.hero([3.0, 10.0], figures()[1].clone());
    for speed in [1.0, -1.0, 0.0] {
        (0..30).for_each(|_| _ = stage.walk(hero, speed));
        assert!(stage.state(hero).on_ground);
    }
}
