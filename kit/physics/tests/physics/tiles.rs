//! Colliders from tile layers and map objects.

use std::sync::Arc;

use twinpipe_content::{
    MapObject, MapOutline, MapProperty, MapShape, Tile, TileFlip, TileGrid, TileLayer, TileType,
    Tileset,
};
use twinpipe_core::Sprite;
use twinpipe_gfx::{Color, Filter, Image, Rect};

use crate::stage::*;

const BLOCK: u32 = 0;
const RAMP: u32 = 1;
const SHELF: u32 = 2;
const GRASS: u32 = 3;

fn object(shape: MapShape, flags: &[(&str, bool)]) -> MapObject {
    let properties = flags.iter().map(|(name, on)| (name.to_string(), MapProperty::Bool(*on)));
    MapObject { shape, properties: properties.collect(), ..MapObject::default() }
}

fn tileset() -> Tileset {
    let sheet = Image::from_fn(64, 16, |_, _| Color::WHITE).unwrap();
    let kind =
        |shape, flags| TileType { shapes: vec![object(shape, flags)], ..TileType::default() };
    let ramp = vec![vec2(0.0, 0.0), vec2(16.0, 0.0), vec2(16.0, 16.0)];
    Tileset::new(&sheet, [16, 16], Filter::Nearest)
        .unwrap()
        .with_type(BLOCK, kind(MapShape::Rect(Rect::new(0.0, 0.0, 16.0, 16.0)), &[]))
        .with_type(RAMP, kind(MapShape::Polygon(ramp), &[]))
        .with_type(
            SHELF,
            kind(MapShape::Rect(Rect::new(0.0, 8.0, 16.0, 8.0)), &[("one_way", true)]),
        )
}

/// 64 by 40 tiles, which `tile_at` counts from the bottom left.
fn level(tile_at: impl Fn(i32, i32) -> Option<Tile>) -> (Stage, NodeId) {
    let mut layer = TileLayer::new(TileGrid::new([64, 40], [16.0, 16.0]), tileset()).unwrap();
    layer.fill(|x, row| tile_at(x, 39 - row)).unwrap();
    let mut stage = Stage::new();
    let node = stage.scene.spawn(Node::with(layer).attach(Collider::of_node().friction(0.0)));
    (stage, node)
}

/// Its top is at y = 32. Gaps in its lower row cut it into many pieces.
fn ragged_floor(x: i32, y: i32) -> Option<Tile> {
    (y == 1 || y == 0 && x % 3 == 0).then_some(BLOCK.into())
}

#[test]
fn nothing_snags_on_the_seams_of_a_floor() {
    let floors: [fn(i32, i32) -> Option<Tile>; 3] = [
        ragged_floor,
        |_, y| (y == 1).then_some(SHELF.into()),
        |x, y| (y == 1).then_some(Tile::new(x as u32 % 2).flip(TileFlip::VERTICAL)),
    ];
    for floor in floors {
        for shape in [Collider::rect([14.0, 14.0]), Collider::circle(7.0)] {
            for speed in [70.0, 330.0] {
                let (mut stage, _) = level(floor);
                let slider = stage.body([20.0, 39.0], Body::dynamic(), shape.clone().friction(0.0));
                stage.run(20);
                stage.set_velocity(slider, [speed, 0.0]);
                while stage.at(slider).x < 600.0 {
                    stage.run(1);
                    let velocity = stage.velocity(slider);
                    let at = stage.at(slider);
                    assert!(
                        velocity.distance(vec2(speed, 0.0)) < 2.0,
                        "{velocity} at {at} {shape:?}"
                    );
                    assert_eq!(stage.physics.contacts(), []);
                }
            }
        }
        for figure in figures() {
            let (mut stage, _) = level(floor);
            let hero = stage.hero([20.0, 33.0], figure);
            (0..300).for_each(|_| assert!(stage.walk(hero, 150.0).distance(vec2(2.5, 0.0)) < 1e-3));
        }
    }
}

#[test]
fn a_crate_that_is_pressed_to_a_wall_falls_past_its_seams() {
    let (mut stage, _) = level(|x, y| (x == 5 || x == 6 && y % 2 == 0).then_some(BLOCK.into()));
    stage.physics.gravity = vec2(900.0, -200.0);
    let slider =
        stage.body([73.0, 600.0], Body::dynamic(), Collider::rect([14.0; 2]).friction(0.0));
    stage.run(120);
    assert!(stage.velocity(slider).distance(vec2(0.0, -400.0)) < 1.0, "{}", stage.velocity(slider));
}

