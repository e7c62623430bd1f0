//! Random edits of layouts, widgets and rich text.

use twinpipe::prelude::*;

use super::dice::Dice;
use super::editor::{Editor, Prop, lasting_nodes};
use super::node_edits::{Edit, edits};
use super::stock::{Stock, Variety};

pub const EDITS: &[Edit<fn(&mut Editor)>] = edits! {
    Sprites: lay_out lay_out stop_laying_out add_widget add_widget become_widget use_widget,
    Sprites: use_widget use_widget show_or_hide theme disable rewrite rewrite settle,
};

/// Panels of widgets, in a grid that fills the view.
pub fn menus(editor: &mut Editor) {
    let theme = any_theme(&mut editor.stock);
    let grid = editor.scene.spawn(Node::new().layout(Layout::grid(2).fill_view()).theme(theme));
    editor.groups.push(grid);
    for _ in 0..4 {
        let panel = Node::with(container(editor.dice())).layout(any_layout(editor.dice()));
        let panel = editor.scene.add(grid, panel).unwrap();
        editor.groups.push(panel);
    }
    (0..14).for_each(|_| add_widget(editor));
}

/// Also what is out of view. The copy has the scene's root under its own.
pub fn assert_laid_out_alike(scene: &Scene, copy: &Scene, context: &str) {
    for (node, fresh) in lasting_nodes(scene).zip(lasting_nodes(copy).skip(1)) {
        let [found, expected] = [node, fresh].map(|it| it.bounds().moved(it.position()));
        let is_near = found.grown(0.01).encloses(expected) && expected.grown(0.01).encloses(found);
        let is_hidden = !node.lineage().all(NodeRef::visible);
        assert!(
            is_near || is_hidden,
            "{:?} is at {found:?}, not {expected:?}; {context}",
            node.id()
        );
    }
}

fn words(dice: &mut Dice) -> String {
    (0..dice.u8(..5)).map(|_| dice.number() + " ").collect()
}

fn any_length(dice: &mut Dice) -> Length {
    let some =
        [Length::Units(dice.between(10.0, 70.0)), Length::Percent(dice.between(20.0, 100.0))];
    if dice.one_in(4) { dice.one_of(&some) } else { Length::Auto }
}

fn any_layout(dice: &mut Dice) -> Layout {
    let table = Layout::table([Length::Auto, Length::Share(1.0)]);
    let flows = [
        Layout::row(),
        Layout::column(),
        Layout::grid(2),
        Layout::grid_fit(30.0),
        table,
        Layout::stack(),
        Layout::item(),
    ];
    let aligns = [None, None, Some(Align::Start), Some(Align::Center), Some(Align::Stretch)];
    Layout {
        wrap: dice.one_in(3),
        align: dice.one_of(&aligns),
        align_self: dice.one_of(&aligns),
        justify: dice.one_of(&[None, Some(Justify::Center), Some(Justify::Between)]),
        width: any_length(dice),
        height: any_length(dice),
        max_width: any_length(dice),
        grow: dice.one_of(&[0.0, 1.0]),
        free: dice.one_in(12),
        fill_view: dice.one_in(20),
        ..dice.one_of(&flows).gap(dice.between(0.0, 4.0)).padding(dice.between(0.0, 4.0))
    }
}

fn any_theme(stock: &mut Stock) -> Theme {
    let theme = Theme {
        font_size: stock.dice.u8(6..11).into(),
        accent: stock.dice.color(),
        ..Theme::dark()
    };
    let skin = Skin::frame(&stock.texture()).slice([3.0; 4]);
    theme.skin(stock.dice.one_of(&[Part::Button, Part::Panel, Part::Field]), skin)
}

fn rich_label(stock: &mut Stock) -> Label {
    let span = |_| match (Span::new(words(&mut stock.dice)), stock.dice.u8(..5)) {
        (_, 0) => Span::picture(&stock.texture()),
        (span, 1) => span.color(stock.dice.color()).underline(),
        (span, 2) => span.font_size(stock.dice.u8(6..16).into()).bold(),
        (span, _) => span,
    };
    Label::rich((0..3).map(span)).font_size(9.0)
}

fn container(dice: &mut Dice) -> Drawable {
    match dice.u8(..3) {
        0 => ScrollView::along([dice.bool(), true]).into(),
        _ => Panel::new().into(),
    }
}

