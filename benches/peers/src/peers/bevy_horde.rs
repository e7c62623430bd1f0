//! `horde` in Bevy. An enemy is four entities with no parent, which spares Bevy the propagation.

use anyhow::Result;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::image::ImageSampler;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::shader::ShaderRef;
use bevy::sprite::Anchor;
use bevy::sprite_render::{
    AlphaMode2d, ColorMaterialFlags, ColorMaterialUniform, Material2d, Material2dKey, TileData,
    TilemapChunk, TilemapChunkTileData,
};
use twinpipe::Rect as Region;
use twinpipe_benches::plan::horde::{DAMAGE, Horde, LEAD_IN};
use twinpipe_benches::plan::horde_art::{self as art, BAR, ENEMY_KINDS, MAP_SIDE, TILE};
use twinpipe_benches::plan::horde_atlas::Atlas;
use twinpipe_benches::plan::{TICK, VIEW};

use super::bevy_app::{camera, texture};
use super::bevy_games::{color, vector};

/// The crowd's z is its distance below the hero. These lie behind and before it.
const MAP_Z: f32 = -1e4;
const BULLET_Z: f32 = 1e4;
/// The z between the parts of one character.
const PART_GAP: f32 = 2e-4;
/// A tint that turns every texel of a character white.
const FLASH: Color = Color::linear_rgb(255.0, 255.0, 255.0);
const HUD: RenderLayers = RenderLayers::layer(1);
const COUNTER_DIGITS: u32 = 6;

/// Bevy's sprites have one blend, so bullets are meshes with its colour shader and another.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Additive {
    #[uniform(0)]
    values: ColorMaterialUniform,
    #[texture(1)]
    #[sampler(2)]
    texture: Handle<Image>,
}

impl Material2d for Additive {
    fn fragment_shader() -> ShaderRef {
        ColorMaterial::fragment_shader()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let color =
            BlendComponent { dst_factor: BlendFactor::One, ..BlendState::ALPHA_BLENDING.color };
        let targets = descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets);
        for target in targets.flatten() {
            target.blend = Some(BlendState { color, alpha: BlendComponent::OVER });
        }
        Ok(())
    }
}

#[derive(Resource)]
struct Survivors {
    horde: Horde,
    atlas: Atlas,
    image: Handle<Image>,
    /// The shadow, body, bar and fill of each enemy.
    enemies: Vec<[Entity; 4]>,
    /// Each new effect is drawn over the last.
    effect_z: f32,
}

/// What an entity shows.
#[derive(Component)]
enum Shows {
    /// A part of an enemy, or with no index of the hero, at an offset from its feet.
    Part {
        enemy: Option<usize>,
        offset: Vec3,
        is_body: bool,
    },
    Sparks {
        seed: usize,
        since: u32,
    },
    Number {
        index: usize,
        since: u32,
    },
    /// The digit of the count of kills that has this worth.
    Digit(u32),
    Experience,
}

#[derive(Component)]
struct Bullet(usize);

#[derive(Component)]
struct Following;

pub fn spawn(world: &mut World, target: &Handle<Image>, count: usize) -> Result<()> {
    let (atlas, mut sheet) = Atlas::lay_out()?;
    let image = twinpipe::Renderer::headless()?.capture(&mut sheet)?;
    let image = world.add_asset(texture(&image));
    let game = Survivors {
        horde: Horde::new(count),
        atlas,
        image,
        enemies: Vec::new(),
        effect_z: BULLET_Z,
    };
    world.spawn((camera(target), Following));
    let over = Camera { order: 1, clear_color: ClearColorConfig::None, ..default() };
    world.spawn((camera(target), HUD)).insert(over);
    spawn_map(world)?;
    spawn_bullets(world, game.horde.bullets.len())?;
    game.spawn_character(world, None);
    game.spawn_hud(world);
    world.insert_resource(game);
    (0..LEAD_IN).for_each(|_| update(world));
    Ok(())
}

pub fn update(world: &mut World) {
    world.resource_scope(|world, mut game: Mut<Survivors>| game.step(world));
    world.run_system_cached(show_sprites).expect("the game is a resource");
    world.run_system_cached(move_bullets_and_camera).expect("there is one following camera");
}

