//! Several clips on one sprite.

use twinpipe::prelude::*;

use crate::support::*;

/// A sprite, and twelve frames that can be told apart.
struct Actor {
    scene: Scene,
    node: NodeId,
    frames: Vec<SpriteFrame>,
}

impl Actor {
    fn new() -> Self {
        let sheet = texture(48, 4, |x, _| Color::rgb(x as u8 / 4 * 20, 0, 255));
        let mut scene = Scene::new([4.0, 4.0]);
        let node = scene.spawn(Node::new().position([2.0, 2.0]));
        Self { scene, node, frames: SpriteFrame::grid(&sheet, 12, 1) }
    }

    /// Four frames, each of some eighths of a second.
    fn clip(&self, first: usize, eighths: f32) -> Clip {
        Clip::new(self.frames[first..first + 4].to_vec(), 8.0 / eighths)
    }

    fn run(&mut self, action: Action) -> ActionId {
        self.scene.run(self.node, action).unwrap()
    }

    fn frame(&self) -> usize {
        let shown = self.scene.node(self.node).unwrap().get::<Sprite>().unwrap().sprite_frame();
        self.frames.iter().position(|frame| Some(frame) == shown).unwrap()
    }

    /// The frame after each of some eighths of a second. One long step must end on the same.
    fn film(&mut self, eighths: usize) -> Vec<usize> {
        let mut at_once = Self { scene: self.scene.clone(), frames: self.frames.clone(), ..*self };
        at_once.scene.advance(eighths as f32 / 8.0);
        let film = (0..eighths).map(|_| {
            self.scene.advance(0.125);
            self.frame()
        });
        let film: Vec<_> = film.collect();
        assert_eq!(film.last(), Some(&at_once.frame()));
        film
    }
}

const ATTACK_THEN_WALK: [usize; 10] = [4, 5, 5, 6, 6, 7, 7, 0, 1, 2];

#[test]
fn a_one_shot_plays_over_the_loop_and_hands_back_to_it() {
    let mut actor = Actor::new();
    let walk = actor.clip(0, 1.0);
    actor.scene.play(actor.node, &walk).unwrap();
    actor.run(Action::play(&actor.clip(4, 2.0)));
    let mut renderers = renderers();
    for expected in ATTACK_THEN_WALK {
        actor.scene.play(actor.node, &walk).unwrap();
        actor.scene.advance(0.125);
        assert_eq!(actor.frame(), expected);
        let picture = renderers[0].capture(&mut actor.scene).unwrap();
        assert_at(&picture, [2, 2], Color::rgb(expected as u8 * 20, 0, 255));
    }
}

#[test]
fn it_does_so_however_the_two_were_started() {
    let mut actor = Actor::new();
    let walk = Action::play(&actor.clip(0, 1.0));
    let attack = Action::play(&actor.clip(4, 2.0));
    let footsteps = walk.clone().then(Action::call(|_, _| {})).forever();
    for actions in [
        vec![attack.clone(), walk.clone().forever()],
        vec![footsteps, attack.clone()],
        vec![attack.clone().with(walk.clone().forever())],
        vec![walk.clone().repeat(9), attack.clone().with(Action::rotate_by(9.0, 0.0))],
    ] {
        actor.scene.cancel_all(actor.node);
        actions.into_iter().for_each(|action| _ = actor.run(action));
        assert_eq!(actor.film(10), ATTACK_THEN_WALK);
    }
}

#[test]
fn the_clip_that_began_last_is_on_top() {
    let mut actor = Actor::new();
    actor.run(Action::delay(0.25).then(Action::play(&actor.clip(8, 1.0))));
    actor.run(Action::play(&actor.clip(4, 2.0)));
    assert_eq!(actor.film(7), [4, 8, 9, 10, 11, 7, 7]);

    actor.scene.cancel_all(actor.node);
    actor.run(Action::play(&actor.clip(0, 1.0)).forever());
    let later = actor.run(Action::play(&actor.clip(4, 2.0)).forever());
    assert_eq!(actor.film(9), [4, 5, 5, 6, 6, 7, 7, 4, 4]);
    actor.scene.cancel(later);
    assert_eq!(actor.film(2), [2, 3]);
}

#[test]
fn a_loop_that_starts_under_a_one_shot_waits_unseen() {
    let mut actor = Actor::new();
    actor.run(Action::play(&actor.clip(4, 1.0)).then(Action::Show));
    assert_eq!(actor.film(1), [5]);
    actor.scene.play(actor.node, &actor.clip(0, 4.0)).unwrap();
    assert_eq!(actor.frame(), 5);
    assert_eq!(actor.film(4), [6, 7, 0, 1]);
}
