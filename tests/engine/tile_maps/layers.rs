//! Layers that are built in code: their cells, tiles and order of painting.

use twinpipe::{Stagger, TileFit, TileOrder, TileOrientation};

use super::*;

const STAGGERS: [Stagger; 4] =
    [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];

pub fn orientations() -> impl Iterator<Item = TileOrientation> {
    let staggered =
        STAGGERS.map(|s| [TileOrientation::Staggered(s), TileOrientation::Hexagonal(s, 6.0)]);
    [TileOrientation::Orthogonal, TileOrientation::Isometric].into_iter().chain(staggered.concat())
}

#[test]
fn cell_zero_is_at_the_top_left_and_edits_show_in_the_next_frame() {
    let layer = filled(TileGrid::new([2, 2], [8.0, 8.0]), plain_tiles(), |x, y| x + 2 * y);
    let (mut scene, id) = scene_of(layer);
    let mut renderers = renderers();
    assert_quarters(&redraw(&mut renderers, &mut scene), [0, 0], COLORS);
    edit(&mut scene, id).set_tile([0, 0], 2).unwrap();
    assert_eq!(edit(&mut scene, id).remove_tile([1, 1]), Some(Tile::new(3)));
    assert_quarters(&redraw(&mut renderers, &mut scene), [0, 0], [BLUE, GREEN, BLUE, BLACK]);
    scene.node_mut(id).unwrap().set_color(GREEN).set_opacity(0.5);
    assert_at(&redraw(&mut renderers, &mut scene), [12, 12], Color::rgb(0, 128, 0));
}

#[test]
fn cells_lie_where_each_orientation_puts_them() {
    use {Stagger::*, TileOrientation::*};
    let expected = [
        (Orthogonal, [60.0, 40.0], [30.0, 25.0], [10.0, 15.0]),
        (Isometric, [70.0, 35.0], [40.0, 20.0], [20.0, 20.0]),
        (Staggered(OddRows), [70.0, 25.0], [40.0, 15.0], [10.0, 10.0]),
        (Staggered(EvenRows), [70.0, 25.0], [30.0, 15.0], [20.0, 10.0]),
        (Hexagonal(OddRows, 4.0), [70.0, 31.0], [40.0, 19.0], [10.0, 12.0]),
        (Hexagonal(OddColumns, 8.0), [48.0, 45.0], [24.0, 25.0], [10.0, 20.0]),
        (Hexagonal(EvenColumns, 8.0), [48.0, 45.0], [24.0, 30.0], [10.0, 15.0]),
    ];
    for (orientation, size, one_one, zero_two) in expected {
        let grid = TileGrid::new([3, 4], [20.0, 10.0]).orientation(orientation);
        let found = [grid.pixel_size(), grid.cell_center([1, 1]), grid.cell_center([0, 2])];
        assert_eq!(found.map(|v| v.to_array()), [size, one_one, zero_two], "{orientation:?}");
    }
}

#[test]
fn a_point_is_in_the_cell_whose_outline_holds_it() {
    for orientation in orientations() {
        let grid = TileGrid::new([5, 3], [24.0, 16.0]).orientation(orientation);
        let corner = match orientation {
            TileOrientation::Orthogonal => vec2(12.0, 8.0),
            TileOrientation::Hexagonal(Stagger::OddRows | Stagger::EvenRows, _) => vec2(12.0, 3.0),
            TileOrientation::Hexagonal(..) => vec2(3.0, 8.0),
            _ => vec2(6.0, 4.0),
        };
        for cell in (0..81).map(|index| ivec2(index % 9 - 4, index / 9 - 4)) {
            for away in [corner, vec2(12.0, 0.0), vec2(0.0, 8.0)] {
                for signs in Rect::centered([0.0; 2], [2.0; 2]).corners() {
                    let at = |part: f32| grid.cell_at(grid.cell_center(cell) + away * signs * part);
                    assert!(at(0.98) == cell && at(1.02) != cell, "{orientation:?} {cell} {away}");
                }
            }
        }
    }
}

