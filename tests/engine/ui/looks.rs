use super::*;

fn every_widget(theme: Theme) -> Result<Scene> {
    let mut scene = Scene::new([520, 420]);
    let layout = Layout::grid(2).fill_view().align(Align::Center);
    let panel = scene.spawn(Node::with(Panel::new()).layout(layout).theme(theme.clone()));
    for node in [
        Node::with(Button::primary("Play").icon(&quarters(8))),
        button("A text that is too long for its button"),
        button("Disabled").disabled(true),
        Node::with(Button::new("Tab").kind(ButtonKind::Flat).selected(true)),
        Node::with(Toggle::new("On", true)),
        Node::with(Toggle::new("Off", false)),
        Node::with(Slider::new(0.0..=1.0, 0.3)),
        Node::with(ProgressBar::new(0.6).text("60%")),
        Node::with(Dropdown::new(["Easy", "Hard"], 0)),
        Node::with(TextField::new("").placeholder("Name")),
        Node::with(List::new(["One", "Two", "Three", "Four"]).selected(1))
            .layout(Layout::item().height(100.0)),
        Node::with(theme.label("A label that wraps in its cell, as it must")),
    ] {
        scene.add(panel, node)?;
    }
    Ok(scene)
}

#[test]
fn every_widget_looks_the_same_every_way_in_one_tuned_draw() -> Result {
    for (name, theme) in [("dark", Theme::dark()), ("light", Theme::light())] {
        let mut scene = every_widget(theme.clone())?;
        let picture = render_all(&mut scene);
        keep(&picture, name);
        assert!(
            picture.pixel(260, 8) == theme.surface
                && count(&picture, |it| it == theme.accent) > 8000
        );
        for mut renderer in Pipeline::ALL.iter().copied().map(renderer) {
            renderer.capture(&mut scene)?;
            assert_eq!(renderer.stats().draw_calls, 1);
        }
    }
    Ok(())
}

#[test]
fn a_game_at_rest_with_a_focus_and_a_pointer_uploads_and_lays_out_nothing() -> Result {
    let mut play = start(every_widget(Theme::dark())?);
    play.set_drawing(true).point_at([300.0, 40.0]).tap(Key::Tab).step_for(0.1)?;
    for _ in 0..20 {
        play.step()?;
        assert_eq!((play.cx.stats.upload_bytes, play.cx.stats.nodes_laid_out), (0, 0));
    }
    Ok(())
}

#[test]
fn a_theme_of_nine_slices_is_inherited_and_follows_the_pointer() -> Result {
    let is_border = |x: u32, y: u32| x.min(y) < 2 || x.max(y) > 5;
    let art = Image::from_fn(8, 8, |x, y| if is_border(x, y) { RED } else { BLUE })?;
    let art = Texture2D::with(art, Sampling::NEAREST, None);
    let theme = Theme::dark()
        .skin(Part::Button, Skin::frame(&art).slice([2.0; 4]).scale(3.0))
        .skin(Part::ButtonPressed, Skin::color(GREEN));
    let (scene, column, [id]) = column_of([button("")]);
    let mut play = start(scene);
    let colors = |play: &mut Play| [25, 26].map(|x| render_all(&mut play.cx.scene).pixel(x, 40));
    play.cx.scene.node_mut(column)?.set_theme(theme);
    assert_eq!(colors(&mut play), [RED, BLUE]);
    play.point_at_node(id).press(MouseButton::Left).step()?;
    assert_eq!(colors(&mut play), [GREEN; 2]);
    play.cx.scene.node_mut(column)?.set_disabled(true);
    assert!((100..130).contains(&colors(&mut play)[0].r));
    Ok(())
}
