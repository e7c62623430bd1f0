use UiEventKind::*;

use super::*;

#[test]
fn a_button_that_does_something_takes_three_lines() -> Result {
    let mut scene = Scene::new(VIEW);
    let quit = scene.spawn(Node::with(Button::new("Quit")).position([200.0, 150.0]));
    let mut game = Game::new(scene).start(|cx: &mut Context| {
        if cx.clicked(quit) {
            cx.quit();
        }
        Ok(())
    })?;
    game.point_at([5.0, 5.0]).click().step()?;
    assert!(!game.has_quit());
    game.click_node(quit).step()?;
    assert!(game.has_quit());
    Ok(())
}

#[test]
fn events_of_any_node_bubble_and_show_in_one_update() -> Result {
    let mut scene = Scene::new(VIEW);
    let parent = scene.spawn(block(RED, [200.0, 150.0], [200.0, 100.0]));
    let [left, right] =
        [-50.0, 50.0].map(|x| scene.add(parent, block(BLUE, [x, 0.0], [98.0, 50.0])).unwrap());
    let mut play = start(scene);
    play.click_node(left).send(InputEvent::Wheel(Vec2::Y)).tap(MouseButton::Right).step()?;
    assert_eq!(heard(&play, left), [Press, Release, Click, Wheel(Vec2::Y), RightClick]);
    assert_eq!((heard(&play, parent), heard(&play, right)), (heard(&play, left), vec![]));
    assert!(play.cx.hovered(left) && play.cx.hovered(parent) && !play.cx.hovered(right));
    assert_eq!(play.logic.took, [false; 2]);
    play.step()?;
    assert_eq!(heard(&play, parent), []);

    // Across the gap between the two, the click is their parent's.
    play.point_at([198.0, 150.0])
        .press(MouseButton::Left)
        .point_at([202.0, 150.0])
        .release(MouseButton::Left)
        .step()?;
    assert_eq!(
        (heard(&play, left), heard(&play, parent)),
        (vec![Press, Release], vec![Press, Release, Click])
    );
    Ok(())
}

#[test]
fn a_drag_keeps_the_pointer_and_is_measured_in_the_world() -> Result {
    let mut scene = Scene::new(VIEW);
    let map = scene.spawn(block(RED, [200.0, 150.0], [20.0, 20.0]));
    scene.camera_mut().zoom = 2.0;
    let mut play = start(scene);
    play.point_at_node(map).press(MouseButton::Left).step()?;
    assert!(play.cx.held(map) && play.cx.dragged(map).is_none());
    play.point_at([300.0, 110.0]).step()?;
    assert!(matches!(heard(&play, map)[..], [Drag(by)] if by.abs_diff_eq(vec2(50.0, 20.0), 0.01)));
    play.point_at_node(map).release(MouseButton::Left).step()?;
    assert!(heard(&play, map).contains(&Release) && !heard(&play, map).contains(&Click));
    Ok(())
}

#[test]
fn a_free_node_is_carried_and_dropped_or_put_back() -> Result {
    let mut scene = Scene::new(VIEW);
    let bin = scene.spawn(block(BLUE, [300.0, 150.0], [60.0, 60.0]));
    let card = scene.spawn(block(RED, [100.0, 150.0], [40.0, 40.0]).draggable(true));
    let mut play = start(scene);
    let place = |play: &Play| play.cx.scene.node(card).unwrap().position().round();
    play.point_at([110.0, 150.0]).press(MouseButton::Left).point_at([310.0, 140.0]).step()?;
    assert_eq!(
        (place(&play), play.cx.ui.carried(), play.logic.took[0]),
        (vec2(300.0, 160.0), Some(card), true)
    );
    assert!(play.cx.hovered(bin));
    play.send(InputEvent::Focus(false)).step()?;
    assert_eq!((place(&play), heard(&play, bin)), (vec2(100.0, 150.0), vec![]));
    play.drag_node(card, bin).step()?;
    assert_eq!((place(&play), heard(&play, bin)), (vec2(300.0, 150.0), vec![Drop(card)]));
    Ok(())
}