#[test]
fn every_orientation_keeps_and_draws_each_tile_in_its_own_cell() {
    let id_at = |x: i32, y: i32| (x + 3 * y).rem_euclid(4);
    for orientation in orientations() {
        let grid = TileGrid::new([19, 18], [24.0, 24.0]).orientation(orientation);
        let layer = filled(grid, plain_tiles(), id_at);
        assert_eq!(layer.tile_count(), 19 * 18);
        let picture = render_all(&mut scene_of(layer.clone()).0);
        for (cell, tile) in layer.tiles() {
            assert_eq!(tile.id as i32, id_at(cell.x, cell.y));
            let inside = (grid.cell_rect(cell).min + 4.0).as_uvec2();
            assert_at(&picture, inside.into(), COLORS[tile.id as usize]);
        }
    }
}

fn one_quartered_tile(flip: TileFlip) -> Image {
    let tileset = Tileset::new(&sheet(), [16, 16], Filter::Nearest).unwrap();
    let mut layer = TileLayer::new(TileGrid::new([1, 1], [16.0, 16.0]), tileset).unwrap();
    layer.set_tile([0, 0], Tile::new(0).flip(flip)).unwrap();
    render_all(&mut scene_of(layer).0)
}

#[test]
fn flips_apply_diagonal_first() {
    let d = TileFlip::DIAGONAL;
    let h = TileFlip::HORIZONTAL;
    let v = TileFlip::VERTICAL;
    for (flip, expected) in [
        (h, [GREEN, RED, WHITE, BLUE]),
        (v, [BLUE, WHITE, RED, GREEN]),
        (h | v, [WHITE, BLUE, GREEN, RED]),
        (d, [RED, BLUE, GREEN, WHITE]),
        (d | h, [BLUE, RED, WHITE, GREEN]),
        (d | v, [GREEN, WHITE, RED, BLUE]),
        (d | h | v, [WHITE, GREEN, BLUE, RED]),
    ] {
        assert_quarters(&one_quartered_tile(flip), [0, 0], expected);
    }
}

#[test]
fn hexagonal_turns_go_clockwise_after_the_flips() {
    let sixty = TileFlip::TURN_60;
    let twice = TileFlip::TURN_120;
    // Red begins at 135 degrees from the middle, and at 45 once it is flipped.
    for (flip, degrees) in [
        (sixty, 75f32),
        (twice, 15.0),
        (sixty | twice, -45.0),
        (sixty | TileFlip::HORIZONTAL, -15.0),
    ] {
        let place = Vec2::from_angle(degrees.to_radians()) * 5.5 + 8.0;
        assert_at(&one_quartered_tile(flip), place.as_uvec2().into(), RED);
    }
}

/// Each tile as a sprite, in the order given.
fn as_sprites(layer: &TileLayer, cells: Vec<IVec2>) -> Scene {
    let mut scene = Scene::new(layer.grid().pixel_size());
    for cell in cells {
        let tile = layer.tile(cell).unwrap();
        let tileset = &layer.tilesets()[usize::from(tile.tileset)];
        let sprite = Node::with(Sprite::from_frame(&tileset.frame(tile.id).unwrap()));
        scene.spawn(
            sprite.anchor([0.0; 2]).position(layer.grid().cell_rect(cell).min + tileset.offset),
        );
    }
    scene
}

#[test]
fn large_and_offset_tiles_are_painted_line_by_line_across_chunks() {
    let mut random = fastrand::Rng::with_seed(5);
    let upright = orientations().map(|orientation| (orientation, TileOrder::RightDown, [1, -1]));
    let others = [
        (TileOrder::RightUp, [1, 1]),
        (TileOrder::LeftDown, [-1, -1]),
        (TileOrder::LeftUp, [-1, 1]),
    ];
    let others = others.map(|(order, signs)| (TileOrientation::Orthogonal, order, signs));
    for (orientation, order, [along, across]) in upright.chain(others) {
        let grid = TileGrid::new([35, 20], [4.0, 4.0]).orientation(match orientation {
            TileOrientation::Hexagonal(stagger, _) => TileOrientation::Hexagonal(stagger, 2.0),
            other => other,
        });
        let mut layer = TileLayer::new(grid, plain_tiles()).unwrap();
        let mut moved = plain_tiles();
        moved.offset = vec2(-3.0, -5.0);
        layer.add_tileset(moved).unwrap();
        layer.fill(|_, _| Some(Tile::new(random.u32(..4)).tileset(random.u16(..2)))).unwrap();
        layer.style.order = order;
        let mut cells: Vec<_> = layer.tiles().map(|(cell, _)| cell).collect();
        cells.sort_by_key(|cell| {
            let center = grid.cell_center(*cell).as_ivec2();
            (center.y * across, center.x * along)
        });
        let expected = render_all(&mut as_sprites(&layer, cells));
        let found = render_all(&mut scene_of(layer).0);
        assert_eq!(expected.pixels_apart(&found, 1), 0, "{orientation:?} {order:?}");
    }
}

