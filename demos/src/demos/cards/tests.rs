//! Plays the game to its end with a mouse, with keys alone, and with a finger.

use twinpipe::prelude::*;
use twinpipe::{TouchPhase, Ui};

use super::Totems;
use super::rules::{Board, Side, TOTEMS};
use super::table::Table;

type Play = GameLoop<Totems>;

fn start(mode: Mode, size: [u32; 2]) -> Result<Play> {
    let (game, totems) = Totems::new()?;
    let mut play = game.mode(mode).window_size(size).start(totems)?;
    play.step_for(1.0)?;
    Ok(play)
}

fn any_mode() -> Mode {
    Mode::all().next().unwrap()
}

fn table(play: &Play) -> &Table {
    play.logic.table.as_ref().unwrap()
}

/// The node of this name that shows and can be used, of those that were added last.
fn named(play: &Play, name: &str) -> NodeId {
    let is_it = |node: &NodeRef| node.name() == name && node.lineage().all(NodeRef::visible);
    play.cx.scene.nodes().filter(is_it).last().unwrap().id()
}

fn click(play: &mut Play, name: &str) -> Result {
    play.click_node(named(play, name)).step_for(0.4)
}

fn keys(play: &mut Play, keys: &[Key]) -> Result {
    keys.iter().try_for_each(|key| play.tap(*key).step_for(0.1))
}

/// `TWINPIPE_PICTURES` names a folder to keep them in.
fn picture(play: &mut Play, name: &str) -> Result<Image> {
    let picture = play.capture()?;
    if let Some(folder) = std::env::var_os("TWINPIPE_PICTURES") {
        let [width, _] = picture.size();
        let path = std::path::Path::new(&folder).join(format!("cards-{width}-{name}.png"));
        write_atomically(path, picture.encode_png()?)?;
    }
    Ok(picture)
}

/// Has `make_move` put a card on a cell in each of the player's turns.
fn play_out(
    play: &mut Play,
    mut make_move: impl FnMut(&mut Play, NodeId, NodeId) -> Result,
) -> Result {
    let is_over = |play: &Play| play.logic.result.0.is_open(&play.cx.scene);
    let is_players =
        |table: &Table| table.turn == Side::Player && table.board.free_cells().count() > 0;
    while play.step_until(5.0, |play| is_over(play) || is_players(table(play)))? && !is_over(play) {
        play.step_for(0.5)?;
        let cell = table(play).board.free_cells().next().unwrap();
        let card = &table(play).hands[0][0];
        let (totem, node, slot) = (card.totem, card.node, table(play).slots[cell]);
        make_move(play, node, slot)?;
        assert_eq!(table(play).board.0[cell], Some((totem, Side::Player)));
    }
    assert!(is_over(play));
    assert_eq!(table(play).score(Side::Player) + table(play).score(Side::Rival), 10);
    play.step_for(0.4)
}

#[test]
fn a_higher_number_captures_and_an_equal_one_does_not() {
    assert!(TOTEMS.iter().all(|totem| totem.sides.iter().sum::<u8>() == 20));
    let [wolf, bear] = [0, 1];
    let mut board = Board::default();
    for cell in [1, 3, 5] {
        board.play(cell, bear, Side::Rival);
    }
    assert_eq!(board.play(4, wolf, Side::Player), [1, 5]);
    assert_eq!(board.play(6, bear, Side::Player), [0; 0]);
}

#[test]
fn a_match_is_played_by_dragging_and_looks_the_same_every_way() -> Result {
    let mut first: Option<Vec<Image>> = None;
    for mode in Mode::all() {
        let mut play = start(mode, [960, 600])?;
        let mut pictures = vec![picture(&mut play, "title")?];
        click(&mut play, "Play")?;
        play_out(&mut play, |play, card, slot| {
            play.point_at_node(card).press(MouseButton::Left).point_at_node(slot).step()?;
            if pictures.len() == 1 && table(play).hands[0].len() == 3 {
                pictures.push(picture(play, "carrying")?);
            }
            play.release(MouseButton::Left).step_for(0.15)?;
            if table(play).hands[0].len() == 1 {
                pictures.push(picture(play, "turning")?);
            }
            Ok(())
        })?;
        pictures.push(picture(&mut play, "result")?);
        let expected = first.get_or_insert_with(|| pictures.clone());
        for (index, (expected, picture)) in expected.iter().zip(&pictures).enumerate() {
            let apart = expected.pixels_apart(picture, 4);
            assert!(apart <= 30, "{mode}, picture {index}: {apart} pixels differ");
        }
    }
    Ok(())
}

#[test]
fn keys_alone_change_the_settings_and_the_deck_and_play_a_match() -> Result {
    use Key::*;
    let mut play = start(any_mode(), [960, 600])?;
    keys(&mut play, &[Down, Down, Enter])?;
    play.type_text("[b]Ada").step()?;
    keys(&mut play, &[Down, Enter, Down])?;
    picture(&mut play, "settings")?;
    keys(&mut play, &[Enter, Down, Right, Right, Down, Space, Down, Enter])?;
    let settings = &play.logic.settings;
    assert_eq!(
        (settings.name(), settings.rival, settings.speed, settings.open_hands),
        ("[b]Ada", 2, 1.5, true)
    );

    keys(&mut play, &[Up, Enter, Down, Enter, End, Enter])?;
    picture(&mut play, "deck")?;
    assert_eq!(play.logic.deck.totems, [1, 2, 3, 4, 5, 6, 7, TOTEMS.len() - 1]);

    keys(&mut play, &[Escape, Up, Enter, Escape])?;
    assert!(play.logic.pause.0.is_open(&play.cx.scene));
    keys(&mut play, &[Enter])?;
    play_out(&mut play, |play, _, _| keys(play, &[Enter, Enter]))?;
    keys(&mut play, &[Right, Enter])?;
    assert!(play.logic.table.is_none() && play.cx.ui.focused() == Some(play.logic.title.play));
    Ok(())
}

#[test]
fn a_finger_plays_on_a_phone_held_either_way() -> Result {
    let touch = |play: &mut Play, phase, id| {
        let position = play.cx.scene.node_to_screen(id).unwrap();
        assert!(Rect { min: Vec2::ZERO, max: play.cx.scene.screen_size() }.contains(position));
        play.send(InputEvent::Touch { id: 1, phase, position }).step()
    };
    let tap = |play: &mut Play, id| {
        touch(play, TouchPhase::Began, id)?;
        touch(play, TouchPhase::Ended, id)
    };
    for size in [[360, 640], [740, 320]] {
        let mut play = start(any_mode(), size)?;
        picture(&mut play, "title")?;
        for (name, done) in [("Settings", "Done"), ("How to play", "Got it"), ("Deck", "Done")] {
            let button = named(&play, name);
            tap(&mut play, button)?;
            play.step_for(2.0)?;
            picture(&mut play, name)?;
            if name == "Deck" {
                let row = Ui::row(&play.cx.scene, play.logic.deck.list, 1).unwrap();
                tap(&mut play, row)?;
                assert!(!play.logic.deck.totems.contains(&1));
            }
            let done = named(&play, done);
            tap(&mut play, done)?;
        }
        let button = play.logic.title.play;
        tap(&mut play, button)?;
        play_out(&mut play, |play, card, slot| {
            tap(play, card)?;
            if table(play).hands[0].len() == 3 {
                play.step_for(1.0)?;
                picture(play, "table")?;
            }
            tap(play, slot)
        })?;
    }
    Ok(())
}