fn rect(region: Region) -> Rect {
    Rect { min: vector(region.min), max: vector(region.max) }
}

fn spawn_map(world: &mut World) -> Result<()> {
    let mut tiles = texture(&art::tiles()?);
    tiles.reinterpret_stacked_2d_as_array(art::TILE_KINDS)?;
    tiles.sampler = ImageSampler::nearest();
    let chunk = TilemapChunk {
        chunk_size: UVec2::splat(MAP_SIDE),
        tile_display_size: UVec2::splat(TILE),
        tileset: world.add_asset(tiles),
        alpha_mode: AlphaMode2d::Opaque,
    };
    let map = art::map();
    let cells = map.chunks(MAP_SIDE as usize).rev().flatten();
    let cells = cells.map(|tile| Some(TileData::from_tileset_index(*tile as u16))).collect();
    let middle = (MAP_SIDE * TILE) as f32 / 2.0;
    world.spawn((chunk, TilemapChunkTileData(cells), Transform::from_xyz(middle, middle, MAP_Z)));
    Ok(())
}

fn spawn_bullets(world: &mut World, count: usize) -> Result<()> {
    let glow = texture(&art::bullet()?);
    let quad = world.add_asset::<Mesh>(Rectangle::from_size(glow.size_f32()));
    let flags = ColorMaterialFlags::TEXTURE | ColorMaterialFlags::ALPHA_MODE_BLEND;
    let values = ColorMaterialUniform { color: Vec4::ONE, flags: flags.bits(), ..default() };
    let additive = Additive { values, texture: world.add_asset(glow) };
    let material = world.add_asset::<Additive>(additive);
    world.spawn_batch((0..count).map(|index| {
        (Bullet(index), Mesh2d(quad.clone()), MeshMaterial2d(material.clone()), NoFrustumCulling)
    }));
    Ok(())
}

impl Survivors {
    fn step(&mut self, world: &mut World) {
        self.horde.step();
        for &index in &self.horde.spawned {
            let [shadow, body] = self.spawn_character(world, Some(index));
            let [back, fill] = [(art::BAR_BACK, 2.0), (art::BAR_FILL, 3.0)].map(|(tint, order)| {
                let offset = vector(art::BAR_OFFSET).extend(order * PART_GAP);
                let part = Shows::Part { enemy: Some(index), offset, is_body: false };
                world.spawn((self.block(BAR, tint), part)).id()
            });
            let parts = [shadow, body, back, fill];
            match self.enemies.get_mut(index) {
                Some(dead) => _ = std::mem::replace(dead, parts).map(|part| world.despawn(part)),
                None => self.enemies.push(parts),
            }
        }
        for hit in &self.horde.hits {
            let [.., fill] = self.enemies[hit.enemy];
            let size = Vec2::new(self.horde.enemies[hit.enemy].health, BAR.y);
            world.get_mut::<Sprite>(fill).expect("it is alive").custom_size = Some(size);
            let since = self.horde.frame;
            let sparks = Shows::Sparks { seed: hit.spark_seed as usize, since };
            let number = Shows::Number { index: (hit.damage - DAMAGE.start) as usize, since };
            for effect in [sparks, number] {
                self.effect_z += 1.0;
                let place = Transform::from_translation(vector(hit.position).extend(self.effect_z));
                world.spawn((self.sprite(self.atlas.white, None), place, effect));
            }
        }
    }

    fn sprite(&self, region: Region, custom_size: Option<Vec2>) -> Sprite {
        let image = self.image.clone();
        Sprite { image, rect: Some(rect(region)), custom_size, ..default() }
    }

    /// A solid rectangle, placed by its bottom left.
    fn block(&self, size: twinpipe::glam::Vec2, tint: twinpipe::Color) -> impl Bundle + use<> {
        let block = self.sprite(self.atlas.white, Some(vector(size)));
        (Sprite { color: color(tint), ..block }, Anchor::BOTTOM_LEFT)
    }

    fn standing_hero(&self) -> impl Bundle + use<> {
        self.sprite(self.atlas.walks[ENEMY_KINDS][0], Some(Vec2::splat(TILE as f32)))
    }