#[test]
fn a_character_crosses_a_hill_of_tiles() {
    let hill = |x: i32, y: i32| {
        let height = (x - 9).min(40 - x).clamp(0, 12);
        let flip = if x > 25 { TileFlip::HORIZONTAL } else { TileFlip::empty() };
        let is_ramp = y == height && (10..22).contains(&x.min(49 - x));
        (y <= height).then_some(Tile::new(if is_ramp { RAMP } else { BLOCK }).flip(flip))
    };
    for figure in figures() {
        let (mut stage, layer) = level(hill);
        let hero = stage.hero([100.0, 17.0], figure);
        let mut top = 0.0f32;
        for _ in 0..300 {
            assert_near(stage.walk(hero, 130.0).x, 130.0 * TICK, 1e-3);
            assert_eq!(stage.state(hero).ground, Some(layer));
            top = top.max(stage.at(hero).y);
        }
        assert_near(top, 208.0, 0.1);
        assert_near(stage.at(hero).y, 16.0, 0.1);
    }
}

#[test]
fn one_way_tiles_are_jumped_and_dropped_through() {
    let (mut stage, _) = level(|x, y| if y == 4 { Some(SHELF.into()) } else { ragged_floor(x, y) });
    let hero = stage.hero([256.0, 33.0], figures()[0].clone());
    let thrown = stage.crate_at([512.0, 40.0]);
    [hero, thrown].into_iter().for_each(|node| stage.set_velocity(node, [0.0, 400.0]));
    stage.run(90);
    assert_near(stage.at(hero).y, 80.0, 0.1);
    assert_near(stage.at(thrown).y, 88.0, 0.25);
    assert!(stage.physics.drop_through(&stage.scene, hero).unwrap());
    stage.run(40);
    assert_near(stage.at(hero).y, 32.0, 0.1);
}

#[test]
fn an_edit_rebuilds_only_the_tiles_near_it() {
    let (mut stage, layer) = level(|_, y| (y < 30).then_some(BLOCK.into()));
    let ball = stage.body([88.0, 490.0], Body::dynamic(), Collider::circle(5.0));
    stage.run(90);
    let colliders = |stage: &Stage| -> Vec<_> {
        stage.physics.rapier().colliders.iter().map(|(handle, _)| handle).collect()
    };
    let before = colliders(&stage);
    assert!(before.len() <= 25, "{}", before.len());
    stage.node(layer).get_mut::<TileLayer>().unwrap().remove_tile([5, 10]);
    stage.run(60);
    assert_near(stage.at(ball).y, 469.0, 0.25);
    assert_eq!(colliders(&stage).iter().filter(|handle| !before.contains(handle)).count(), 2);

    stage.node(layer).get_mut::<TileLayer>().unwrap().set_tile([20, 2], BLOCK).unwrap();
    stage.run(1);
    assert_near(stage.ray([328.0, 700.0], [328.0, 0.0]).unwrap().point.y, 608.0, 1e-3);
    let inside = stage.physics.at_point(&mut stage.scene, [300.0, 200.0], QueryFilter::ALL);
    assert_eq!(inside.unwrap(), [layer]);
}

#[test]
fn a_scaled_and_mirrored_layer_holds_a_crate() {
    let (mut stage, layer) = level(ragged_floor);
    stage.node(layer).set_scale([-3.0, 3.0]);
    let falling = stage.crate_at([-500.0, 400.0]);
    stage.run(120);
    assert_near(stage.at(falling).y, 104.0, 0.25);
}

#[test]
fn a_bullet_bounces_off_tiles() {
    for speed in [300.0, 1500.0, 9000.0] {
        let (mut stage, layer) = level(|x, _| (x == 20).then_some(BLOCK.into()));
        let bullet = Body::dynamic().gravity_scale(0.0).velocity([speed, 0.0]);
        let bullet = stage.body([201.0, 256.0], bullet, Collider::circle(2.0).restitution(0.5));
        let mut hits = Vec::new();
        for _ in 0..40 {
            stage.run(1);
            hits.extend(stage.physics.began(bullet).iter().map(|contact| contact.other));
        }
        assert_eq!(hits, [layer]);
        assert_near(stage.velocity(bullet).x, -speed / 2.0, speed / 50.0);
    }
}

