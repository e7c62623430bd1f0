use twinpipe::Ui;

use super::*;

/// 200 high, with 20 buttons and then a slider in it.
fn scrolling() -> (Play, NodeId, Vec<NodeId>) {
    let (mut scene, _, [view]) = column_of([Node::with(ScrollView::new()).size([360.0, 200.0])]);
    let nodes = (0..20).map(|_| button("b")).chain([Node::with(Slider::new(0.0..=1.0, 0.0))]);
    let ids = nodes.map(|node| scene.add(view, node).unwrap()).collect();
    (start(scene), view, ids)
}

fn offset(play: &Play, view: NodeId) -> f32 {
    widget::<ScrollView>(play, view).offset().y
}

#[test]
fn a_scroll_view_clips_and_goes_by_wheel_bar_and_focus() -> Result {
    let (mut play, view, ids) = scrolling();
    play.click_node(ids[4]).step()?;
    assert_eq!((heard(&play, ids[4]), play.capture()?.pixel(200, 250)), (vec![], Color::BLACK));
    play.point_at_node(view).send(InputEvent::Wheel(vec2(0.0, -2.0))).step()?;
    assert_eq!((offset(&play, view), pixels(&play.cx.scene, ids[0])[1]), (96.0, 24.0 - 96.0));

    play.point_at([376.0, 55.0])
        .press(MouseButton::Left)
        .point_at([376.0, 290.0])
        .release(MouseButton::Left)
        .step()?;
    let [_, top, _, height] = pixels(&play.cx.scene, ids[20]);
    assert_eq!(
        (offset(&play, view), top + height),
        (widget::<ScrollView>(&play, view).max_offset().y, 216.0)
    );

    play.cx.ui.focus(ids[2]);
    keys(&mut play, &[Key::Up, Key::Up])?;
    assert_eq!((play.cx.ui.focused(), offset(&play, view)), (Some(ids[0]), 0.0));
    Ok(())
}

#[test]
fn a_swipe_coasts_on_until_it_is_caught_and_clicks_nothing() -> Result {
    let (mut play, view, _) = scrolling();
    let swipe = |play: &mut Play| {
        touch(play, TouchPhase::Began, [100.0, 200.0])?;
        (1..=6).try_for_each(|step| {
            touch(play, TouchPhase::Moved, [100.0, 200.0 - 15.0 * step as f32])
        })
    };
    swipe(&mut play)?;
    assert!((offset(&play, view) - 90.0).abs() < 0.01);
    play.step_for(0.3)?;
    touch(&mut play, TouchPhase::Ended, [100.0, 110.0])?;
    assert!(!heard(&play, view).contains(&UiEventKind::Click));
    play.step_for(1.0)?;
    assert!((offset(&play, view) - 90.0).abs() < 0.01, "a finger that has stopped throws nothing");

    swipe(&mut play)?;
    touch(&mut play, TouchPhase::Ended, [100.0, 110.0])?;
    play.step_for(0.2)?;
    touch(&mut play, TouchPhase::Began, [100.0, 110.0])?;
    let caught = offset(&play, view);
    touch(&mut play, TouchPhase::Ended, [100.0, 110.0])?;
    assert!(caught > 260.0 && !heard(&play, view).contains(&UiEventKind::Click), "{caught}");
    play.step_for(1.0)?;
    assert_eq!(offset(&play, view), caught);
    Ok(())
}

#[test]
fn a_finger_on_a_slider_scrolls_up_and_down_and_slides_across() -> Result {
    let (mut play, view, ids) = scrolling();
    for (to, scrolls) in [([200.0, 230.0], true), ([300.0, 200.0], false)] {
        play.step_for(3.0)?;
        play.cx.scene.node_mut(view)?.get_mut::<ScrollView>()?.scroll_to([0.0, f32::MAX]);
        play.step()?;
        let end = offset(&play, view);
        touch(&mut play, TouchPhase::Began, [200.0, 200.0])?;
        touch(&mut play, TouchPhase::Moved, to)?;
        touch(&mut play, TouchPhase::Ended, to)?;
        assert_eq!(
            (offset(&play, view) < end, widget::<Slider>(&play, ids[20]).value > 0.7),
            (scrolls, !scrolls)
        );
    }
    Ok(())
}

#[test]
fn a_dialog_round_a_long_text_fits_the_view_and_keys_scroll_that() -> Result {
    let mut scene = Scene::new(VIEW);
    let modal = scene.spawn(Node::with(Modal::new()));
    let panel = scene.add(modal, Node::with(Panel::new()))?;
    let view = scene.add(panel, Node::with(ScrollView::new()))?;
    scene.add(view, Node::with(Label::new("many words ".repeat(60))))?;
    let done = scene.add(panel, button("Done"))?;
    let mut play = start(scene);
    let [left, top, _, height] = pixels(&play.cx.scene, panel);
    assert_eq!((left >= 12.0, top, height), (true, 12.0, 276.0));
    keys(&mut play, &[Key::Down])?;
    assert_eq!(offset(&play, view), 48.0);
    keys(&mut play, &[Key::End, Key::Down])?;
    assert_eq!(play.cx.ui.focused(), Some(done));
    Ok(())
}

#[test]
fn a_list_of_millions_has_only_the_rows_in_view_each_given_once_to_fill() -> Result {
    let rows = 50_000_000;
    let (mut play, [list]) =
        play_with([Node::with(List::with_rows(rows).row_height(30.0)).size([200.0, 128.0])]);
    let new_rows = |play: &mut Play| {
        Vec::from_iter(play.cx.new_rows(list).unwrap().into_iter().map(|(index, _)| index))
    };
    assert_eq!((new_rows(&mut play), new_rows(&mut play)), (vec![0, 1, 2, 3, 4], vec![]));
    play.point_at_node(list).send(InputEvent::Wheel(-Vec2::Y)).step()?;
    assert_eq!(new_rows(&mut play), [5]);

    keys(&mut play, &[Key::Tab, Key::End, Key::Up, Key::Enter])?;
    assert!(heard(&play, list).contains(&UiEventKind::Row(rows - 2)));
    let last = Ui::row(&play.cx.scene, list, rows - 1).unwrap();
    assert_eq!((pixels(&play.cx.scene, last)[1], play.cx.scene.node_count()), (114.0, 9));
    play.click_node(last).step()?;
    assert!(heard(&play, list).contains(&UiEventKind::Row(rows - 1)));
    assert_eq!(widget::<List>(&play, list).selected, Some(rows - 1));

    play.cx.scene.node_mut(list)?.get_mut::<List>()?.rows = 2;
    assert_eq!(new_rows(&mut play), [0, 1]);
    // A row that is made again under the pointer is still clicked, and keys go on from there.
    play.point_at([50.0, 35.0]).press(MouseButton::Left).step()?;
    play.cx.scene.node_mut(list)?.get_mut::<List>()?.refresh();
    assert_eq!(new_rows(&mut play), [0, 1]);
    play.release(MouseButton::Left).step()?;
    assert!(heard(&play, list).contains(&UiEventKind::Row(0)));
    keys(&mut play, &[Key::Down, Key::Enter])?;
    assert!(heard(&play, list).contains(&UiEventKind::Row(1)));
    Ok(())
}