    /// Its shadow and its body.
    fn spawn_character(&self, world: &mut World, enemy: Option<usize>) -> [Entity; 2] {
        let shadow = Shows::Part { enemy, offset: Vec3::ZERO, is_body: false };
        let offset = vector(art::BODY_OFFSET).extend(PART_GAP);
        [
            world.spawn((self.sprite(self.atlas.shadow, None), shadow)).id(),
            world.spawn((self.standing_hero(), Shows::Part { enemy, offset, is_body: true })).id(),
        ]
    }

    fn spawn_hud(&self, world: &mut World) {
        let at = |place, z| (Transform::from_translation(vector(place).extend(z)), HUD);
        world.spawn((self.block(art::PANEL, art::PANEL_COLOR), at(VIEW - art::PANEL, 0.0)));
        world.spawn((self.block(art::EXPERIENCE, art::BAR_BACK), at(art::EXPERIENCE_AT, 1.0)));
        let fill = self.block(art::EXPERIENCE, art::EXPERIENCE_FILL);
        world.spawn((fill, at(art::EXPERIENCE_AT, 2.0), Shows::Experience));
        for place in art::lives() {
            world.spawn((self.standing_hero(), at(place, 1.0)));
        }
        let advance = art::counter("0").measure().with_y(0.0);
        for column in 0..COUNTER_DIGITS {
            let place = (art::KILLS_AT + advance * column as f32).round();
            let digit = Shows::Digit(10u32.pow(COUNTER_DIGITS - 1 - column));
            world.spawn((self.sprite(self.atlas.white, None), at(place, 1.0), digit));
        }
    }

    fn walk_frame(&self, kind: usize, since: u32) -> Region {
        let seconds = (self.horde.frame + 1 - since) as f32 * TICK;
        self.atlas.walks[kind][(seconds * art::WALK_RATE) as usize % art::WALK_FRAMES]
    }
}

fn show_sprites(
    game: Res<Survivors>,
    mut sprites: Query<(Entity, &Shows, &mut Transform, &mut Sprite)>,
    mut commands: Commands,
) {
    let Survivors { horde, atlas, .. } = &*game;
    sprites.iter_mut().for_each(|(entity, shows, mut transform, mut sprite)| {
        let mut play = |frames: &[Region], since: u32| {
            let frame = frames.get((horde.frame - since) as usize).copied();
            if frame.is_none() {
                commands.entity(entity).despawn();
            }
            frame
        };
        let region = match *shows {
            Shows::Part { enemy: Some(index), offset, is_body } => {
                let enemy = &horde.enemies[index];
                let z = horde.hero.y - enemy.position.y;
                transform.translation = vector(enemy.drawn_at()).extend(z) + offset;
                let tint = if horde.frame < enemy.flash_ends_at { FLASH } else { Color::WHITE };
                if is_body && sprite.color != tint {
                    sprite.color = tint;
                }
                is_body.then(|| game.walk_frame(enemy.kind, enemy.spawned_at))
            }
            Shows::Part { enemy: None, offset, is_body } => {
                transform.translation = vector(horde.hero).extend(0.0) + offset;
                is_body.then(|| game.walk_frame(ENEMY_KINDS, 1))
            }
            Shows::Sparks { seed, since } => play(&atlas.sparks[seed], since),
            Shows::Number { index, since } => {
                transform.translation.y += 1.0;
                play(&atlas.numbers[index], since)
            }
            Shows::Digit(worth) => Some(atlas.digits[(horde.kills / worth % 10) as usize]),
            Shows::Experience => {
                transform.scale.x = horde.experience();
                None
            }
        };
        let region = region.map(rect);
        if region.is_some() && sprite.rect != region {
            sprite.rect = region;
        }
    });
}

fn move_bullets_and_camera(
    game: Res<Survivors>,
    mut bullets: Query<(&Bullet, &mut Transform)>,
    mut camera: Single<&mut Transform, (With<Following>, Without<Bullet>)>,
) {
    bullets.iter_mut().for_each(|(bullet, mut transform)| {
        transform.translation = vector(game.horde.bullets[bullet.0].position).extend(BULLET_Z);
    });
    camera.translation = vector(game.horde.hero).extend(0.0);
}
