//! Changes of scene.

use super::*;

fn filled(color: Color) -> Scene {
    let mut scene = Scene::new([200, 100]);
    scene.spawn(block(color, [100.0, 50.0], [200.0, 100.0]));
    scene
}

/// A game that is going from a red scene to a green one.
fn changing(mode: Mode, transition: Transition) -> GameLoop<impl Logic> {
    let mut game = Game::new(filled(RED)).mode(mode).start(idle).unwrap();
    game.set_device(&device()).set_drawing(true).step().unwrap();
    game.cx.change_scene(filled(GREEN), transition);
    game
}

fn picture_after(game: &mut GameLoop<impl Logic>, seconds: f32) -> Image {
    game.step_by(seconds).unwrap();
    game.capture().unwrap()
}

#[test]
fn a_fade_goes_through_its_colour_and_the_new_scene_waits_until_it_shows() {
    for mode in Mode::all() {
        let mut game = changing(mode, Transition::fade_through(0.25, BLUE));
        let colors = [Color::rgb(128, 0, 128), BLUE, Color::rgb(0, 128, 128), GREEN, GREEN];
        for (color, time) in colors.into_iter().zip([0.0, 0.0, 0.0625, 0.125, 0.1875]) {
            assert!(game.cx.is_changing_scene());
            assert_at(&picture_after(&mut game, 0.0625), [100, 50], color);
            assert!((game.cx.time - 1.0 / 60.0 - time).abs() < 1e-6);
        }
        assert!(!game.cx.is_changing_scene());
    }
}

#[test]
fn a_slide_a_cross_fade_and_a_shader_show_both_scenes() {
    let wipe = "fn shade(in: Fragment) -> vec4<f32> {
        return sample_texture(in.uv) * step(in.values.x, in.uv.x);
    }";
    let wipe = Material::new(&Shader::new(wipe).unwrap());
    let mixed = Color::rgb(191, 64, 0);
    for mode in Mode::all() {
        for (transition, colors) in [
            (Transition::slide(0.25, [-1.0, 0.0]).ease(Ease::Linear), [RED, RED, GREEN]),
            (Transition::cross_fade(0.25), [mixed; 3]),
            (Transition::shader(0.25, &wipe), [GREEN, RED, RED]),
        ] {
            let picture = picture_after(&mut changing(mode, transition), 0.0625);
            [48, 148, 152]
                .into_iter()
                .zip(colors)
                .for_each(|(x, it)| assert_at(&picture, [x, 50], it));
        }
    }
}

#[test]
fn a_transition_survives_a_resize_and_a_second_change() {
    let mut game = changing(Mode::all().next().unwrap(), Transition::fade(1.0));
    game.step_by(0.1).unwrap();
    game.resize([100, 50]).cx.change_scene(filled(BLUE), Transition::fade(1.0));
    assert_at(&picture_after(&mut game, 0.1), [50, 25], Color::rgb(153, 0, 0));
    game.set_drawing(false).step_for(1.0).unwrap();
    assert_at(&game.capture().unwrap(), [50, 25], BLUE);

    game.cx.change_scene(filled(GREEN), Transition::fade(f32::NAN));
    assert_at(&game.capture().unwrap(), [50, 25], GREEN);
}
