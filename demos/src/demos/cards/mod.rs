//! Totems: take turns to put cards on nine places, and turn your rival's over with higher numbers.

mod art;
mod card;
mod deck;
mod dialog;
mod help;
mod rules;
mod settings;
mod table;
#[cfg(test)]
mod tests;
mod title;

use std::cmp::Ordering;

use twinpipe::prelude::*;

use super::Update;
use art::{Art, color_of};
use deck::Deck;
use dialog::Dialog;
use help::Help;
use rules::{HAND, Side, TOTEMS};
use settings::Settings;
use table::Table;
use title::Title;

pub fn build() -> Result<(Game, Update)> {
    let (game, mut totems) = Totems::new()?;
    Ok((game, Box::new(move |cx| totems.update(cx))))
}

struct Totems {
    art: Art,
    title: Title,
    table: Option<Table>,
    settings: Settings,
    deck: Deck,
    help: Help,
    pause: (Dialog, [NodeId; 3]),
    result: (Dialog, [NodeId; 2]),
    verdict: NodeId,
    /// They take turns to begin.
    first: Side,
    random: fastrand::Rng,
}

impl Totems {
    fn new() -> Result<(Game, Self)> {
        let art = Art::new()?;
        let mut scene = Scene::new([960, 600]);
        scene.fit = Fit::Reflow;
        scene.camera_mut().projection =
            Projection::Perspective(Perspective { fov: 30.0, ..Default::default() });
        scene.node_mut(scene.root())?.set_theme(art.theme.clone());
        scene.spawn(Node::sprite(&art.felt).layout(Layout::item().fill_view()));

        let title = Title::add(&mut scene, &art)?;
        let pause = Dialog::add(&mut scene, &art, "Paused", 340.0)?;
        let pause_buttons = pause.add_buttons(&mut scene, ["Resume", "Settings", "Leave"])?;
        let result = Dialog::add(&mut scene, &art, "Result", 360.0)?;
        scene.node_mut(result.modal)?.get_mut::<Modal>()?.dismissable = false;
        let verdict =
            scene.add(result.panel, Node::with(art.theme.label("").align(TextAlign::Center)))?;
        let result_buttons = result.add_buttons(&mut scene, ["Play again", "Leave"])?;
        let totems = Self {
            settings: Settings::add(&mut scene, &art)?,
            help: Help::add(&mut scene, &art)?,
            deck: Deck::add(&mut scene, &art)?,
            art,
            title,
            table: None,
            pause: (pause, pause_buttons),
            result: (result, result_buttons),
            verdict,
            first: Side::Player,
            random: fastrand::Rng::with_seed(0),
        };
        Ok((Game::new(scene), totems))
    }

    /// Ends the match, if there is one, and goes to a new one or to the title.
    fn change_screen(&mut self, cx: &mut Context, deals: bool) -> Result {
        let scene = &mut cx.scene;
        self.table.take().into_iter().try_for_each(|table| scene.remove(table.node))?;
        self.pause.0.close(scene)?;
        self.result.0.close(scene)?;
        scene.node_mut(self.title.node)?.set_visible(!deals);
        cx.ui.focus((!deals).then_some(self.title.play));
        if deals {
            // The moment of the click shuffles the cards.
            self.random.seed(cx.frame);
            let hands =
                [self.deck.totems.clone(), (0..TOTEMS.len()).collect()].map(|mut totems| {
                    self.random.shuffle(&mut totems);
                    totems[..HAND].to_vec()
                });
            self.table = Some(Table::deal(scene, &self.art, hands, self.first)?);
            self.first = self.first.other();
        }
        Ok(())
    }

    fn announce(&self, scene: &mut Scene, [own, rivals]: [usize; 2]) -> Result {
        let heading = match own.cmp(&rivals) {
            Ordering::Greater => "You win!",
            Ordering::Less => "You lose",
            Ordering::Equal => "A draw",
        };
        scene.node_mut(self.result.0.heading)?.get_mut::<Label>()?.set_text(heading);
        let count = |count: usize, side| {
            Span::new(count.to_string()).bold().font_size(30.0).color(color_of(side))
        };
        scene.node_mut(self.verdict)?.get_mut::<Label>()?.set_spans([
            format!("{}  ", self.settings.name()).into(),
            count(own, Side::Player),
            "  :  ".into(),
            count(rivals, Side::Rival),
            "  Rival".into(),
        ]);
        self.result.0.open(scene)
    }

    fn follow_menus(&mut self, cx: &mut Context) -> Result {
        let ([resume, settings, leave], [again, leave_result]) = (self.pause.1, self.result.1);
        let backs_out = cx.input.pressed(Key::Escape) || cx.input.pressed(GamepadButton::Start);
        let pauses = |table: &Table| cx.clicked(table.pause) || backs_out && !cx.ui.took_keys();
        let opened = [
            (&self.pause.0, self.table.as_ref().is_some_and(pauses)),
            (&self.settings.dialog, cx.clicked(self.title.settings) || cx.clicked(settings)),
            (&self.help.dialog, cx.clicked(self.title.help)),
            (
                &self.deck.dialog,
                cx.clicked(self.title.deck) || cx.clicked_link(self.help.text).is_some(),
            ),
        ];
        opened
            .into_iter()
            .filter(|(_, opens)| *opens)
            .try_for_each(|(dialog, _)| dialog.open(&mut cx.scene))?;
        if cx.clicked(resume) {
            self.pause.0.close(&mut cx.scene)?;
        }
        if cx.clicked(self.title.play) || cx.clicked(again) {
            self.change_screen(cx, true)?;
        }
        if cx.frame == 0 || cx.clicked(leave) || cx.clicked(leave_result) {
            self.change_screen(cx, false)?;
        }
        self.settings.update(cx)?;
        self.deck.update(cx, &self.art)?;
        self.help.update(cx)
    }
}

impl Logic for Totems {
    fn update(&mut self, cx: &mut Context) -> Result {
        self.follow_menus(cx)?;
        let Some(table) = &mut self.table else {
            return self.title.animate(&mut cx.scene, cx.delta);
        };
        let is_playing = !self.pause.0.is_open(&cx.scene) && !self.result.0.is_open(&cx.scene);
        if is_playing {
            table.update(cx, &self.settings, &mut self.random)?;
        }
        table.show(&mut cx.scene, &self.settings, cx.delta)?;
        let scores = [Side::Player, Side::Rival].map(|side| table.score(side));
        if is_playing && table.is_over() { self.announce(&mut cx.scene, scores) } else { Ok(()) }
    }
}