#[test]
fn tiles_stretch_or_fit_to_their_cells() {
    for (fit, area) in [(TileFit::Natural, 64), (TileFit::Stretch, 512), (TileFit::Contain, 256)] {
        let mut tileset = plain_tiles();
        tileset.fit = fit;
        let layer = filled(TileGrid::new([1, 1], [32.0, 16.0]), tileset, |_, _| 0);
        let picture = render_all(&mut scene_of(layer).0);
        assert_eq!(count(&picture, |color| color == RED), area);
        assert_eq!(at(&picture, 7, 4) == RED, fit != TileFit::Contain);
    }
}

#[test]
fn a_sheet_too_large_for_one_page_keeps_every_tile() {
    let color = |id: u32| Color::rgb(id as u8 * 20, 255, 0);
    let images = Vec::from_iter((0..6).map(|id| {
        let [width, height] =
            if id == 5 { [2100, 1] } else { [[2047, 1], [1, 2047]][id as usize % 2] };
        Image::from_fn(width, height, |_, _| color(id)).unwrap()
    }));
    let tiles = (0..24).map(|id| (id, &images[id as usize % 6], None));
    let tileset = Tileset::collection(tiles, Filter::Linear).unwrap();
    assert!(tileset.textures().iter().all(|page| page.size().max_element() <= 4096.0));
    let grid = TileGrid { stretch: true, ..TileGrid::new([24, 1], [4.0, 4.0]) };
    let picture = render_all(&mut scene_of(filled(grid, tileset, |x, _| x)).0);
    (0..96).for_each(|x| assert_at(&picture, [x, 0], color(x / 4 % 6)));
}

#[test]
fn a_clone_lists_the_cells_in_which_it_differs() {
    for orientation in orientations() {
        let grid = TileGrid::new([40, 40], [8.0, 8.0]).orientation(orientation);
        let base = filled(grid, plain_tiles(), |_, _| 0);
        let mut copy = base.clone();
        copy.set_tile([39, 2], 1).unwrap();
        copy.set_tile([5, 5], 0).unwrap();
        copy.set_tile([-70, -3], 2).unwrap();
        copy.remove_tile([17, 30]);
        let changes = copy.changes_from(&base);
        let expected = [([-70, -3], Some(2)), ([39, 2], Some(1)), ([17, 30], None)];
        assert_eq!(changes, expected.map(|(cell, id)| (cell.into(), id.map(Tile::new))));
        assert_eq!((base.tile([39, 2]), base.tile([-70, -3])), (Some(Tile::new(0)), None));
        assert_ne!(copy, base);
        for (cell, tile) in base.changes_from(&copy) {
            match tile {
                Some(tile) => copy.set_tile(cell, tile).unwrap(),
                None => drop(copy.remove_tile(cell)),
            }
        }
        assert_eq!(copy, base);
    }
}

#[test]
fn misuse_is_named() {
    let message = |error: SceneError| error.to_string();
    let cut = |layout: [u32; 2]| Tileset::new(&sheet(), layout, Filter::Linear).map_err(message);
    assert!(cut([0, 8]).unwrap_err().contains("no tile of 0×8 fits"));
    assert!(cut([17, 8]).unwrap_err().contains("a sheet of 16×16"));
    for cell in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let made = TileLayer::new(TileGrid::new([1, 1], [cell, 8.0]), plain_tiles());
        assert!(message(made.unwrap_err()).contains("cell size"));
    }
    let mut layer = TileLayer::new(TileGrid::new([1, 1], [8.0, 8.0]), plain_tiles()).unwrap();
    assert!(message(layer.set_tile([0, 0], 4).unwrap_err()).contains("has no tile 4"));
    let foreign = layer.set_tile([0, 0], Tile::new(0).tileset(1));
    assert!(message(foreign.unwrap_err()).contains("no tileset 1"));
    assert!(matches!(layer.set_tile([i32::MIN, 0], 0), Err(SceneError::Limit { .. })));
    assert_eq!((layer.tile([i32::MAX, i32::MIN]), layer.tile_count()), (None, 0));
}

