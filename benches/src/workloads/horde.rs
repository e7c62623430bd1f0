//! A survivors game: a y-sorted crowd, bullets, hits, a tile map and a HUD.

use twinpipe::prelude::*;

use super::Built;
use crate::plan::horde::{Hit, Horde, LEAD_IN};
use crate::plan::horde_art::{self as art, BAR, ENEMY_KINDS, MAP_SIDE, TILE};
use crate::plan::{TICK, VIEW};

const WORLD: u32 = 1;
const HUD: u32 = 2;

pub fn build(enemies: usize) -> Built {
    let mut scene = Scene::new(VIEW);
    scene.cameras = vec![
        Camera { mask: WORLD, ..Camera::default() },
        Camera { mask: HUD, depth: 1, ..Camera::default() },
    ];
    let mut game = Survivors::new(&mut scene, Horde::new(enemies))?;
    for _ in 0..LEAD_IN {
        game.update(&mut scene)?;
    }
    Ok((scene, Box::new(move |scene| game.update(scene))))
}

struct Survivors {
    horde: Horde,
    pictures: Pictures,
    /// The parent of the hero and the enemies.
    crowd: NodeId,
    /// The parent of sparks and numbers.
    effects: NodeId,
    hero: NodeId,
    enemies: Vec<EnemyNodes>,
    bullets: Vec<NodeId>,
    hud: Hud,
}

struct EnemyNodes {
    feet: NodeId,
    body: NodeId,
    health: NodeId,
}

impl Survivors {
    fn new(scene: &mut Scene, horde: Horde) -> Result<Self> {
        let pictures = Pictures::new()?;
        scene.spawn(Node::with(ground()?));
        let crowd = scene.spawn(Node::new().y_sort(true));
        let hero = scene.add(crowd, Node::new())?;
        pictures.add_character(scene, hero, ENEMY_KINDS)?;
        let bullet = Sprite::new(&Texture2D::new(art::bullet()?)).blend(Blend::Add);
        let bullets = horde.bullets.iter().map(|_| scene.spawn(Node::with(bullet.clone())));
        let bullets = bullets.collect();
        let effects = scene.spawn(Node::new());
        let hud = Hud::new(scene, &pictures)?;
        Ok(Self { horde, pictures, crowd, effects, hero, enemies: Vec::new(), bullets, hud })
    }

    fn update(&mut self, scene: &mut Scene) -> Result {
        self.horde.step();
        for &index in &self.horde.spawned {
            let nodes = self.spawn_enemy(scene, self.horde.enemies[index].kind)?;
            match self.enemies.get_mut(index) {
                Some(dead) => scene.remove(std::mem::replace(dead, nodes).feet)?,
                None => self.enemies.push(nodes),
            }
        }
        for hit in &self.horde.hits {
            self.show_hit(scene, hit)?;
        }
        for (enemy, nodes) in self.horde.enemies.iter().zip(&self.enemies) {
            scene.node_mut(nodes.feet)?.set_position(enemy.drawn_at());
            if enemy.flash_ends_at == self.horde.frame {
                scene.node_mut(nodes.body)?.set_flash(Color::TRANSPARENT);
            }
        }
        for (bullet, node) in self.horde.bullets.iter().zip(&self.bullets) {
            scene.node_mut(*node)?.set_position(bullet.position);
        }
        scene.node_mut(self.hero)?.set_position(self.horde.hero);
        scene.camera_mut().position = Some(self.horde.hero);
        self.hud.show(scene, &self.horde)?;
        scene.advance(TICK);
        Ok(())
    }

    fn spawn_enemy(&self, scene: &mut Scene, kind: usize) -> Result<EnemyNodes> {
        let feet = scene.add(self.crowd, Node::new())?;
        let body = self.pictures.add_character(scene, feet, kind)?;
        let back = self.pictures.block(BAR, art::BAR_BACK).position(art::BAR_OFFSET);
        let back = scene.add(feet, back)?;
        let health = scene.add(back, self.pictures.block(BAR, art::BAR_FILL))?;
        Ok(EnemyNodes { feet, body, health })
    }

