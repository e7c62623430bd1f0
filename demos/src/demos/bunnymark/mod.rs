//! The classic test: bunnies, a node each, for as long as the frame rate holds.

use twinpipe::InputButton;
use twinpipe::prelude::*;

use super::Update;
use super::pixel_art::{Art, CREAM, GOLD, MIST, ink};

const SIZE: Vec2 = vec2(640.0, 360.0);
const FLOOR: f32 = 22.0;
const GRAVITY: f32 = 500.0;
const FIRST_BUNNIES: usize = 200;
const BUNNIES_A_SECOND: f32 = 3000.0;
const MAX_BUNNIES: usize = 1_000_000;
const COATS: [u32; 6] = [0xffffff, 0xffffff, 0xffe2a8, 0xffc4d6, 0xc4e8ff, 0xdcc8ff];

pub fn build() -> Result<(Game, Update)> {
    let (game, mut bunnymark) = Bunnymark::new()?;
    Ok((game, Box::new(move |cx| bunnymark.update(cx))))
}

struct Bunny {
    node: NodeId,
    position: Vec2,
    velocity: Vec2,
}

struct Bunnymark {
    template: Node,
    field: NodeId,
    bunnies: Vec<Bunny>,
    random: fastrand::Rng,
    figures: NodeId,
    /// The frames and the seconds since the figures were written.
    since_written: (u32, f32),
}

impl Bunnymark {
    fn new() -> Result<(Game, Self)> {
        // All comes from one sheet, so that the bunnies alone decide the number of draws.
        let mut scene = Scene::new(SIZE);
        let art = Art::new()?;
        meadow(&mut scene, &art);
        let mut bunnymark = Self {
            template: art.standing("bunny", 0),
            field: scene.spawn(Node::new().name("bunnies")),
            bunnies: Vec::new(),
            random: fastrand::Rng::with_seed(7),
            figures: hud(&mut scene, &art)?,
            since_written: (0, 0.0),
        };
        for _ in 0..FIRST_BUNNIES {
            let place = SIZE * vec2(bunnymark.random.f32(), bunnymark.random.f32());
            bunnymark.add(&mut scene, place)?;
        }
        Ok((Game::new(scene).window_size(SIZE * 2.0), bunnymark))
    }

    fn add(&mut self, scene: &mut Scene, position: Vec2) -> Result {
        let coat = Color::hex(COATS[self.random.usize(..COATS.len())]);
        let node = scene.add(self.field, self.template.clone().position(position).color(coat))?;
        let velocity = (vec2(self.random.f32(), self.random.f32()) - 0.5) * 400.0;
        self.bunnies.push(Bunny { node, position, velocity });
        Ok(())
    }

    fn hop(&mut self, cx: &mut Context) -> Result {
        for Bunny { node, position, velocity } in &mut self.bunnies {
            velocity.y -= GRAVITY * cx.delta;
            *position += *velocity * cx.delta;
            if position.x < 0.0 || position.x > SIZE.x {
                velocity.x = velocity.x.copysign(-position.x);
            }
            if position.y < FLOOR {
                position.y = FLOOR;
                velocity.y = 200.0 + 360.0 * self.random.f32();
            }
            cx.scene.node_mut(*node)?.set_position(*position);
        }
        Ok(())
    }

    /// The frame time is a mean of the game's clock, which is fixed when there is no window.
    fn write_figures(&mut self, cx: &mut Context) -> Result {
        let frames = self.since_written.0 + 1;
        let seconds = self.since_written.1 + cx.frame_time;
        self.since_written = (frames, seconds);
        if seconds < 0.25 && cx.frame > 1 {
            return Ok(());
        }
        self.since_written = (0, 0.0);
        let count = self.bunnies.len();
        let draws = cx.stats.draw_calls;
        let milliseconds = 1000.0 * seconds / frames as f32;
        let text = format!("{count}\n{milliseconds:.1} ms\n{draws}");
        cx.scene.node_mut(self.figures)?.get_mut::<BitmapLabel>()?.set_text(text);
        Ok(())
    }
}

impl Logic for Bunnymark {
    fn update(&mut self, cx: &mut Context) -> Result {
        let is_held = |button: InputButton| cx.input.down(button) || cx.input.pressed(button);
        let pointer = cx.pointer_world().filter(|_| is_held(MouseButton::Left.into()));
        if let Some(source) =
            pointer.or(is_held(Key::Space.into()).then_some(SIZE * vec2(0.5, 0.8)))
        {
            let wanted = (BUNNIES_A_SECOND * cx.delta).round() as usize;
            for _ in 0..wanted.min(MAX_BUNNIES - self.bunnies.len()) {
                self.add(&mut cx.scene, source)?;
            }
        }
        self.hop(cx)?;
        self.write_figures(cx)
    }
}

fn meadow(scene: &mut Scene, art: &Art) {
    let mut band = |top: f32, height: f32, color| {
        scene.spawn(art.block([SIZE.x, height], color).anchor([0.0, 1.0]).position([0.0, top]));
    };
    for step in 0..12u8 {
        let sky = ink('U').to_vec4().lerp(Color::hex(0xd8f4ee).to_vec4(), f32::from(step) / 11.0);
        band(SIZE.y - 27.0 * f32::from(step), 27.0, Color::from_vec4(sky));
    }
    band(42.0, 2.0, ink('L'));
    band(40.0, 40.0, ink('G'));

    let mut random = fastrand::Rng::with_seed(2);
    for (name, count, heights) in [("tree", 36, 36..39), ("plant", 90, 0..30)] {
        for _ in 0..count {
            let place =
                [random.u32(..SIZE.x as u32), random.u32(heights.clone())].map(|at| at as f32);
            scene.spawn(art.standing(name, random.usize(..art.frames(name).len())).position(place));
        }
    }
}

/// Returns the label that holds the figures.
fn hud(scene: &mut Scene, art: &Art) -> Result<NodeId> {
    let panel = scene.spawn(art.panel([192.0, 80.0]).pin(Pin::TOP_LEFT.offset([104.0, -48.0])));
    let names = art.plain_text("Bunnies\nFrame\nDraws", CREAM).font_size(10.0);
    let figures = art.plain_text("", GOLD).font_size(10.0).align(TextAlign::Right);
    scene.add(panel, Node::with(names).anchor([0.0, 1.0]).position([-86.0, 31.0]))?;
    let hint = art.plain_text("Hold space or the mouse for more", MIST);
    scene.add(panel, Node::with(hint).position([0.0, -27.0]))?;
    Ok(scene.add(panel, Node::with(figures).anchor([1.0, 1.0]).position([88.0, 31.0]))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holding_space_or_the_mouse_adds_bunnies() -> Result {
        let (game, bunnymark) = Bunnymark::new()?;
        let mut game = game.start(bunnymark)?;
        game.press(Key::Space).step_for(0.5)?;
        game.release(Key::Space)
            .point_at_world([50.0, 50.0])
            .press(MouseButton::Left)
            .step_for(0.5)?;
        game.release(MouseButton::Left).step_for(1.0)?;

        let figures = game.cx.scene.node(game.logic.figures)?.get::<BitmapLabel>()?;
        assert!(figures.text().starts_with("3200\n16.7 ms"), "{}", figures.text());
        assert_eq!(game.cx.scene.node(game.logic.field)?.children().count(), 3200);
        Ok(())
    }
}
