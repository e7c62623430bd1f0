//! Random edits of one node.

use twinpipe::prelude::*;

use super::stock::{Stock, Variety};
use crate::custom_drawable::Star;

/// A named change, for runs of at least some variety.
#[derive(Clone, Copy)]
pub struct Edit<F> {
    pub name: &'static str,
    pub variety: Variety,
    pub apply: F,
}

pub type NodeEdit = Edit<fn(NodeMut, &mut Stock)>;

/// An edit that is listed twice is twice as likely.
macro_rules! edits {
    ($($variety:ident: $($edit:ident)*,)*) => {
        &[$($(Edit { name: stringify!($edit), variety: Variety::$variety, apply: $edit },)*)*]
    };
}
pub(super) use edits;

/// Those that leave a picture worth comparing when they are made to every node.
pub const MILD: &[NodeEdit] = edits! {
    Sprites: nudge nudge nudge turn_a_little tint show dim z_index flash resprite,
    Flat: global_z values content content,
};

pub const DRASTIC: &[NodeEdit] = edits! {
    Sprites: walk walk leap turn scale skew fade hide resize reset_size global_z y_sort,
    Sprites: redraw assign same_again,
    Flat: mask mask unmask layers layers_deep pin pickable,
    Everything: tilt tilt flatten,
};

fn nudge(mut node: NodeMut, stock: &mut Stock) {
    node.translate(stock.dice.offset(2.0));
}

fn walk(mut node: NodeMut, stock: &mut Stock) {
    node.translate(stock.dice.offset(25.0));
}

fn leap(mut node: NodeMut, stock: &mut Stock) {
    node.translate(stock.dice.offset(150.0));
}

fn turn_a_little(mut node: NodeMut, stock: &mut Stock) {
    node.rotate(stock.dice.between(-4.0, 4.0));
}

fn turn(mut node: NodeMut, stock: &mut Stock) {
    let any = stock.dice.between(0.0, 700.0);
    node.set_rotation(stock.dice.one_of(&[0.0, 90.0, any, any]));
}

fn scale(mut node: NodeMut, stock: &mut Stock) {
    let mirror = stock.dice.one_of(&[Vec2::ONE, Vec2::ONE, vec2(-1.0, 1.0)]);
    node.set_scale(stock.dice.size(0.6, 1.5) * mirror);
}

fn skew(mut node: NodeMut, stock: &mut Stock) {
    node.set_skew(stock.dice.offset(9.0));
}

fn tint(mut node: NodeMut, stock: &mut Stock) {
    node.set_color(stock.dice.color());
}

fn fade(mut node: NodeMut, stock: &mut Stock) {
    node.set_opacity(stock.dice.between(-0.3, 1.3));
}

fn dim(mut node: NodeMut, stock: &mut Stock) {
    node.set_opacity(stock.dice.between(0.9, 1.2));
}

fn hide(mut node: NodeMut, _: &mut Stock) {
    node.set_visible(false);
}

fn show(mut node: NodeMut, _: &mut Stock) {
    node.set_visible(true).set_opacity(1.0);
}

fn flash(mut node: NodeMut, stock: &mut Stock) {
    node.set_flash(stock.dice.flash());
}

fn values(mut node: NodeMut, stock: &mut Stock) {
    node.set_values(stock.dice.values());
}

fn resize(mut node: NodeMut, stock: &mut Stock) {
    node.set_size(stock.dice.size(7.0, 60.0)).set_anchor(stock.dice.size(0.0, 1.0));
}

fn reset_size(mut node: NodeMut, _: &mut Stock) {
    node.reset_size().reset_anchor();
}

fn z_index(mut node: NodeMut, stock: &mut Stock) {
    node.set_z_index(stock.dice.order().into());
}

fn global_z(mut node: NodeMut, stock: &mut Stock) {
    node.set_global_z(stock.dice.order().into());
}

fn y_sort(mut node: NodeMut, _: &mut Stock) {
    node.set_y_sort(!node.read().y_sort());
}

fn layers(mut node: NodeMut, stock: &mut Stock) {
    node.set_layers(if stock.dice.one_in(5) { 0 } else { stock.layers() });
}

fn layers_deep(mut node: NodeMut, stock: &mut Stock) {
    node.set_layers_deep(stock.layers());
}

fn pin(mut node: NodeMut, stock: &mut Stock) {
    let pin = Pin::CENTER.offset(stock.dice.offset(40.0));
    node.set_pin(node.read().pin().is_none().then_some(pin));
}

fn pickable(mut node: NodeMut, _: &mut Stock) {
    node.set_pickable(!node.read().pickable());
}

fn mask(mut node: NodeMut, stock: &mut Stock) {
    node.set_mask(Some(stock.mask())).set_size(stock.dice.size(25.0, 90.0));
}

fn unmask(mut node: NodeMut, _: &mut Stock) {
    node.set_mask(None);
}

fn tilt(mut node: NodeMut, stock: &mut Stock) {
    node.set_spatial(Some(stock.dice.tilt()));
}

fn flatten(mut node: NodeMut, _: &mut Stock) {
    node.set_spatial(None);
}

fn resprite(mut node: NodeMut, stock: &mut Stock) {
    if node.read().get::<Sprite>().is_ok() {
        node.set_drawable(stock.sprite());
    }
}

