//! One match: the hands, the board and the score.

use twinpipe::prelude::*;

use super::art::{Art, CARD, GOLD, color_of};
use super::card::Card;
use super::rules::{Board, CELLS, HAND, Side, TOTEMS};
use super::settings::Settings;

const GAP: f32 = 6.0;
/// Of all but the cards: across, and down.
const CHROME: Vec2 = vec2(44.0, 100.0);
const GLIDE_SECONDS: f32 = 0.35;
const THINKING_SECONDS: f32 = 0.7;

pub struct Table {
    pub node: NodeId,
    pub pause: NodeId,
    pub slots: Vec<NodeId>,
    pub board: Board,
    /// The player's and the rival's.
    pub hands: [Vec<Card>; 2],
    pub turn: Side,
    arena: NodeId,
    racks: [NodeId; 2],
    scores: [NodeId; 2],
    hint: NodeId,
    played: Vec<(usize, Card)>,
    /// The card that goes to the next cell that is clicked.
    chosen: Option<NodeId>,
    /// Since the last card came to rest.
    calm_seconds: f32,
}

impl Table {
    pub fn deal(scene: &mut Scene, art: &Art, hands: [Vec<usize>; 2], turn: Side) -> Result<Self> {
        let layout = Layout::column().fill_view().padding(8.0).gap(4.0);
        let node = scene.spawn(Node::new().name("table").layout(layout));
        let bar = scene.add(node, Node::new().layout(Layout::row().gap(12.0)))?;
        let score = |align| {
            let label = art.theme.label("").font_size(20.0).max_lines(1).align(align);
            Node::with(label).layout(Layout::item().grow(1.0))
        };
        let own = scene.add(bar, score(TextAlign::Right))?;
        let pause =
            scene.add(bar, Node::with(Button::new("Menu")).name("pause").focusable(false))?;
        let scores = [own, scene.add(bar, score(TextAlign::Left))?];

        let arena = scene.add(node, Node::new())?;
        let own = scene.add(arena, Node::new())?;
        // A card that is played passes over the hands.
        let grid = scene.add(arena, Node::new().layout(Layout::grid(3).gap(GAP)).z_index(1))?;
        let racks = [own, scene.add(arena, Node::new())?];
        let slot = Shape::rounded_rect(CARD, 10.0).fill(Color::WHITE.with_alpha(60));
        let slot = Node::with(slot).layout(Layout::stack().centered().glide(GLIDE_SECONDS));
        let slots = (0..CELLS).map(|_| scene.add(grid, slot.clone())).collect::<Result<_, _>>()?;
        let hint = art.theme.label("").font_size(16.0).align(TextAlign::Center).max_lines(1);
        let hint = scene.add(node, Node::with(hint))?;

        let mut deal = |side: Side| -> Result<Vec<Card>> {
            let totems = hands[side as usize].iter();
            totems.map(|totem| Card::add(scene, art, racks[side as usize], *totem, side)).collect()
        };
        let hands = [deal(Side::Player)?, deal(Side::Rival)?];
        let (board, played, chosen, calm_seconds) = Default::default();
        Ok(Self {
            node,
            pause,
            slots,
            board,
            hands,
            turn,
            arena,
            racks,
            scores,
            hint,
            played,
            chosen,
            calm_seconds,
        })
    }

    pub fn score(&self, side: Side) -> usize {
        self.board.count(side) + self.hands[side as usize].len()
    }

    pub fn is_over(&self) -> bool {
        self.played.len() == CELLS && self.calm_seconds > THINKING_SECONDS
    }

    pub fn update(
        &mut self,
        cx: &mut Context,
        settings: &Settings,
        random: &mut fastrand::Rng,
    ) -> Result {
        let is_calm = !self
            .hands
            .iter()
            .flatten()
            .chain(self.played.iter().map(|it| &it.1))
            .any(Card::is_turning);
        self.calm_seconds =
            if is_calm { self.calm_seconds + cx.delta * settings.speed } else { 0.0 };
        match self.turn {
            Side::Player => self.follow_player(cx)?,
            Side::Rival if self.calm_seconds > THINKING_SECONDS => {
                let [player, rival] = self
                    .hands
                    .each_ref()
                    .map(|hand| Vec::from_iter(hand.iter().map(|it| it.totem)));
                if let Some((_, card, cell)) =
                    self.board.best_move(Side::Rival, [&rival, &player], settings.rival, random)
                {
                    self.play(&mut cx.scene, card, cell)?;
                }
            }
            Side::Rival => {}
        }
        Ok(())
    }

    /// A card is dragged to a cell, or chosen and then its cell is.
    fn follow_player(&mut self, cx: &mut Context) -> Result {
        let hand = &self.hands[Side::Player as usize];
        if let Some(card) = hand.iter().find(|card| cx.clicked(card.node)) {
            self.chosen = self.chosen.is_none_or(|old| old != card.node).then_some(card.node);
            cx.ui.focus(
                self.chosen
                    .and(self.board.free_cells().next())
                    .map_or(card.node, |it| self.slots[it]),
            );
        } else if cx.ui.focused().is_none() {
            cx.ui.focus(hand.first().map(|card| card.node));
        }
        let chosen_move = self.board.free_cells().find_map(|cell| {
            let slot = self.slots[cell];
            let node = cx.dropped_on(slot).or(self.chosen.filter(|_| cx.clicked(slot)))?;
            Some((hand.iter().position(|card| card.node == node)?, cell))
        });
        let Some((card, cell)) = chosen_move else { return Ok(()) };
        cx.ui.focus(None);
        self.play(&mut cx.scene, card, cell)
    }