#[test]
fn a_layer_batches_with_sprites_in_tuned_and_is_prebuilt_in_classic() {
    let layer = filled(TileGrid::new([32, 32], [8.0, 8.0]), plain_tiles(), |x, _| x % 4);
    let (mut scene, _) = scene_of(layer);
    scene.spawn(block(RED, [9.0, 9.0], [4.0, 4.0]));
    for mut renderer in renderers() {
        renderer.capture(&mut scene).unwrap();
        renderer.capture(&mut scene).unwrap();
        let stats = renderer.stats();
        let is_tuned = renderer.mode().batching == Batching::Tuned;
        assert_eq!(stats.draw_calls, if is_tuned { 1 } else { 3 }, "{}", renderer.mode());
        assert!(stats.upload_bytes < 4096, "{}: a still layer is not sent again", renderer.mode());
    }
}

#[test]
fn an_oblique_grid_leans_its_rows_and_columns() {
    for (skew, first) in
        [([3.0, 0.0], [5.5, 28.0]), ([-3.0, 2.0], [14.5, 29.0]), ([3.0, -2.0], [5.5, 37.0])]
    {
        let skew = Vec2::from(skew);
        let grid = TileGrid::new([5, 4], [8.0; 2]).orientation(TileOrientation::Oblique(skew));
        assert_eq!(grid.pixel_size(), vec2(40.0, 32.0) + skew.abs() * vec2(4.0, 5.0));
        assert_eq!(grid.cell_center([0, 0]), first.into());
        let along = vec2(8.0, skew.y);
        let down = vec2(skew.x, -8.0);
        let layer = filled(grid, plain_tiles(), |x, y| (x + y) % 4);
        let picture = render_all(&mut scene_of(layer.clone()).0);
        for (cell, tile) in layer.tiles() {
            let center = grid.cell_center(cell);
            assert_eq!(center, Vec2::from(first) + along * cell.x as f32 + down * cell.y as f32);
            for signs in Rect::centered([0.0; 2], [1.0; 2]).corners() {
                let at =
                    |part: f32| grid.cell_at(center + (along * signs.x + down * signs.y) * part);
                assert!(at(0.98) == cell && at(1.02) != cell, "{skew} {cell}");
            }
            let inside = center + (down - along) / 2.0 + 4.0;
            assert_at(&picture, inside.as_uvec2().into(), COLORS[tile.id as usize]);
        }
    }
}

#[test]
fn tiles_follow_the_textures_that_they_were_cut_from() {
    let texture = Texture2D::new(sheet());
    let loose = Texture2D::new(sheet());
    let grid = TileGrid { stretch: true, ..TileGrid::new([3, 2], [21.0; 2]) };
    let layer_of = |texture: &Texture2D, loose: &Texture2D| {
        let mut layer =
            filled(grid, Tileset::from_texture(texture, [8, 8]).unwrap(), |x, y| (x + y) % 4);
        let collection = Tileset::from_textures(&[(5, loose.clone())].into(), Filter::Linear);
        layer.add_tileset(collection.unwrap()).unwrap();
        layer.set_tile([0, 1], Tile::new(5).tileset(1)).unwrap();
        layer
    };
    let (mut scene, _) = scene_of(layer_of(&texture, &loose));
    let mut renderers = renderers();
    let mut before = redraw(&mut renderers, &mut scene);
    for [left, top, side] in [[5, 6, 7], [0, 0, 3], [9, 9, 7], [0, 0, 16]] {
        let patch =
            Image::from_fn(side, side, |x, y| Color::rgb(x as u8 * 9, 90, y as u8 * 9)).unwrap();
        for source in [&texture, &loose] {
            match side {
                16 => source.replace(patch.clone()).unwrap(),
                _ => source.update(left, top, &patch).unwrap(),
            }
        }
        let after = redraw(&mut renderers, &mut scene);
        assert_alike(&render_all(&mut scene_of(layer_of(&texture, &loose)).0), &after, left);
        assert!(after.pixels_apart(&before, 3) > 20);
        before = after;
    }
}