#[test]
fn a_map_gets_its_colliders_in_one_line() {
    let mut stage = Stage::new();
    let map = stage.scene.spawn(Node::new());
    let tileset = Arc::new(tileset());
    let mut layer = TileLayer::new(TileGrid::new([1, 1], [16.0, 16.0]), tileset.clone()).unwrap();
    layer.set_tile([0, 0], BLOCK).unwrap();
    stage.scene.add(map, Node::with(layer)).unwrap();

    let square = MapShape::Rect(Rect::new(0.0, 0.0, 32.0, 32.0));
    let flat = |shape: &MapShape, flags| {
        let outline = MapOutline { shape: shape.clone(), ..MapOutline::default() };
        Node::with(outline).attach(object(shape.clone(), flags))
    };
    let picture = |id| {
        let sprite = Sprite::from_frame(&tileset.frame(id).unwrap()).flip(true, false);
        let object = MapObject { tile: Some((tileset.clone(), id)), ..object(square.clone(), &[]) };
        Node::with(sprite).size([32.0, 32.0]).anchor([0.0, 0.0]).attach(object)
    };
    let objects = [
        (flat(&square, &[]), Some(32.0)),
        (flat(&MapShape::Ellipse(Rect::new(0.0, 0.0, 16.0, 16.0)), &[]), Some(16.0)),
        (flat(&square, &[("sensor", true)]), None),
        (flat(&square, &[("collides", false)]), None),
        (flat(&MapShape::Point, &[]), None),
        (picture(RAMP), Some(24.0)),
        (picture(GRASS), None),
    ];
    let mut tops = vec![Some(16.0)];
    for (node, top) in objects {
        stage.scene.add(map, node.position([100.0 * tops.len() as f32, 0.0])).unwrap();
        tops.push(top);
    }
    assert_eq!(add_map_colliders(&mut stage.scene, map), Ok(5));
    for (index, top) in tops.into_iter().enumerate() {
        let x = 100.0 * index as f32 + 8.0;
        assert_eq!(stage.ray([x, 99.0], [x, -9.0]).map(|hit| hit.point.y.round()), top, "{index}");
    }
    stage.run(1);
}

/// Scattered tiles of every kind, inside walls.
fn rubble(x: i32, y: i32) -> Option<Tile> {
    if !(2..62).contains(&x) || !(2..38).contains(&y) {
        return Some(BLOCK.into());
    }
    let noise = ((x * 64 + y) as u32).pow(2).wrapping_mul(0x9e37_79b1) >> 16;
    let flip = TileFlip::from_bits_truncate(noise as u8 >> 4 & 6);
    let id = [BLOCK, BLOCK, RAMP, RAMP, SHELF].get(noise as usize % 16).filter(|_| y < 30)?;
    Some(Tile::new(*id).flip(flip))
}

#[test]
fn in_rubble_nothing_is_flung_buried_or_left_hanging() {
    let (mut stage, _) = level(rubble);
    let apart = |collider: Collider| collider.groups(2).collides_with(1);
    let mut crates = Vec::new();
    let mut heroes = Vec::new();
    for (index, figure) in figures().into_iter().cycle().take(20).enumerate() {
        let at = [50.0 + 45.0 * index as f32, 540.0];
        let thrown = Body::dynamic().velocity([10.0 * index as f32 - 100.0, 0.0]);
        crates.push(stage.body(at, thrown, apart(Collider::rect([10.0, 10.0]))));
        let hero = Node::new().position(at).attach(Character::default()).attach(apart(figure));
        heroes.push((stage.scene.spawn(hero), 0));
    }
    for frame in 0..600 {
        let before: Vec<_> = heroes.iter().map(|(hero, _)| stage.at(*hero)).collect();
        for (index, (hero, _)) in heroes.iter().enumerate() {
            let state = stage.state(*hero);
            let speed = [130.0, -200.0, 0.0, 25.0, -130.0][(frame / 70 + index) % 5];
            let jumps = state.on_ground && (frame + 7 * index) % 50 == 0;
            stage.set_velocity(*hero, [speed, if jumps { 330.0 } else { state.velocity.y }]);
        }
        stage.run(1);
        for ((hero, frames_hanging), before) in heroes.iter_mut().zip(before) {
            let state = stage.state(*hero);
            let hangs = !state.on_ground && stage.at(*hero).distance(before) < 0.01;
            *frames_hanging = if hangs { *frames_hanging + 1 } else { 0 };
            assert!(*frames_hanging < 10 && !state.is_crushed, "{state:?} at {before}");
        }
        for thrown in &crates {
            let height = stage.at(*thrown).y + stage.velocity(*thrown).length_squared() / 1960.0;
            assert!((32.0..560.0).contains(&height), "{height} at {}", stage.at(*thrown));
        }
    }
}
