//! Plays the game as a player does: it looks, and presses keys.

use std::collections::{HashSet, VecDeque};

use twinpipe::prelude::*;

use super::Lamplighter;
use super::hero::{FLARE_RADIUS, MAX_HEARTS};
use super::night::{Night, Outcome};

type Play = GameLoop<Lamplighter>;

fn start(mode: Mode) -> Result<Play> {
    let (game, lamplighter) = Lamplighter::new()?;
    game.mode(mode).window_size([640.0, 360.0]).start(lamplighter)
}

fn any_mode() -> Mode {
    Mode::all().next().unwrap()
}

/// The next cell on the shortest way to a dark beacon, found by spreading out from those.
fn next_cell(night: &Night) -> IVec2 {
    let grid = night.island.grid;
    let here = grid.cell_at(night.hero.position);
    let dark = night.beacons.iter().filter(|beacon| !beacon.is_lit());
    let mut frontier: VecDeque<_> = dark.map(|beacon| grid.cell_at(beacon.position)).collect();
    let mut seen = HashSet::new();
    loop {
        let cell = frontier.pop_front().expect("every beacon can be reached");
        for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step) {
            if next == here {
                return cell;
            }
            if night.island.is_open(next) && seen.insert(next) {
                frontier.push_back(next);
            }
        }
    }
}

fn press_keys(play: &mut Play) {
    let night = &play.logic.night;
    let way = night.island.grid.cell_center(next_cell(night)) - night.hero.position;
    let is_threatened =
        night.monsters.positions().any(|at| at.distance(night.hero.position) < 0.7 * FLARE_RADIUS);
    for (key, need) in
        [(Key::Right, way.x), (Key::Left, -way.x), (Key::Up, way.y), (Key::Down, -way.y)]
    {
        if need > 3.0 {
            play.press(key)
        } else {
            play.release(key)
        };
    }
    if is_threatened {
        play.tap(Key::Space);
    }
}

/// Plays the night out, and returns a picture of every ten seconds.
fn play_well(play: &mut Play) -> Result<Vec<Image>> {
    let mut pictures = Vec::new();
    while play.logic.night.outcome().is_none() {
        assert!(play.cx.time < 120.0, "stuck at {}", play.logic.night.hero.position);
        press_keys(play);
        // Runs of drawn frames try the tuned pipelines' patches as well as their rebuilds.
        play.set_drawing(play.cx.frame % 600 > 590).step()?;
        if play.cx.frame.is_multiple_of(600) {
            pictures.push(play.capture()?);
        }
    }
    Ok(pictures)
}

fn await_menu(play: &mut Play) -> Result {
    assert!(play.set_drawing(false).step_until(3.0, |play| play.logic.menu.is_some())?);
    play.step_for(0.5)
}

#[test]
fn a_good_player_wins_and_sees_the_same_every_way() -> Result {
    let mut first: Option<Vec<Image>> = None;
    for mode in Mode::all() {
        let mut play = start(mode)?;
        let mut pictures = play_well(&mut play)?;
        let night = &play.logic.night;
        assert_eq!((night.outcome(), night.lit()), (Some(Outcome::Won), 5), "{mode}");
        assert!(night.monsters.banished > 10 && night.seconds > 20.0);

        await_menu(&mut play)?;
        pictures.push(play.capture()?);
        let expected = first.get_or_insert_with(|| pictures.clone());
        assert_eq!(expected.len(), pictures.len());
        for (index, (expected, picture)) in expected.iter().zip(&pictures).enumerate() {
            let apart = expected.pixels_apart(picture, 4);
            assert!(apart <= 30, "{mode}, picture {index}: {apart} pixels differ");
        }

        play.tap(Key::Enter).step()?;
        assert_eq!((play.logic.night.level, play.logic.night.lit()), (1, 0));
        assert!(play.cx.scene.take_action_error().is_none());
    }
    Ok(())
}

#[test]
fn a_player_who_stops_after_the_first_move_loses_and_can_play_again() -> Result {
    let mut play = start(any_mode())?;
    play.set_drawing(false).step_for(30.0)?;
    assert_eq!(play.logic.night.hero.hearts, MAX_HEARTS);
    play.tap(Key::Space);
    assert!(play.step_until(60.0, |play| play.logic.night.outcome().is_some())?);
    assert_eq!(play.logic.night.outcome(), Some(Outcome::Lost));

    await_menu(&mut play)?;
    play.tap(Key::Enter).step()?;
    let night = &play.logic.night;
    assert_eq!((night.level, night.outcome(), night.hero.hearts), (0, None, MAX_HEARTS));
    Ok(())
}

#[test]
fn the_menu_pauses_and_follows_the_keys() -> Result {
    let mut play = start(any_mode())?;
    play.tap(Key::Space).step()?;
    let seconds = play.logic.night.seconds;
    play.tap(Key::Tab).step_for(20.0)?;
    assert_eq!(play.logic.night.seconds, seconds);
    play.tap(Key::Enter).step_for(1.0)?;
    assert!(play.logic.menu.is_none() && play.logic.night.seconds > 0.9);

    for key in [Key::Tab].into_iter().chain([Key::Down; 12]).chain([Key::Up, Key::Enter]) {
        play.tap(key).step()?;
    }
    assert_eq!(play.logic.night.level, 6);
    Ok(())
}

#[test]
fn a_row_can_be_clicked_only_once_the_wheel_shows_it() -> Result {
    let mut play = start(any_mode())?;
    play.tap(Key::Tab).step_for(0.5)?;
    let list = play.logic.menu.as_ref().unwrap().list;
    let row = |play: &Play| twinpipe::Ui::row(&play.cx.scene, list, 6);

    assert_eq!(row(&play), None);
    play.point_at_node(list).send(InputEvent::Wheel(vec2(0.0, -1.0))).step()?;
    let row = row(&play).unwrap();
    play.click_node(row).step()?;
    assert_eq!((play.logic.menu.is_none(), play.logic.night.level), (true, 5));
    Ok(())
}

#[test]
fn the_hero_follows_a_finger_and_a_second_one_flares() -> Result {
    let touch = |id, x| InputEvent::Touch {
        id,
        phase: twinpipe::TouchPhase::Began,
        position: vec2(x, 180.0),
    };
    let mut play = start(any_mode())?;
    let before = play.logic.night.hero.position;
    play.send(touch(1, 620.0)).step_for(0.3)?;
    assert!(play.logic.night.hero.position.x > before.x + 10.0);
    assert_eq!(play.logic.night.hero.charge, 1.0);
    play.send(touch(2, 20.0)).step()?;
    assert_eq!(play.logic.night.hero.charge, 0.0);
    Ok(())
}
