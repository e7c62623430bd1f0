//! Plays the game to both of its ends.

use twinpipe::prelude::*;

use super::field::MONSTER;
use super::{HEARTS, LastLantern};

type Play = GameLoop<LastLantern>;

/// Half the usual frames keep the tests short.
const FRAME: f32 = 1.0 / 30.0;

fn start() -> Result<Play> {
    let (game, lantern) = LastLantern::new()?;
    let mut play = game.window_size([426, 240]).start(lantern)?;
    play.step_for(0.3)?;
    play.tap(Key::Enter).step()?;
    Ok(play)
}

/// Backs away from what is near, and flares when that gets close.
fn steer(play: &mut Play) -> Result {
    let scene = &play.cx.scene;
    let place = scene.node(play.logic.night.hero)?.position();
    let away = |id| place - scene.node(id).unwrap().position();
    let near: Vec<Vec2> = scene.nodes_in_circle(place, 36.0, MONSTER).map(away).collect();
    let way: Vec2 = near.iter().map(|away| *away / away.length_squared().max(1.0)).sum();
    play.point_at_world(place + way.normalize_or_zero() * 20.0).press(MouseButton::Left);
    if near.len() > 3 {
        play.press(Key::Space)
    } else {
        play.release(Key::Space)
    };
    Ok(())
}

fn choose(play: &mut Play, name: &str) -> Result {
    play.release(MouseButton::Left).release(Key::Space).step_for(0.3)?;
    play.click_node(play.cx.scene.find(name).ok_or(format!("the menu has no `{name}`"))?).step()
}

#[test]
fn a_hero_who_keeps_clear_banishes_all_5000_in_at_most_20_draws() -> Result {
    let mut play = start()?;
    assert_eq!(play.cx.scene.nodes_in_rect(Rect::EVERYTHING, MONSTER).count(), 5000);
    let mut modes = Pipeline::ALL.iter().cycle();
    for frame in 0..180 * 30 {
        let night = &play.logic.night;
        if play.logic.menu.is_some() {
            assert!(night.hearts > 0, "lost with {} left", night.swarm.len());
            match (night.swarm.len(), night.hearts, night.gifts % 2) {
                (0, ..) => break,
                (_, ..=2, _) => choose(&mut play, "All hearts")?,
                (.., 0) => choose(&mut play, "More wisps")?,
                _ => choose(&mut play, "More bolts")?,
            }
        }
        steer(&mut play)?;
        play.step_by(FRAME)?;
        if frame % 150 == 0 {
            play.cx.mode = (*modes.next().unwrap()).into();
            play.capture()?;
            assert!((1..=20).contains(&play.cx.stats.draw_calls), "{}", play.cx.stats.draw_calls);
        }
    }
    assert_eq!(play.logic.night.swarm.len(), 0);
    assert!(play.cx.scene.node_count() < 2200, "bolts, numbers and monsters have all gone");
    choose(&mut play, "Play again")?;
    assert_eq!((play.logic.night.swarm.len(), play.logic.night.hearts), (5000, HEARTS));
    Ok(())
}

#[test]
fn one_who_stands_still_is_snuffed_out() -> Result {
    let mut play = start()?;
    for _ in 0..60 * 30 {
        if play.logic.night.hearts == 0 {
            break;
        } else if play.logic.menu.is_some() {
            choose(&mut play, "More bolts")?;
        }
        play.step_by(FRAME)?;
    }
    assert!(play.logic.night.hearts == 0 && play.cx.scene.paused);
    Ok(())
}
