//! What a new user would write: every drawable's settings are reached one way, and plain values do.

use twinpipe::prelude::*;

use crate::support::*;

#[test]
fn every_drawable_s_settings_are_edited_and_read_alike() -> Result {
    let mut scene = Scene::new([64, 64]);
    let tileset = Tileset::from_texture(&quarters(8), [4, 4])?;
    let [sprite, label, shape, tiles, emitter] = [
        Node::sprite(&quarters(8)),
        Node::with(Label::new("a")),
        Node::with(Shape::circle(4.0)),
        Node::with(TileLayer::new(TileGrid::new([2, 2], [4.0, 4.0]), tileset)?),
        Node::with(Emitter::new(EmitterSettings::default())?),
    ]
    .map(|node| scene.spawn(node));
    scene.node_mut(sprite)?.edit::<Sprite>(|it| it.blend = Blend::Add)?;
    scene.node_mut(label)?.edit::<Label>(|it| it.blend = Blend::Add)?;
    scene.node_mut(shape)?.edit::<Shape>(|it| it.blend = Blend::Add)?;
    scene.node_mut(tiles)?.edit::<TileLayer>(|it| it.blend = Blend::Add)?;
    scene.node_mut(emitter)?.edit::<Emitter>(|it| it.blend = Blend::Multiply)?;
    assert_eq!(scene.node(sprite)?.settings::<Sprite>()?.blend, Blend::Add);
    assert_eq!(scene.node(label)?.settings::<Label>()?.blend, Blend::Add);
    assert_eq!(scene.node(shape)?.settings::<Shape>()?.blend, Blend::Add);
    assert_eq!(scene.node(tiles)?.settings::<TileLayer>()?.blend, Blend::Add);
    assert_eq!(scene.node(emitter)?.settings::<Emitter>()?.blend, Blend::Multiply);

    assert!(scene.node_mut(emitter)?.edit::<Emitter>(|it| it.rate = f32::NAN).is_err());
    assert!(scene.node(emitter)?.settings::<Emitter>()?.rate.is_finite());
    assert!(scene.node_mut(sprite)?.edit::<Label>(|it| it.font_size = 9.0).is_err());
    Ok(())
}

#[test]
fn an_edit_of_settings_shows_in_the_next_frame() -> Result {
    for mut renderer in renderers() {
        let mut scene = Scene::new([64, 64]);
        let label = scene.spawn(Node::with(Label::new("H").font_size(10.0)).position([32.0, 32.0]));
        renderer.capture(&mut scene)?;
        scene.node_mut(label)?.edit::<Label>(|it| (it.font_size, it.color) = (50.0, RED))?;
        assert!(count(&renderer.capture(&mut scene)?, |color| color == RED) > 100);
    }
    Ok(())
}

#[test]
fn sizes_may_be_whole_numbers() -> Result {
    let game = Game::new(Scene::new([320, 180])).window_size([960, 540]);
    let mut game = game.start(|_: &mut Context| Ok(()))?;
    game.step()?;
    assert_eq!(game.cx.scene.size, vec2(320.0, 180.0));
    assert_eq!(game.cx.scene.screen_size(), vec2(960.0, 540.0));
    Ok(())
}

#[test]
fn a_class_compares_as_text() {
    let kind = TileType { class: "enemy".into(), ..TileType::default() };
    assert_eq!(kind.class, "enemy");
    assert_eq!("enemy", kind.class);
    assert_ne!(kind.class, "door");
    assert_eq!(format!("{:>6}", kind.class), " enemy");
}

#[test]
fn a_sprite_is_made_from_a_clip_s_frame() {
    let frame = SpriteFrame::new(&quarters(8), [4.0, 0.0, 4.0, 4.0]);
    let clip = Clip::new([frame.clone()], 10.0);
    for sprite in [Sprite::from_frame(&clip.frames[0]), Sprite::from_frame(&clip.frames[0].0)] {
        assert_eq!(sprite.sprite_frame(), Some(&frame));
    }
}