fn widget(stock: &mut Stock) -> Drawable {
    let text = words(&mut stock.dice);
    match stock.dice.u8(..22) {
        0..2 => Button::new(text).into(),
        2 => Button::primary(text).icon(&stock.texture()).into(),
        3..5 => Toggle::new(text, stock.dice.bool()).into(),
        5 => Slider::new(0.0..=1.0, stock.dice.f32()).into(),
        6 => ProgressBar::new(stock.dice.f32()).text(text).into(),
        7 => Dropdown::new([text, "Other".into()], 0).into(),
        8 => TextField::new(text).placeholder("Name").into(),
        9..11 => List::new((0..stock.dice.u8(..20)).map(|row| row.to_string())).into(),
        11..14 => container(&mut stock.dice),
        14 if stock.dice.one_in(3) => Modal::new().into(),
        _ => rich_label(stock).into(),
    }
}

fn edit_any(editor: &mut Editor, edit: impl FnOnce(NodeMut, &mut Stock)) {
    let id = editor.any_node();
    edit(editor.scene.node_mut(id).unwrap(), &mut editor.stock);
}

fn lay_out(editor: &mut Editor) {
    edit_any(editor, |mut node, stock| _ = node.set_layout(any_layout(&mut stock.dice)));
}

fn stop_laying_out(editor: &mut Editor) {
    edit_any(editor, |mut node, _| _ = node.set_layout(None));
}

fn become_widget(editor: &mut Editor) {
    edit_any(editor, |mut node, stock| _ = node.set_drawable(widget(stock)));
}

fn theme(editor: &mut Editor) {
    edit_any(editor, |mut node, stock| _ = node.set_theme(any_theme(stock)));
}

fn disable(editor: &mut Editor) {
    edit_any(editor, |mut node, stock| _ = node.set_disabled(stock.dice.one_in(3)));
}

fn show_or_hide(editor: &mut Editor) {
    let hidden = editor.node_where(|node| !node.visible() && node.attached::<Prop>().is_none());
    let id = hidden.unwrap_or_else(|| editor.any_node());
    editor.scene.node_mut(id).unwrap().set_visible(hidden.is_some());
}

fn add_widget(editor: &mut Editor) {
    let parent = editor.any_group();
    let node = Node::with(widget(&mut editor.stock));
    editor.scene.add(parent, node).unwrap();
}

fn use_widget(editor: &mut Editor) {
    let Some(id) = editor.node_where(|node| matches!(node.drawable(), Drawable::User(_))) else {
        return;
    };
    let (text, amount) = (words(editor.dice()), editor.dice().f32());
    let node = editor.scene.node_mut(id).unwrap();
    match node.read().drawable() {
        it if it.is::<Button>() => node.get_mut::<Button>().unwrap().text = text,
        it if it.is::<Toggle>() => node.get_mut::<Toggle>().unwrap().text = text,
        it if it.is::<Slider>() => node.get_mut::<Slider>().unwrap().value = amount,
        it if it.is::<ProgressBar>() => node.get_mut::<ProgressBar>().unwrap().text = text,
        it if it.is::<Dropdown>() => node.get_mut::<Dropdown>().unwrap().options[0] = text,
        it if it.is::<TextField>() => node.get_mut::<TextField>().unwrap().text = text,
        it if it.is::<ScrollView>() => {
            node.get_mut::<ScrollView>().unwrap().scroll_to([amount * 60.0; 2])
        }
        it if it.is::<List>() => {
            let list = node.get_mut::<List>().unwrap();
            list.items.push(text);
            list.selected = Some((amount * 9.0) as usize);
            list.show_row((amount * 20.0) as usize);
        }
        _ => {}
    }
}

fn rewrite(editor: &mut Editor) {
    let Some(id) = editor.node_where(|node| node.drawable().is::<Label>()) else { return };
    let stock = &mut editor.stock;
    let label = editor.scene.node_mut(id).unwrap().get_mut::<Label>().unwrap();
    match stock.dice.u8(..5) {
        0 => label.set_max_lines(stock.dice.bool().then_some(1)),
        1 => label.set_revealed(Some(stock.dice.usize(..12))),
        2 => label.set_weight(stock.dice.u16(400..900)),
        _ => label.set_spans(rich_label(stock).spans().to_vec()),
    }
}

/// A game may ask for the layout between any two edits.
fn settle(editor: &mut Editor) {
    editor.scene.lay_out().unwrap();
}
