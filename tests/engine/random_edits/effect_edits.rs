//! Random edits of effects and lights.

use twinpipe::prelude::*;

use super::editor::Editor;
use super::node_edits::{Edit, edits};
use super::stock::{Stock, Variety};

pub const EDITS: &[Edit<fn(&mut Editor)>] = edits! {
    Sprites: add_effects add_effects add_effects retune retune composite cache make_plain,
    Sprites: affect_group recolor_many camera_effects pixel_art screen,
    Flat: soft_mask soft_mask add_light edit_light cast_shadow ambient lit_layers normal_map,
};

fn color_effect(stock: &mut Stock) -> Effect {
    let amount = stock.dice.between(0.3, 1.2);
    let swap = [
        [0.0, 1.0, 0.0, 0.0, 0.0],
        [1.0, 0.0, 0.0, 0.0, 0.1],
        [0.0, 0.0, 1.0, 0.0, 0.0],
        [0.0, 0.0, 0.2, 0.7, 0.0],
    ];
    let kinds = [
        Effect::Brightness,
        Effect::Contrast,
        Effect::Saturate,
        Effect::Grayscale,
        Effect::Sepia,
        Effect::Invert,
        Effect::Opacity,
    ];
    match stock.dice.u8(..9) {
        0 => Effect::HueRotate(90.0 * amount),
        1 => Effect::ColorMatrix(swap),
        _ => stock.dice.one_of(&kinds)(amount),
    }
}

fn effect(stock: &mut Stock) -> Effect {
    let length = stock.dice.between(0.0, 6.0);
    match stock.dice.u8(..13) {
        0 | 1 => Effect::Blur(length),
        2 | 3 => Effect::drop_shadow(stock.dice.offset(12.0), length, stock.dice.color()),
        4 => Effect::glow(length, stock.dice.color()),
        5 => Effect::bloom(length),
        // These two make many pixels of one that is off by rounding, so they are kept small.
        6 => Effect::outline(length / 3.0, stock.dice.color().with_alpha(40)),
        7 => Effect::Pixelate(length / 2.0),
        8 => Effect::BackdropBlur(length / 2.0),
        9 if stock.variety == Variety::Everything => {
            Effect::shader(&stock.dice.one_of(&stock.materials))
        }
        _ => color_effect(stock),
    }
}

fn effects(stock: &mut Stock) -> Vec<Effect> {
    (0..stock.dice.one_of(&[1, 1, 2, 3])).map(|_| effect(stock)).collect()
}

fn is_apart(node: NodeRef) -> bool {
    !node.effects().is_empty() || node.composite().is_some() || node.cached()
}

fn give_effects(editor: &mut Editor, id: NodeId) {
    editor.scene.node_mut(id).unwrap().set_effects(effects(&mut editor.stock));
}

fn add_effects(editor: &mut Editor) {
    let id = editor.any_node();
    give_effects(editor, id);
}

fn affect_group(editor: &mut Editor) {
    let group = editor.any_group();
    give_effects(editor, group);
}

/// Changes only the last effect, which may leave the picture as it is.
fn retune(editor: &mut Editor) {
    let Some(id) = editor.node_where(is_apart) else { return };
    let mut effects = editor.scene.node(id).unwrap().effects().to_vec();
    effects.pop_if(|last| last.is_of_color());
    effects.push(color_effect(&mut editor.stock));
    editor.scene.node_mut(id).unwrap().set_effects(effects);
}

fn recolor_many(editor: &mut Editor) {
    for _ in 0..8 {
        let Some(id) = editor.node_where(|node| node.get::<Sprite>().is_ok()) else { return };
        editor.scene.node_mut(id).unwrap().set_effects([color_effect(&mut editor.stock)]);
    }
}

fn composite(editor: &mut Editor) {
    use Composite::*;
    let id = editor.any_node();
    // The modes that are left out are steep, and would turn one level of rounding into many.
    let mode = editor.dice().one_of(&[
        Normal, Screen, Screen, Multiply, Darken, Lighten, SoftLight, Difference, Luminosity,
    ]);
    editor.scene.node_mut(id).unwrap().set_composite(mode);
}

fn cache(editor: &mut Editor) {
    let id = editor.any_node();
    editor.scene.node_mut(id).unwrap().set_cached(true);
}

fn make_plain(editor: &mut Editor) {
    let Some(id) = editor.node_where(is_apart) else { return };
    editor.scene.node_mut(id).unwrap().set_effects([]).set_composite(None).set_cached(false);
}

fn camera_effects(editor: &mut Editor) {
    let index = editor.stock.dice.usize(..editor.scene.cameras.len());
    editor.scene.cameras[index].effects =
        if editor.dice().bool() { effects(&mut editor.stock) } else { Vec::new() };
}

fn pixel_art(editor: &mut Editor) {
    let index = editor.stock.dice.usize(..editor.scene.cameras.len());
    editor.scene.cameras[index].pixel_art ^= true;
}

fn soft_mask(editor: &mut Editor) {
    let Some(id) = editor.node_where(|node| node.children().next().is_some()) else { return };
    let mask = match editor.dice().u8(..4) {
        0 => Mask::drawn(),
        1 => Mask::drawn().inverted(),
        _ => editor.stock.mask().soft(),
    };
    let size = editor.dice().size(25.0, 90.0);
    editor.scene.node_mut(id).unwrap().set_mask(Some(mask)).set_size(size);
}

fn light(stock: &mut Stock) -> Light2D {
    let light =
        Light2D::cone(stock.dice.between(20.0, 90.0), stock.dice.one_of(&[360.0, 360.0, 100.0]));
    Light2D {
        shadows: stock.dice.bool().then_some(3.0),
        ..light.color(stock.dice.color()).intensity(0.4)
    }
}

fn add_light(editor: &mut Editor) {
    let parent = editor.any_parent();
    let light = Node::with(light(&mut editor.stock)).position(editor.place_under(parent));
    editor.scene.add(parent, light).unwrap();
}

fn edit_light(editor: &mut Editor) {
    let Some(id) = editor.node_where(|node| node.get::<Light2D>().is_ok()) else { return };
    editor
        .scene
        .node_mut(id)
        .unwrap()
        .edit::<Light2D>(|old| *old = light(&mut editor.stock))
        .unwrap();
}

fn edit_sprite(editor: &mut Editor, change: impl FnOnce(&mut Sprite)) {
    let Some(id) = editor.node_where(|node| node.get::<Sprite>().is_ok()) else { return };
    editor.scene.node_mut(id).unwrap().edit::<Sprite>(change).unwrap();
}

fn screen(editor: &mut Editor) {
    edit_sprite(editor, |sprite| sprite.blend = Blend::Screen);
}

fn normal_map(editor: &mut Editor) {
    let material = Material::normal_mapped(&Texture2D::solid(editor.dice().color()));
    edit_sprite(editor, |sprite| sprite.set_material(Some(&material)));
}

fn cast_shadow(editor: &mut Editor) {
    let id = editor.any_node();
    let mut node = editor.scene.node_mut(id).unwrap();
    node.set_casts_shadow(!node.read().casts_shadow());
}

fn ambient(editor: &mut Editor) {
    editor.scene.lighting.ambient =
        if editor.dice().one_in(4) { Color::WHITE } else { editor.dice().color() };
}

fn lit_layers(editor: &mut Editor) {
    editor.scene.lighting.layers = editor.stock.layers();
}