    fn play(&mut self, scene: &mut Scene, card: usize, cell: usize) -> Result {
        let mut card = self.hands[self.turn as usize].remove(card);
        card.set_face_up(true);
        scene.reparent_in_place(card.node, self.slots[cell])?;
        scene.node_mut(card.node)?.set_draggable(false).set_focusable(None).set_tooltip("");
        scene.node_mut(self.slots[cell])?.set_z_index(self.played.len() as i32 + 1);
        let captured = self.board.play(cell, card.totem, self.turn);
        let captured = self.played.iter_mut().filter(|(cell, _)| captured.contains(cell));
        captured.for_each(|(_, card)| card.change_sides());
        self.played.push((cell, card));
        (self.turn, self.chosen, self.calm_seconds) = (self.turn.other(), None, 0.0);
        Ok(())
    }

    /// Every setter here ignores a value that is the same, so a table at rest costs nothing.
    pub fn show(&mut self, scene: &mut Scene, settings: &Settings, seconds: f32) -> Result {
        let is_players = self.turn == Side::Player && self.played.len() < CELLS;
        let [in_hand, on_board] = self.arrange(scene)?;
        for (cell, slot) in self.slots.iter().enumerate() {
            let is_open = is_players && self.chosen.is_some() && self.board.0[cell].is_none();
            scene.node_mut(*slot)?.set_size(on_board).set_focusable(is_open.then_some(true));
            scene.node_mut(*slot)?.set_color(if is_open { GOLD } else { Color::BLACK });
        }
        for card in self.hands.iter_mut().flatten() {
            let is_own = card.owner == Side::Player;
            let is_shown = is_own || settings.open_hands;
            let mut node = scene.node_mut(card.node)?;
            node.set_size(in_hand).set_draggable(is_own && is_players);
            node.set_focusable((is_own && is_players).then_some(true));
            node.set_tooltip(if is_shown { TOTEMS[card.totem].name } else { "" });
            card.set_face_up(is_shown);
        }
        for (_, card) in &self.played {
            scene.node_mut(card.node)?.set_size(on_board);
        }
        self.write(scene, settings)?;
        scene.lay_out()?;
        for card in
            self.hands.iter_mut().flatten().chain(self.played.iter_mut().map(|it| &mut it.1))
        {
            card.animate(scene, seconds * settings.speed, self.chosen == Some(card.node))?;
        }
        Ok(())
    }

    /// The hands lie beside the board in a wide view, and below and above it in a tall one. Returns
    /// the size of a card in a hand, and on the board.
    fn arrange(&self, scene: &mut Scene) -> Result<[Vec2; 2]> {
        let room = scene.view_around(self.node).unwrap_or_default().size() - CHROME;
        let is_wide = room.x > room.y;
        let of_height = |height: f32| (CARD * height.max(20.0) / CARD.y).floor();
        let per_width = CARD.y / CARD.x;
        let [in_hand, on_board] = match is_wide {
            true => [of_height((room.y / 3.0).min((room.x - 60.0) / 7.0 * per_width)); 2],
            false => {
                let in_hand = of_height((room.x / HAND as f32 * per_width).min(room.y / 6.0));
                [
                    in_hand,
                    of_height(
                        (room.x / 3.0 * per_width).min((room.y - 2.0 * in_hand.y - 40.0) / 3.0),
                    ),
                ]
            }
        };
        let (arena, rack) = match is_wide {
            true => (Layout::row(), Layout::row().wrap().width(2.0 * in_hand.x + GAP)),
            false => (Layout::column(), Layout::row().height(in_hand.y)),
        };
        scene
            .node_mut(self.arena)?
            .set_layout(arena.grow(1.0).align(Align::Center).justify(Justify::Evenly));
        for id in self.racks {
            scene.node_mut(id)?.set_layout(rack.clone().centered().gap(GAP).glide(GLIDE_SECONDS));
        }
        let [own, rival] = self.racks;
        let order = if is_wide { [own, rival] } else { [rival, own] };
        let children: Vec<_> = scene.node(self.arena)?.children().collect();
        if children[0] != order[0] {
            [children[1], order[1]]
                .into_iter()
                .try_for_each(|id| scene.reparent(id, self.arena))?;
        }
        Ok([in_hand, on_board])
    }

    fn write(&self, scene: &mut Scene, settings: &Settings) -> Result {
        let count = |side| Span::new(self.score(side).to_string()).bold().color(color_of(side));
        let hint = match (self.turn, self.chosen) {
            _ if self.played.len() == CELLS => "",
            (Side::Rival, _) => "Your rival is thinking…",
            (Side::Player, None) => "Drag a card to the board, or choose one",
            (Side::Player, Some(_)) => "Now choose its place",
        };
        for (id, spans) in [
            (self.scores[0], vec![count(Side::Player), "  ".into(), settings.name().into()]),
            (self.scores[1], vec![count(Side::Rival), "  Rival".into()]),
            (self.hint, vec![hint.into()]),
        ] {
            if scene.node(id)?.get::<Label>()?.spans() != spans {
                scene.node_mut(id)?.get_mut::<Label>()?.set_spans(spans);
            }
        }
        Ok(())
    }
}
