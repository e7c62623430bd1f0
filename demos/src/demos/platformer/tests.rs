//! Plays the game to its end with keys, looking ahead as a player would.

use twinpipe::Hit;
use twinpipe::prelude::*;

use super::level::class_of;
use super::{FoxTrot, set_up};

type Play = GameLoop<FoxTrot>;

fn start(save: SavedGame) -> Result<Play> {
    let (game, fox_trot) = set_up(save)?;
    let mut play = game.start(fox_trot)?;
    play.step_for(0.5)?;
    Ok(play)
}

fn place(play: &Play) -> Vec2 {
    play.cx.scene.node(play.logic.level.fox).unwrap().position()
}

/// Runs right, jumps at what is in the way, and waits at a gap until there is something to land on.
fn steer(play: &mut Play) -> Result {
    let (at, fox) = (place(play), play.logic.level.fox);
    let Context { scene, physics, .. } = &mut play.cx;
    let state = physics.character(scene, fox)?;
    let mut has_ground = |ahead: f32, above: f32, below: f32| -> Result<bool> {
        let [from, to] = [above, -below].map(|y| at + vec2(ahead, y));
        let hit = physics.cast_ray(scene, from, to, QueryFilter::default().except(fox))?;
        let is_missed = |hit: &Hit| {
            let is_lift = class_of(scene.node(hit.node).unwrap()) == "lift";
            hit.distance == 0.0 || is_lift && (hit.point.y - at.y).abs() > 2.0
        };
        Ok(hit.is_some_and(|hit| !is_missed(&hit)))
    };
    let is_at_edge = !has_ground(9.0, 14.0, 400.0)? && !state.on_wall;
    let can_land = has_ground(60.0, 20.0, 40.0)? && has_ground(72.0, 20.0, 40.0)?;
    let mut ahead = scene.nodes_in_rect(Rect::new(at.x, at.y - 10.0, 22.0, 20.0), 1);
    let is_in_danger =
        ahead.any(|id| matches!(class_of(scene.node(id).unwrap()), "beetle" | "spikes"));
    let waits = state.on_ground && is_at_edge && !can_land;
    let jumps = state.on_ground && (is_at_edge && can_land || is_in_danger || state.on_wall);
    let holds = !state.on_ground && state.velocity.y > 0.0;
    for (key, is_down) in [(Key::Right, !waits), (Key::Space, jumps || holds)] {
        if is_down {
            play.press(key)
        } else {
            play.release(key)
        };
    }
    Ok(())
}

/// Plays until the fox reaches a flag, which it must do without a fall.
fn run_to_the_flag(play: &mut Play) -> Result {
    for _ in 0..60 * 60 {
        if !play.logic.is_afoot(&play.cx.scene) {
            break;
        }
        steer(play)?;
        play.step()?;
    }
    let flag = play.cx.scene.nodes().find(|node| class_of(*node) == "flag").unwrap();
    assert!((flag.world_position().x - place(play).x).abs() < 20.0, "it ended at {}", place(play));
    play.release(Key::Right).release(Key::Space);
    Ok(())
}

#[test]
fn both_levels_are_played_to_the_end_and_the_second_is_there_after_a_restart() -> Result {
    let folder = tempfile::tempdir()?;
    let save = || SavedGame::open_file(folder.path().join("saved.json"));
    let mut play = start(save()?)?;
    play.tap(Key::Enter).step()?;
    run_to_the_flag(&mut play)?;
    let coins = play.logic.level.coins;
    assert!(coins >= 8, "{coins}");
    assert!(play.step_until(2.0, |play| play.cx.is_changing_scene())?);
    play.step_for(0.4)?;
    assert_eq!(play.capture()?.pixel(640, 360), Color::BLACK, "the middle of the fade");

    let mut play = start(save()?)?;
    assert_eq!(play.logic.progress, (1, coins));
    play.click_node(play.cx.scene.find("Continue").unwrap()).step()?;
    run_to_the_flag(&mut play)?;
    assert!(play.step_until(2.0, |play| play.logic.menu.is_some())?);
    assert_eq!(save()?.get("best")?, Some(coins + play.logic.level.coins));
    play.step_for(0.3)?;
    play.tap(Key::Enter).step_for(1.0)?;
    assert_eq!((play.logic.progress, play.logic.level.coins), ((0, 0), 0));
    Ok(())
}

#[test]
fn the_pause_menu_stops_the_fox_in_the_air_and_the_beetles_but_not_the_music() -> Result {
    let mut play = start(SavedGame::in_memory())?;
    play.cx.audio.record();
    play.tap(Key::Enter).step_for(0.2)?;
    play.press(Key::Space).step_for(0.15)?;
    play.tap(Key::Escape).step_for(0.1)?;
    let places = |play: &Play| -> Vec<Vec2> {
        let things = play.cx.scene.nodes().filter(|node| !class_of(*node).is_empty());
        things.map(NodeRef::position).chain([place(play)]).collect()
    };
    let before = places(&play);
    play.cx.audio.take_samples();
    play.step_for(1.0)?;
    assert_eq!(places(&play), before);
    assert!(play.cx.audio.take_samples().iter().any(|[left, _]| *left > 0.1));

    let height = place(&play).y;
    play.tap(Key::Escape).step_for(1.0)?;
    assert!(play.logic.menu.is_none() && place(&play).y < height - 20.0);
    Ok(())
}

#[test]
fn a_fox_that_never_jumps_loses_and_begins_again() -> Result {
    let mut play = start(SavedGame::in_memory())?;
    let first = place(&play);
    play.tap(Key::Enter).step()?;
    assert!(play.press(Key::Right).step_until(9.0, |play| play.cx.is_changing_scene())?);
    assert_eq!((place(&play), play.logic.progress), (first, (0, 0)));
    Ok(())
}