#[test]
fn a_laid_out_node_is_carried_out_of_its_scroll_view_and_glides_back() -> Result {
    let (mut scene, _, [view]) = column_of([Node::with(ScrollView::new()).size([100.0, 60.0])]);
    let card = scene.add(view, block(RED, [0.0; 2], [40.0, 40.0]).draggable(true))?;
    let mut play = start(scene);
    let (home, nodes) = (pixels(&play.cx.scene, card), play.cx.scene.node_count());
    play.point_at_node(card).press(MouseButton::Left).point_at([300.0, 200.0]).step()?;
    let picture = render_all(&mut play.cx.scene);
    assert_eq!((picture.pixel(300, 200), count(&picture, |color| color == RED)), (RED, 1600));
    // What would be saved now is the node at its place.
    let saved = play.cx.scene.prefab(play.cx.scene.root())?;
    assert_eq!((saved.nodes().len(), saved.nodes()[3].opacity), (nodes + 1, 1.0));

    play.release(MouseButton::Left).step()?;
    assert!(pixels(&play.cx.scene, card)[0] > 150.0);
    play.step_for(0.5)?;
    assert_eq!((pixels(&play.cx.scene, card), play.cx.scene.node_count()), (home, nodes));
    assert_eq!(count(&play.capture()?, |color| color == RED), 1600);
    Ok(())
}

#[test]
fn a_game_can_tell_what_the_ui_took() -> Result {
    let (mut play, [first, disabled, _]) =
        play_with([button("a"), button("b").disabled(true), Node::new()]);
    play.click_node(disabled).step()?;
    assert_eq!((play.logic.took, heard(&play, disabled)), ([true, false], vec![]));
    play.point_at([200.0, 280.0]).click().tap(Key::Space).step()?;
    assert_eq!(play.logic.took, [false; 2]);

    // A press that slides off a button is no click, and is still not the game's.
    play.point_at_node(first).press(MouseButton::Left).point_at([200.0, 280.0]).step()?;
    assert!(play.logic.took[0]);
    play.release(MouseButton::Left).step()?;
    assert!(play.logic.took[0] && !heard(&play, first).contains(&Click));
    play.tap(Key::Tab).step()?;
    assert_eq!(play.logic.took, [false, true]);
    Ok(())
}

#[test]
fn a_widget_in_a_turned_world_and_a_link_are_clicked_where_they_show() -> Result {
    let mut scene = Scene::new(VIEW);
    let sign = scene.spawn(Node::new().position([200.0, 200.0]).rotation(90.0).scale([0.5, 0.5]));
    let slider = scene.add(sign, Node::with(Slider::new(0.0..=1.0, 0.0)))?;
    let text = Label::rich([Span::new("here").link("home"), " or not here".into()]);
    let label = scene.spawn(Node::with(text).anchor([0.0, 0.5]).position([10.0, 20.0]));
    let mut play = start(scene);
    play.point_at([200.0, 58.0]).click().step()?;
    assert_eq!(widget::<Slider>(&play, slider).value, 1.0);
    for (x, is_link) in [(30.0, true), (120.0, false)] {
        play.point_at([x, 280.0]).click().step()?;
        assert_eq!(heard(&play, label).contains(&Link("home".into())), is_link);
    }
    Ok(())
}

#[test]
fn a_scene_that_is_put_aside_or_copied_in_a_drag_comes_back_clean() -> Result {
    let (mut play, [card]) = play_with([button("a").draggable(true)]);
    let clean = play.capture()?;
    play.point_at_node(card).press(MouseButton::Left).point_at([200.0, 200.0]).step()?;
    let kept = std::mem::replace(&mut play.cx.scene, Scene::new(VIEW));
    play.release(MouseButton::Left).step()?;
    play.cx.scene = kept;
    play.step()?;
    assert_eq!(play.capture()?, clean);

    // The game's new node has the handle that the ring had in the other copy.
    let copy = play.cx.scene.clone();
    keys(&mut play, &[Key::Tab])?;
    assert_eq!(play.cx.scene.node(card)?.children().count(), 0);
    play.cx.scene = copy;
    let own = play.cx.scene.spawn(Node::new());
    play.step()?;
    assert!(play.cx.scene.contains(own));
    Ok(())
}

