use twinpipe::Ui;

use super::*;

fn texts(scene: &Scene) -> Vec<String> {
    let text = |node: NodeRef| {
        let of_label = node.get::<Label>().map(|label| label.text().to_owned());
        of_label.or(node.get::<Button>().map(|button| button.text.clone())).ok()
    };
    scene.nodes().filter_map(text).collect()
}

#[test]
fn a_toggle_turns_by_click_and_by_key() -> Result {
    let (mut play, [toggle]) = play_with([Node::with(Toggle::new("Sound", false))]);
    play.click_node(toggle).step()?;
    assert!(
        widget::<Toggle>(&play, toggle).on && heard(&play, toggle).contains(&UiEventKind::Change)
    );
    keys(&mut play, &[Key::Tab, Key::Space])?;
    assert!(!widget::<Toggle>(&play, toggle).on);
    Ok(())
}

#[test]
fn a_slider_follows_the_pointer_out_of_its_box_and_steps_by_key() -> Result {
    let (mut play, [slider]) = play_with([Node::with(Slider::new(10.0..=20.0, 10.0).step(2.5))]);
    let value = |play: &Play| widget::<Slider>(play, slider).value;
    play.point_at([215.0, 35.0]).press(MouseButton::Left).step()?;
    assert_eq!(value(&play), 15.0);
    play.point_at([900.0, 290.0]).release(MouseButton::Left).step()?;
    assert_eq!(value(&play), 20.0);
    for (key, expected, changes) in
        [(Key::Right, 20.0, 0), (Key::Left, 17.5, 1), (Key::Home, 10.0, 1)]
    {
        keys(&mut play, &[key])?;
        assert_eq!((value(&play), heard(&play, slider).len()), (expected, changes));
    }
    Ok(())
}

#[test]
fn a_progress_bar_is_filled_as_far_as_its_value() -> Result {
    let (mut play, [bar]) = play_with([Node::with(ProgressBar::new(0.25))]);
    for (value, end) in [(0.25, 110), (0.75, 290)] {
        play.cx.scene.node_mut(bar)?.get_mut::<ProgressBar>()?.value = value;
        let picture = play.capture()?;
        assert_eq!(
            [end - 4, end + 2].map(|x| picture.pixel(x, 25) == Theme::dark().accent),
            [true, false]
        );
    }
    Ok(())
}

#[test]
fn a_dropdown_opens_over_all_else_and_is_picked_from_by_pointer_and_by_key() -> Result {
    let (mut play, [dropdown, below]) =
        play_with([Node::with(Dropdown::new(["a", "b", "c"], 0)), button("below")]);
    let state =
        |play: &Play| (widget::<Dropdown>(play, dropdown).selected, texts(&play.cx.scene).len());
    play.click_node(dropdown).step()?;
    assert_eq!(texts(&play.cx.scene), ["below", "a", "b", "c"]);
    play.point_at([200.0, 125.0]).click().step()?;
    assert_eq!(
        (state(&play), heard(&play, dropdown), heard(&play, below)),
        ((1, 1), vec![UiEventKind::Change], vec![])
    );

    play.click_node(dropdown).step()?;
    play.point_at([200.0, 295.0]).click().step()?;
    assert_eq!((state(&play), play.logic.took[0]), ((1, 1), true));
    keys(&mut play, &[Key::Up, Key::Up, Key::Enter, Key::Down, Key::Escape])?;
    assert_eq!(state(&play), (1, 1));
    keys(&mut play, &[Key::Enter, Key::Down, Key::Enter])?;
    assert_eq!(state(&play), (2, 1));
    keys(&mut play, &[Key::Enter])?;
    play.cx.scene.spawn(Node::with(Modal::new()));
    play.step()?;
    assert_eq!(state(&play), (2, 1), "a modal closes it");
    Ok(())
}

#[test]
fn a_long_dropdown_at_the_foot_of_the_view_opens_upwards_on_its_option() -> Result {
    let options = (0..1000).map(|index| index.to_string());
    let (mut play, [_, dropdown]) = play_with([
        Node::new().layout(Layout::item().grow(1.0)),
        Node::with(Dropdown::new(options, 500)),
    ]);
    play.click_node(dropdown).step()?;
    let list = play.cx.scene.nodes().find(|node| node.drawable().is::<List>()).unwrap().id();
    let [_, top, _, height] = pixels(&play.cx.scene, list);
    assert!(top >= 0.0 && top + height <= pixels(&play.cx.scene, dropdown)[1]);
    assert!(Ui::row(&play.cx.scene, list, 500).is_some() && texts(&play.cx.scene).len() < 10);
    Ok(())
}

#[test]
fn a_tooltip_comes_after_a_rest_of_the_pointer_the_focus_or_a_finger() -> Result {
    let (mut play, [tipped]) = play_with([button("b").tooltip("[b]Why")]);
    let has_tip = |play: &Play| texts(&play.cx.scene).contains(&"[b]Why".into());
    play.point_at_node(tipped).step_for(0.4)?;
    assert!(!has_tip(&play));
    play.step_for(0.2)?;
    assert!(has_tip(&play));
    play.click().step()?;
    assert!(!has_tip(&play) && heard(&play, tipped).contains(&UiEventKind::Click));

    play.point_at([200.0, 280.0]).step()?;
    play.tap(Key::Tab).step_for(0.6)?;
    assert!(has_tip(&play));
    touch(&mut play, TouchPhase::Began, [200.0, 40.0])?;
    play.step_for(0.6)?;
    assert!(has_tip(&play));
    touch(&mut play, TouchPhase::Ended, [200.0, 40.0])?;
    assert!(!has_tip(&play) && !heard(&play, tipped).contains(&UiEventKind::Click));
    Ok(())
}