    fn show_hit(&self, scene: &mut Scene, hit: &Hit) -> Result {
        let nodes = &self.enemies[hit.enemy];
        scene.node_mut(nodes.body)?.set_flash(Color::WHITE);
        scene.node_mut(nodes.health)?.set_size([self.horde.enemies[hit.enemy].health, BAR.y]);

        let sparks = Node::with(art::sparks(hit.spark_seed)?).position(hit.position);
        let sparks = scene.add(self.effects, sparks)?;
        scene.run(sparks, Action::delay(art::SPARK_FRAMES as f32 * TICK).then(Action::Remove))?;

        let number = Node::with(art::number(hit.damage)).position(hit.position);
        let number = scene.add(self.effects, number)?;
        let seconds = art::NUMBER_FRAMES as f32 * TICK;
        let rise = Action::move_by(seconds, [0.0, art::NUMBER_FRAMES as f32]);
        scene.run(number, rise.with(Action::fade_to(seconds, 0.0)).then(Action::Remove))?;
        Ok(())
    }
}

struct Pictures {
    frames: Vec<SpriteFrame>,
    /// One for each kind of character.
    walks: Vec<Clip>,
    shadow: Texture2D,
    white: Texture2D,
}

impl Pictures {
    fn new() -> Result<Self> {
        let sheet = Texture2D::with(art::characters()?, Sampling::NEAREST, None);
        let frames = SpriteFrame::grid(&sheet, art::WALK_FRAMES as u32, ENEMY_KINDS as u32 + 1);
        let walk = |frames: &[SpriteFrame]| Clip::new(frames.to_vec(), art::WALK_RATE);
        Ok(Self {
            walks: frames.chunks(art::WALK_FRAMES).map(walk).collect(),
            frames,
            shadow: Texture2D::new(art::shadow()?),
            white: Texture2D::solid(Color::WHITE),
        })
    }

    fn standing(&self, kind: usize) -> Node {
        Node::with(Sprite::from_frame(&self.frames[kind * art::WALK_FRAMES]))
    }

    /// Adds a shadow and a walking body, and returns the body.
    fn add_character(&self, scene: &mut Scene, feet: NodeId, kind: usize) -> Result<NodeId> {
        scene.add(feet, Node::sprite(&self.shadow))?;
        let body = scene.add(feet, self.standing(kind).position(art::BODY_OFFSET))?;
        scene.play(body, &self.walks[kind])?;
        Ok(body)
    }

    /// A solid rectangle, placed by its bottom left.
    fn block(&self, size: Vec2, color: Color) -> Node {
        Node::sprite(&self.white).size(size).color(color).anchor([0.0, 0.0])
    }
}

struct Hud {
    experience: NodeId,
    kills: NodeId,
}

impl Hud {
    fn new(scene: &mut Scene, pictures: &Pictures) -> Result<Self> {
        let hud = scene.spawn(Node::new());
        scene.add(hud, pictures.block(art::PANEL, art::PANEL_COLOR).position(VIEW - art::PANEL))?;
        let back = pictures.block(art::EXPERIENCE, art::BAR_BACK).position(art::EXPERIENCE_AT);
        let back = scene.add(hud, back)?;
        let experience = scene.add(back, pictures.block(art::EXPERIENCE, art::EXPERIENCE_FILL))?;
        for position in art::lives() {
            scene.add(hud, pictures.standing(ENEMY_KINDS).position(position))?;
        }
        let kills = Node::with(art::counter("")).anchor([0.0, 0.5]).position(art::KILLS_AT);
        let kills = scene.add(hud, kills)?;
        scene.node_mut(hud)?.set_layers_deep(HUD);
        Ok(Self { experience, kills })
    }

    fn show(&self, scene: &mut Scene, horde: &Horde) -> Result {
        scene.node_mut(self.experience)?.set_scale([horde.experience(), 1.0]);
        scene.node_mut(self.kills)?.get_mut::<Label>()?.set_text(format!("{:06}", horde.kills));
        Ok(())
    }
}

fn ground() -> Result<TileLayer> {
    let tileset = Tileset::new(&art::tiles()?, [TILE; 2], Filter::Nearest)?;
    let mut layer = TileLayer::new(TileGrid::new([MAP_SIDE; 2], [TILE as f32; 2]), tileset)?;
    for (cell, tile) in (0..).zip(art::map()) {
        layer.set_tile([cell % MAP_SIDE as i32, cell / MAP_SIDE as i32], tile)?;
    }
    Ok(layer)
}