fn redraw(mut node: NodeMut, stock: &mut Stock) {
    node.set_drawable(stock.drawable());
}

fn assign(mut node: NodeMut, stock: &mut Stock) {
    node.assign(stock.node().position(node.read().position()));
}

fn same_again(mut node: NodeMut, _: &mut Stock) {
    node.assign(node.read().to_node());
}

/// Edits its drawable in place.
pub fn content(node: NodeMut, stock: &mut Stock) {
    match node.read().drawable() {
        Drawable::Sprite(_) => edit_sprite(node.get_mut().unwrap(), stock),
        Drawable::SpriteBatch(_) => edit_batch(node.get_mut().unwrap(), stock),
        other if other.is::<Label>() => edit_label(node.get_mut().unwrap(), stock),
        other if other.is::<BitmapLabel>() => edit_bitmap_label(node.get_mut().unwrap(), stock),
        other if other.is::<TileLayer>() => edit_tiles(node.get_mut().unwrap(), stock),
        other if other.is::<Emitter>() => edit_emitter(node.get_mut().unwrap(), stock),
        other if other.is::<Shape>() => edit_shape(node.get_mut().unwrap(), stock),
        other if other.is::<Star>() => node.get_mut::<Star>().unwrap().tips = stock.dice.u32(..12),
        _ => {}
    }
}

fn edit_sprite(sprite: &mut Sprite, stock: &mut Stock) {
    match stock.dice.u8(..if stock.variety >= Variety::Flat { 5 } else { 4 }) {
        4 => sprite.set_frame(&stock.packed_frame()),
        0 => sprite.set_fill_amount(stock.dice.f32()),
        1 => sprite.set_texture(&stock.texture()),
        2 => sprite.blend = stock.dice.one_of(&[Blend::Alpha, Blend::Add]),
        _ => sprite.flip[0] ^= true,
    }
}

fn edit_batch(batch: &mut SpriteBatch, stock: &mut Stock) {
    match stock.dice.u8(..4) {
        3 => {
            let frame = Some(batch.frames.len() as u16);
            batch.frames.push(stock.packed_frame());
            batch.items.push(BatchItem { frame, ..stock.batch_item() });
        }
        0 => batch.items.push(stock.batch_item()),
        1 => batch.items.truncate(batch.items.len() / 2),
        _ => batch.texture = stock.texture(),
    }
}

fn restyled(style: TextStyle, stock: &mut Stock) -> TextStyle {
    let shadow = TextShadow { offset: stock.dice.offset(2.0), color: stock.dice.color() };
    match stock.dice.u8(..6) {
        0..2 => TextStyle { color: stock.dice.color(), ..style },
        2 => TextStyle { shadow: style.shadow.xor(Some(shadow)), ..style },
        3 => TextStyle { letter_spacing: stock.dice.i8(-3..2).into(), ..style },
        _ => TextStyle { font_size: stock.dice.u8(8..20).into(), wrap: Some(20.0), ..style },
    }
}

fn edit_label(label: &mut Label, stock: &mut Stock) {
    let outline = TextOutline { width: 1.5, color: stock.dice.color() };
    match stock.dice.u8(..5) {
        0..3 => label.set_text(stock.dice.number()),
        3 => label.set_style(restyled(label.style(), stock)),
        _ => label.set_outline(stock.dice.bool().then_some(outline)),
    }
}

fn edit_bitmap_label(label: &mut BitmapLabel, stock: &mut Stock) {
    match stock.dice.bool() {
        true => label.set_text(stock.dice.number()),
        false => label.set_style(restyled(label.style(), stock)),
    }
}

fn edit_tiles(layer: &mut TileLayer, stock: &mut Stock) {
    let cell = [stock.dice.i32(-2..20), stock.dice.i32(-1..4)];
    match stock.dice.u32(..9) {
        tile @ 0..4 => layer.set_tile(cell, tile).unwrap(),
        4 => _ = layer.remove_tile(cell),
        5 => layer.style.parallax = Parallax::new(stock.dice.one_of(&[[1.0; 2], [0.7, 0.9]])),
        6 => layer.style.repeat = [stock.dice.bool(), false],
        7 => layer.style.sorts_whole ^= true,
        _ => layer.style.offset = stock.dice.offset(9.0),
    }
}

fn edit_emitter(emitter: &mut Emitter, stock: &mut Stock) {
    let capacity = stock.dice.u32(..40);
    match stock.dice.u8(..5) {
        0 => emitter.stop(),
        1 => emitter.restart(),
        2 => emitter.burst(12),
        3 => emitter.edit(|settings| settings.blend = Blend::Add).unwrap(),
        _ => emitter.edit(|settings| settings.capacity = capacity).unwrap(),
    }
}

fn edit_shape(shape: &mut Shape, stock: &mut Stock) {
    let width = stock.dice.between(0.0, 5.0);
    match stock.dice.u8(..3) {
        0 => shape.fill = (!stock.dice.one_in(5)).then(|| stock.dice.color()),
        1 => shape.stroke = Some(Stroke { width, ..Stroke::default() }),
        _ => shape.figure = stock.shape().figure,
    }
}
