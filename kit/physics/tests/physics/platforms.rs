//! Characters among things that move.

use twinpipe_core::Ease;

use crate::stage::*;

fn platform(stage: &mut Stage, at: [f32; 2], one_way: bool) -> NodeId {
    stage.body(at, Body::kinematic(), Collider::rect([80.0, 10.0]).one_way(one_way))
}

#[test]
fn it_rides_a_platform_any_way_with_no_lag() {
    let ways = [[300.0, 0.0], [0.0, 400.0], [0.0, -900.0], [-200.0, 200.0]];
    for (figure, one_way) in figures().into_iter().flat_map(|f| [(f.clone(), false), (f, true)]) {
        for (way, seconds) in ways.into_iter().flat_map(|way| [(way, TICK), (way, 3.0 * TICK)]) {
            let mut stage = Stage::new();
            let lift = platform(&mut stage, [0.0, -5.0], one_way);
            let hero = stage.hero([10.0, 1.0], figure.clone());
            let there = Action::move_by(0.5, way).ease(Ease::SineInOut);
            stage.scene.run(lift, there.then(Action::move_to(0.5, [0.0, -5.0]))).unwrap();
            for _ in 0..70 {
                stage.step(seconds);
                let aboard = stage.at(hero) - stage.at(lift);
                assert!(aboard.distance(vec2(10.0, 5.0)) < 0.01, "{aboard} going {way:?}");
                assert_eq!(stage.state(hero).ground, Some(lift));
            }
        }
    }
}

#[test]
fn it_walks_on_a_moving_platform_at_its_own_speed() {
    let mut stage = Stage::new();
    let lift = platform(&mut stage, [0.0, -5.0], false);
    let hero = stage.hero([-30.0, 1.0], figures()[0].clone());
    stage.set_velocity(lift, [120.0, -60.0]);
    (0..50).for_each(|_| assert!(stage.walk(hero, 60.0).distance(vec2(3.0, -1.0)) < 0.01));
}

#[test]
fn a_rising_platform_picks_it_up_and_a_sinking_one_sets_it_down() {
    for one_way in [false, true] {
        let mut stage = Stage::with_floor();
        let lift = platform(&mut stage, [0.0, -30.0], one_way);
        let hero = stage.hero([0.0, 1.0], figures()[1].clone());
        stage.scene.run(lift, Action::move_by(0.1, [0.0, 125.0])).unwrap();
        stage.run(10);
        assert_near(stage.at(hero).y, 100.0, 0.1);
        stage.scene.run(lift, Action::move_by(0.5, [0.0, -125.0])).unwrap();
        stage.run(40);
        assert_near(stage.at(hero).y, 0.0, 0.1);
    }
}

#[test]
fn a_moving_wall_pushes_it_and_crushes_it_against_another() {
    for figure in figures() {
        let mut stage = Stage::with_floor();
        stage.scenery([218.0, 50.0], Collider::rect([20.0, 100.0]));
        let ram = platform(&mut stage, [-60.0, 12.0], false);
        let hero = stage.hero([0.0, 1.0], figure);
        stage.set_velocity(ram, [300.0, 0.0]);
        stage.run(3);
        for _ in 0..39 {
            stage.run(1);
            assert_near(stage.at(hero).x - stage.at(ram).x, 48.0, 0.01);
            assert!(stage.state(hero).on_ground && !stage.state(hero).is_crushed);
        }
        stage.run(2);
        assert!(stage.state(hero).is_crushed);
        assert_near(stage.at(hero).x, 200.0, 0.1);
    }
}

#[test]
fn a_wall_scrapes_it_off_a_platform() {
    let mut stage = Stage::new();
    stage.scenery([38.0, 20.0], Collider::rect([20.0, 30.0]));
    let lift = platform(&mut stage, [0.0, -5.0], false);
    let hero = stage.hero([0.0, 1.0], figures()[0].clone());
    stage.set_velocity(lift, [60.0, 0.0]);
    stage.run(50);
    assert!(stage.at(hero).distance(vec2(20.0, 0.0)) < 0.1, "{}", stage.at(hero));
    stage.run(40);
    assert!(stage.at(hero).y < -20.0);
}

#[test]
fn it_rides_a_turning_platform() {
    let mut stage = Stage::new();
    let plank = platform(&mut stage, [0.0, 0.0], false);
    let hero = stage.hero([30.0, 6.0], figures()[1].clone());
    stage.scene.run(plank, Action::rotate_by(1.0, 30.0)).unwrap();
    for _ in 0..60 {
        stage.run(1);
        assert!(stage.state(hero).on_ground);
    }
    let aboard = stage.scene.node(plank).unwrap().to_local(stage.at(hero)).unwrap();
    assert_near(aboard.x, 30.0, 1.0);
}
