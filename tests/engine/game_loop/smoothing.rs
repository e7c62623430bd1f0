//! Frames between fixed steps.

use super::*;

/// The middle of what is red in a picture, from the left.
fn red_x(picture: &Image) -> f32 {
    let reds: Vec<u32> = (0..200).filter(|x| at(picture, *x, 50) == RED).collect();
    reds.iter().sum::<u32>() as f32 / reds.len() as f32 + 0.5
}

/// Plays some frames of a quarter of a step, and gives where each shows the square.
fn shown<const N: usize>(game: &mut GameLoop<impl Logic>) -> [f32; N] {
    game.set_device(&device());
    std::array::from_fn(|_| {
        game.step_by(0.025).unwrap();
        red_x(&game.capture().unwrap())
    })
}

fn stepping(
    game: impl FnOnce(Game) -> Game,
    step: impl Fn(&mut Scene, NodeId),
) -> GameLoop<impl Logic> {
    let (scene, square) = arena();
    let update = move |cx: &mut Context| {
        step(&mut cx.scene, square);
        Ok(())
    };
    game(Game::new(scene).fixed_step(0.1)).start(update).unwrap()
}

fn walk(scene: &mut Scene, id: NodeId) {
    scene.node_mut(id).unwrap().translate([16.0, 0.0]);
}

#[test]
fn frames_show_even_motion_in_every_mode_and_the_game_sees_whole_steps() {
    for mode in Mode::all() {
        let mut game = stepping(|game| game.mode(mode), walk);
        assert_eq!(
            shown(&mut game),
            [100.0, 100.0, 100.0, 100.0, 104.0, 108.0, 112.0, 116.0, 120.0]
        );
        assert_eq!(game.cx.scene.nodes().next().unwrap().position().x, 132.0);
    }
    let mut game = stepping(|game| game.smooth_steps(false), walk);
    assert_eq!(shown(&mut game), [100.0, 100.0, 100.0, 116.0, 116.0]);
}

#[test]
fn a_following_camera_is_smoothed_with_its_node_and_pins_stay_true() {
    let mut game = stepping(|game| game, walk);
    let square = game.cx.scene.find("square").unwrap();
    game.cx.scene.camera_mut().follow = Some(Follow::new(square));
    let button =
        game.cx.scene.spawn(block(GREEN, [0.0; 2], [4.0; 2]).pin(Pin::CENTER.offset([0.0, 30.0])));
    assert_eq!(shown(&mut game), [100.0; 9]);
    assert_at(&game.capture().unwrap(), [100, 80], GREEN);
    assert_eq!(game.cx.scene.pick([100.0, 20.0]), Some(button));
}

#[test]
fn a_teleport_a_cut_a_new_parent_and_a_new_node_in_an_old_slot_show_at_once() {
    let jumps: [fn(&mut Scene, NodeId); 4] = [
        |scene, id| _ = scene.node_mut(id).unwrap().teleport([40.0, 50.0]),
        |scene, id| {
            scene.skip_smoothing();
            scene.node_mut(id).unwrap().set_position([40.0, 50.0]);
        },
        |scene, id| {
            let cart = scene.spawn(Node::new().position([40.0, 50.0]));
            scene.reparent(id, cart).unwrap();
            scene.node_mut(id).unwrap().set_position(Vec2::ZERO);
        },
        |scene, id| {
            scene.remove(id).unwrap();
            let new = scene.spawn(block(RED, [0.0; 2], [20.0; 2]));
            scene.node_mut(new).unwrap().set_position([40.0, 50.0]);
        },
    ];
    for jump in jumps {
        assert_eq!(shown(&mut stepping(|game| game, jump)), [100.0, 100.0, 100.0, 40.0, 40.0]);
    }
}

/// Keeps its own positions and smooths them itself, as a game may.
struct OwnSmoothing {
    square: NodeId,
    steps: f32,
}

impl Logic for OwnSmoothing {
    fn update(&mut self, _: &mut Context) -> Result {
        self.steps += 1.0;
        Ok(())
    }

    fn before_draw(&mut self, cx: &mut Context) -> Result {
        let x = 100.0 + 16.0 * (self.steps + cx.step_fraction);
        cx.scene.node_mut(self.square)?.set_position([x, 50.0]);
        Ok(())
    }
}

#[test]
fn what_is_placed_before_drawing_is_not_smoothed_again() {
    let (scene, square) = arena();
    let mut game =
        Game::new(scene).fixed_step(0.1).start(OwnSmoothing { square, steps: 0.0 }).unwrap();
    assert_eq!(shown(&mut game), [104.0, 108.0, 112.0, 116.0, 120.0, 124.0, 128.0, 132.0, 136.0]);
}

#[test]
fn a_turn_goes_the_shorter_way_and_a_mirroring_is_not_squeezed() {
    let (mut scene, square) = arena();
    scene.node_mut(square).unwrap().set_rotation(170.0);
    scene.begin_fixed_step();
    scene.node_mut(square).unwrap().set_rotation(-170.0).set_scale([-3.0, 1.0]);
    let pose = |scene: &Scene| scene.node(square).map(|it| (it.rotation(), it.scale().x)).unwrap();
    scene.show_fixed_step(0.5);
    assert_eq!(pose(&scene), (-180.0, -2.0));
    scene.show_fixed_step(1.0);
    assert_eq!(pose(&scene), (-170.0, -3.0));
}
