//! A list that scrolls behind a mask, worked by keys, the wheel or the pointer.

use twinpipe::prelude::*;

use super::art::{Art, CREAM, GOLD, INK, MIST, ink};
use super::night::{NIGHTS, Night, Outcome};
use super::stage::{HUD, VIEW};

const ROW: Vec2 = vec2(132.0, 16.0);
/// The height of the opening that the list shows through. Half a row hints at more.
const OPENING: f32 = 4.5 * ROW.y;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Resume,
    Play(usize),
}

pub struct Menu {
    pub node: NodeId,
    list: NodeId,
    highlight: NodeId,
    thumb: NodeId,
    pub rows: Vec<(NodeId, Choice)>,
    selected: usize,
    /// How far up the list is headed.
    scroll: f32,
}

impl Menu {
    pub fn open(scene: &mut Scene, art: &Art, night: &Night) -> Result<Self> {
        let (title, selected) = match night.outcome() {
            None => ("Lamplighter", 0),
            Some(Outcome::Won) => ("Dawn breaks!", (night.level + 1) % NIGHTS.len()),
            Some(Outcome::Lost) => ("Snuffed out", night.level),
        };
        let lit = night.lit();
        let all = night.beacons.len();
        let banished = night.monsters.banished;
        let score = format!("{lit}/{all} lit   {banished} banished   {:.0} s", night.seconds);

        let veil = art.block(VIEW, INK.with_alpha(60)).name("menu").pin(Pin::CENTER);
        let node = scene.spawn(veil);
        let panel = scene.add(node, art.panel([160.0, 128.0]).scale([0.7, 0.7]))?;
        scene.run(panel, Action::scale_to(0.2, [1.0, 1.0]).ease(Ease::BackOut))?;
        for (text, y) in [
            (art.text(title, GOLD).font_size(10.0), 49.0),
            (art.text(&score, CREAM), 35.0),
            (art.text("Enter or click to choose", MIST), -54.0),
        ] {
            scene.add(panel, Node::with(text).position([0.0, y]))?;
        }

        let hanging = |node: Node, x| node.anchor([0.5, 1.0]).position([x, 27.0]);
        let opening = art.block([ROW.x, OPENING], INK).mask(Mask::rect());
        let opening = scene.add(panel, hanging(opening, -3.0))?;
        let list = scene.add(opening, Node::new())?;
        let highlight = Node::with(art.sprite("panel", 1).slice([4.0; 4])).size(ROW);
        let highlight = scene.add(list, highlight)?;
        let resume = night.outcome().is_none().then_some(Choice::Resume);
        let choices = resume.into_iter().chain((0..NIGHTS.len()).map(Choice::Play));
        let rows = choices
            .enumerate()
            .map(|(index, choice)| Ok((add_row(scene, art, list, index, choice)?, choice)));
        let rows: Vec<_> = rows.collect::<Result<_>>()?;

        let track = scene.add(panel, hanging(art.block([4.0, OPENING], INK), 68.0))?;
        let length = OPENING * OPENING / (rows.len() as f32 * ROW.y);
        let thumb = scene.add(track, art.block([2.0, length], ink('B')).anchor([0.5, 1.0]))?;

        scene.node_mut(node)?.set_layers_deep(HUD);
        let mut menu = Self { node, list, highlight, thumb, rows, selected, scroll: 0.0 };
        menu.reveal_selection();
        menu.arrange(scene, 1.0)?;
        Ok(menu)
    }

    pub fn update(&mut self, cx: &mut Context) -> Result<Option<Choice>> {
        let input = &cx.input;
        let asks = |keys: [Key; 2], button: GamepadButton| {
            keys.into_iter().any(|key| input.repeated(key)) || input.pressed(button)
        };
        let step = isize::from(asks([Key::Down, Key::S], GamepadButton::Down))
            - isize::from(asks([Key::Up, Key::W], GamepadButton::Up));
        if step != 0 {
            self.selected = self.selected.saturating_add_signed(step).min(self.rows.len() - 1);
            self.reveal_selection();
        }
        self.scroll_to(self.scroll - input.wheel().y * ROW.y);

        let mut is_chosen = asks([Key::Enter, Key::NumpadEnter], GamepadButton::South);
        let is_clicked = input.pressed(MouseButton::Left);
        if (is_clicked || input.pointer_delta() != Vec2::ZERO)
            && let Some(row) = self.pointed_row(cx)
        {
            self.selected = row;
            is_chosen |= is_clicked;
        }
        self.arrange(&mut cx.scene, (18.0 * cx.delta).min(1.0))?;
        Ok(is_chosen.then(|| self.rows[self.selected].1))
    }

    /// Picking respects the mask, so a row that is scrolled out of sight is never found.
    fn pointed_row(&self, cx: &Context) -> Option<usize> {
        self.rows.iter().position(|(row, _)| cx.is_pointing_at(*row))
    }

    fn reveal_selection(&mut self) {
        let top = self.selected as f32 * ROW.y;
        self.scroll_to(self.scroll.clamp(top + 1.5 * ROW.y - OPENING, top - 0.5 * ROW.y));
    }

    fn scroll_to(&mut self, scroll: f32) {
        self.scroll = scroll.clamp(0.0, self.rows.len() as f32 * ROW.y - OPENING);
    }

    /// Moves the list a fraction of the way to where it is headed.
    fn arrange(&self, scene: &mut Scene, fraction: f32) -> Result {
        let list = scene.node(self.list)?.position().lerp(Vec2::Y * self.scroll, fraction);
        scene.node_mut(self.list)?.set_position(list);
        scene
            .node_mut(self.thumb)?
            .set_position(-list * OPENING / (self.rows.len() as f32 * ROW.y));
        scene.node_mut(self.highlight)?.set_position(row_position(self.selected));
        Ok(())
    }
}

fn row_position(index: usize) -> Vec2 {
    vec2(0.0, -(index as f32 + 0.5) * ROW.y)
}

fn add_row(
    scene: &mut Scene,
    art: &Art,
    list: NodeId,
    index: usize,
    choice: Choice,
) -> Result<NodeId> {
    let (icon, text) = match choice {
        Choice::Resume => (art.sprite("heart", 0), "Resume".to_owned()),
        Choice::Play(level) => {
            (art.sprite("ember", 0), format!("{}  {}", level + 1, NIGHTS[level]))
        }
    };
    let row = scene.add(list, art.block(ROW, Color::TRANSPARENT).position(row_position(index)))?;
    let text = Node::with(art.text(&text, CREAM)).anchor([0.0, 0.5]).position([-46.0, 0.0]);
    scene.add(row, Node::with(icon).position([-56.0, 0.5]))?;
    scene.add(row, text)?;
    Ok(row)
}