#[test]
fn nodes_and_whole_scenes_may_go_in_the_middle_of_anything() -> Result {
    let mut random = fastrand::Rng::with_seed(5);
    let build = || {
        let (mut scene, _, [view, ..]) = column_of([
            Node::with(ScrollView::new()).size([300.0, 70.0]),
            Node::with(Dropdown::new(["a", "b", "c"], 0)).tooltip("Tip"),
            Node::with(TextField::new("é text")),
            Node::with(List::new(["x"; 20])),
        ]);
        for _ in 0..4 {
            scene.add(view, button("b").draggable(true).tooltip("Tip")).unwrap();
        }
        let modal = scene.spawn(Node::with(Modal::new()).visible(false));
        scene.add(modal, Node::with(Slider::new(0.0..=1.0, 0.5))).unwrap();
        scene
    };
    let mut play = start(build());
    let mut kept = build();
    let all_keys = [
        Key::Tab,
        Key::Down,
        Key::Left,
        Key::Enter,
        Key::Space,
        Key::Escape,
        Key::Backspace,
        Key::End,
    ];
    for _ in 0..30_000 {
        let position = vec2(random.f32() * 400.0, random.f32() * 300.0);
        let ids: Vec<_> = play.cx.scene.nodes().map(NodeRef::id).collect();
        let id = random.choice(ids).unwrap_or(play.cx.scene.root());
        let phase = [TouchPhase::Began, TouchPhase::Moved, TouchPhase::Ended][random.usize(..3)];
        match random.u8(..60) {
            0 => _ = play.cx.scene.remove(id),
            1 => _ = play.cx.scene.node_mut(id).map(|mut node| _ = node.set_visible(random.bool())),
            2 => {
                _ = play
                    .cx
                    .scene
                    .node_mut(id)
                    .map(|mut node| _ = node.set_drawable(Toggle::new("", true)))
            }
            3 if random.bool() => play.cx.scene = build(),
            4 if random.bool() => kept = play.cx.scene.clone(),
            5 if random.bool() => play.cx.scene = kept.clone(),
            6 => play.cx.ui.focus(id),
            7..15 => _ = play.point_at(position),
            15..21 => _ = play.press(MouseButton::Left),
            21..27 => _ = play.release(MouseButton::Left),
            27..33 => _ = play.send(InputEvent::Touch { id: 1, phase, position }),
            33..43 => _ = play.tap(all_keys[random.usize(..all_keys.len())]),
            43 => _ = play.type_text("ü🐺").send(InputEvent::Wheel(position - 200.0)),
            _ => play.step_by(0.1)?,
        }
    }
    assert!(play.cx.frame > 5000);
    Ok(())
}

#[test]
fn a_hud_over_a_large_world_responds_as_it_does_alone() {
    let (mut scene, _, [button]) = column_of([Node::with(Button::new("Pause"))]);
    let world = scene.spawn(Node::new().z_index(-1));
    let white = Texture2D::solid(Color::WHITE);
    let tile = |x, y| Node::sprite(&white).size([8.0, 8.0]).position([x, y]);
    for at in 0..1000 {
        scene.add(world, tile((at % 40) as f32 * 10.0, (at / 40) as f32 * 12.0)).unwrap();
    }
    let chest = scene.spawn(Node::new().position([100.0, 100.0]).draggable(true));
    let lid = scene.add(chest, tile(50.0, 0.0)).unwrap();
    let sign = scene.spawn(tile(300.0, 60.0).tooltip("North"));
    let mut play = start(scene);

    for (id, is_taken) in [(button, true), (lid, true), (sign, false)] {
        let pixel = play.cx.scene.node_to_screen(id).unwrap();
        play.point_at(pixel).step().unwrap();
        assert_eq!(play.logic.took[0], is_taken);
        assert!(play.cx.hovered(id));
    }
    let alone = play.cx.scene.node_count();
    (0..90).for_each(|_| play.step().unwrap());
    assert!(play.cx.scene.node_count() > alone, "the sign has no tooltip");

    play.point_at([200.0, 180.0]).step().unwrap();
    assert!(!play.logic.took[0] && play.cx.hovered(world));
    assert_eq!(play.cx.scene.node_count(), alone);
}
