use twinpipe::limits::{MAX_GRID_CELLS, MAX_LAYOUT_DEPTH};

use super::*;

fn item(layout: Layout) -> Node {
    Node::new().layout(layout)
}

fn square(side: f32) -> Node {
    Node::new().size([side, side])
}

/// The pixels of some nodes under one that fills the view.
fn laid_out<const N: usize>(layout: Layout, nodes: [Node; N]) -> [[f32; 4]; N] {
    let (mut scene, top, ids) = column_of(nodes);
    scene.node_mut(top).unwrap().set_layout(layout.fill_view());
    scene.lay_out().unwrap();
    ids.map(|id| pixels(&scene, id))
}

#[test]
fn rows_and_columns_have_gaps_padding_shares_and_percentages() {
    let row = Layout::row().padding(10.0).gap(20.0);
    let tall = || Layout::item().height(Length::Percent(50.0));
    assert_eq!(
        laid_out(
            row,
            [square(40.0).anchor([0.0, 1.0]), item(tall().grow(1.0)), item(tall().grow(2.0))]
        ),
        [[10.0, 130.0, 40.0, 40.0], [70.0, 80.0, 100.0, 140.0], [190.0, 80.0, 200.0, 140.0]]
    );
    let column = Layout::column().justify(Justify::Between);
    let narrow = Layout::item().height(10.0).width(Length::Percent(25.0)).align_self(Align::End);
    assert_eq!(
        laid_out(column, [item(Layout::item().height(30.0).margin(5.0)), item(narrow)]),
        [[5.0, 5.0, 390.0, 30.0], [300.0, 290.0, 100.0, 10.0]]
    );
    let thirds = laid_out(Layout::row(), [(); 3].map(|()| item(Layout::item().grow(1.0))));
    assert_eq!(
        thirds.map(|[x, _, width, _]| [x, width]),
        [[0.0, 133.0], [133.0, 134.0], [267.0, 133.0]]
    );
}

#[test]
fn rows_wrap_and_grids_tables_and_stacks_have_cells() {
    let corners = |areas: [[f32; 4]; 3]| areas.map(|[x, y, ..]| [x, y]);
    let squares = || [(); 3].map(|()| square(150.0));
    let wrapped = [[0.0, 0.0], [150.0, 0.0], [0.0, 150.0]];
    assert_eq!(corners(laid_out(Layout::row().wrap(), squares())), wrapped);
    for grid in [Layout::grid(2), Layout::grid_fit(180.0)] {
        assert_eq!(corners(laid_out(grid, squares())), [[0.0, 0.0], [200.0, 0.0], [0.0, 150.0]]);
    }
    let table = Layout::table([Length::Auto, Length::Share(1.0), 50.0.into()]);
    let cells =
        laid_out(table, [square(30.0), Node::new(), Node::new(), item(Layout::item().span(3))]);
    assert_eq!(cells.map(|cell| cell[2]), [30.0, 320.0, 50.0, 400.0]);
    let cornered = square(20.0).layout(Layout::item().at(Align::End, Align::End));
    assert_eq!(
        laid_out(Layout::stack(), [Node::new(), cornered]),
        [[0.0, 0.0, 400.0, 300.0], [380.0, 280.0, 20.0, 20.0]]
    );
}

#[test]
fn a_picture_keeps_its_shape_and_a_label_wraps_to_its_room() -> Result {
    let picture = || Node::sprite(&texture(40, 20, |_, _| RED));
    let text = Label::new("Some words that are far too many for one line of this view");
    let line = text.measure().y;
    let (mut scene, _, [plain, wide, label, after]) = column_of([
        picture(),
        picture().layout(Layout::item().width(100.0)),
        Node::with(text),
        square(5.0),
    ]);
    scene.lay_out()?;
    assert_eq!(
        [plain, wide].map(|id| scene.node(id).unwrap().size()),
        [vec2(40.0, 20.0), vec2(100.0, 50.0)]
    );
    assert_eq!(scene.node(label)?.get::<Label>()?.lines().len(), 2);
    assert_eq!(pixels(&scene, after)[1], 120.0 + (2.0 * line).ceil());
    scene.node_mut(label)?.get_mut::<Label>()?.set_text("Few");
    scene.lay_out()?;
    assert_eq!(pixels(&scene, after)[1], 120.0 + line.ceil());
    Ok(())
}

#[test]
fn a_portrait_window_reflows_and_does_not_shrink() -> Result {
    let mut scene = Scene::new([800, 450]);
    scene.fit = Fit::Reflow;
    let row = scene.spawn(item(Layout::row().wrap().fill_view()));
    let [_, second] = [(); 2].map(|()| scene.add(row, square(300.0)).unwrap());
    let mut play = start(scene);
    assert_eq!(pixels(&play.cx.scene, second), [300.0, 0.0, 300.0, 300.0]);
    play.resize([360, 700]).step()?;
    assert_eq!(pixels(&play.cx.scene, second), [0.0, 300.0, 300.0, 300.0]);
    play.cx.scale_factor = 2.0;
    play.resize([720, 1400]).step()?;
    assert_eq!(pixels(&play.cx.scene, second), [0.0, 600.0, 600.0, 600.0]);
    play.cx.scene.camera_mut().position = Some(vec2(5000.0, -70.0));
    play.step()?;
    assert_eq!(pixels(&play.cx.scene, second), [0.0, 600.0, 600.0, 600.0]);
    Ok(())
}

#[test]
fn hidden_free_and_removed_children_take_no_room() -> Result {
    let (mut scene, _, [a, b, c, last]) = column_of([(); 4].map(|()| square(30.0)));
    let top_after = |scene: &mut Scene, edit: &dyn Fn(&mut Scene)| {
        edit(scene);
        scene.lay_out().unwrap();
        pixels(scene, last)[1]
    };
    assert_eq!(top_after(&mut scene, &|_| ()), 140.0);
    assert_eq!(top_after(&mut scene, &|it| _ = it.node_mut(a).unwrap().set_visible(false)), 100.0);
    assert_eq!(
        top_after(&mut scene, &|it| _ = it.node_mut(b).unwrap().set_layout(Layout::item().free())),
        60.0
    );
    assert_eq!(top_after(&mut scene, &|it| it.remove(c).unwrap()), 20.0);
    assert_eq!(top_after(&mut scene, &|it| _ = it.node_mut(a).unwrap().set_visible(true)), 60.0);
    assert_eq!(pixels(&scene, a), [20.0, 20.0, 30.0, 30.0]);
    Ok(())
}

#[test]
fn an_action_moves_a_node_from_its_place_and_a_glide_takes_it_to_a_new_one() -> Result {
    let (mut scene, column, [first, second]) = column_of([square(30.0), square(30.0)]);
    scene.lay_out()?;
    scene.run(second, Action::move_to(0.1, [7.0, 0.0]))?;
    scene.advance(1.0);
    assert_eq!(pixels(&scene, second)[..2], [27.0, 60.0]);

    scene
        .node_mut(column)?
        .set_layout(Layout::column().fill_view().padding(20.0).gap(10.0).glide(0.5));
    scene.remove(first)?;
    scene.lay_out()?;
    assert_eq!(pixels(&scene, second)[..2], [27.0, 60.0]);
    scene.advance(0.1);
    assert!((25.0..55.0).contains(&pixels(&scene, second)[1]));
    scene.advance(1.0);
    assert_eq!(pixels(&scene, second)[..2], [27.0, 20.0]);
    assert_eq!(scene.node(second)?.to_node().position, vec2(7.0, 0.0));
    Ok(())
}

#[test]
fn only_what_an_edit_reaches_is_laid_out_again() -> Result {
    let (mut scene, column, []) = column_of([]);
    let labels: Vec<_> =
        (0..2000).map(|_| scene.add(column, Node::with(Label::new("1"))).unwrap()).collect();
    let mut renderer = renderer(Pipeline::ALL[0]);
    let mut solved =
        |scene: &mut Scene| renderer.capture(scene).map(|_| renderer.stats().nodes_laid_out);
    assert!(solved(&mut scene)? > 2000);
    assert_eq!(solved(&mut scene)?, 0);
    scene.node_mut(labels[7])?.get_mut::<Label>()?.set_text("1234");
    assert!((1..=6).contains(&solved(&mut scene)?));
    scene.node_mut(labels[7])?.set_opacity(0.5).translate([1.0, 0.0]);
    assert_eq!(solved(&mut scene)?, 0);
    Ok(())
}

#[test]
fn deep_layouts_cost_little_and_past_the_limit_are_refused_until_they_are_mended() -> Result {
    let flows =
        [Layout::row(), Layout::column(), Layout::stack(), Layout::row().wrap(), Layout::grid(2)];
    for kinds in [&flows[..1], &flows[..2], &flows[2..3], &flows] {
        let (mut scene, mut parent, []) = column_of([]);
        for layout in kinds.iter().cycle().take(MAX_LAYOUT_DEPTH - 1) {
            parent = scene.add(parent, item(layout.clone().padding(1.0)))?;
            scene.add(parent, Node::with(Label::new("a few words")))?;
        }
        let mut renderer = renderer(Pipeline::ALL[0]);
        renderer.capture(&mut scene)?;
        let solved = renderer.stats().nodes_laid_out;
        assert!(solved < 40_000, "{kinds:?}: {solved}");

        let deep = scene.add(parent, item(Layout::row()))?;
        scene.add(deep, square(1.0).name("too deep"))?;
        for _ in 0..2 {
            let message = scene.lay_out().unwrap_err().to_string();
            assert!(message.contains("too deep") && message.contains("limit of 64"), "{message}");
        }
        scene.remove(deep)?;
        scene.lay_out()?;
    }
    Ok(())
}

#[test]
fn a_grid_has_a_row_for_each_cell_up_to_the_limit() -> Result {
    let (mut scene, column, []) = column_of([]);
    scene.node_mut(column)?.set_layout(Layout::grid(1));
    let cells: Vec<_> =
        (0..=MAX_GRID_CELLS).map(|_| scene.add(column, square(2.0)).unwrap()).collect();
    assert!(scene.lay_out().unwrap_err().to_string().contains("cells of a grid"));
    scene.remove(cells[0])?;
    scene.lay_out()?;
    let [first, last] =
        [1, MAX_GRID_CELLS].map(|cell| scene.node(cells[cell]).unwrap().position().y);
    assert_eq!(first - last, 2.0 * (MAX_GRID_CELLS - 1) as f32);
    Ok(())
}

#[test]
fn a_node_that_leaves_its_flow_comes_back_to_its_place() -> Result {
    let (mut scene, column, [_, label]) = column_of([square(30.0), Node::with(Label::new("a"))]);
    let root = scene.root();
    type Way<'a> = &'a dyn Fn(&mut Scene, bool) -> Result<(), SceneError>;
    let ways: [Way; 4] = [
        &|scene, is_out| scene.node_mut(label).map(|mut it| _ = it.set_visible(!is_out)),
        &|scene, is_out| {
            scene.node_mut(label).map(|mut it| _ = it.set_pin(is_out.then_some(Pin::CENTER)))
        },
        &|scene, is_out| {
            scene
                .node_mut(label)
                .map(|mut it| _ = it.set_layout(is_out.then(|| Layout::item().free())))
        },
        &|scene, is_out| scene.reparent(label, if is_out { root } else { column }),
    ];
    for way in ways {
        scene.prepare(VIEW)?;
        let place = pixels(&scene, label);
        way(&mut scene, true)?;
        for text in ["b", "a"] {
            scene.prepare(VIEW)?;
            scene.node_mut(label)?.get_mut::<Label>()?.set_text(text);
        }
        way(&mut scene, false)?;
        scene.prepare(VIEW)?;
        assert_eq!(pixels(&scene, label), place);
    }
    Ok(())
}

#[test]
fn a_child_that_is_moved_out_just_before_its_parent_goes_is_still_laid_out() -> Result {
    let (mut scene, column, [row]) = column_of([item(Layout::row())]);
    scene.lay_out()?;
    scene.reparent(row, scene.root())?;
    scene.remove(column)?;
    scene.lay_out()?;
    scene.add(row, square(30.0))?;
    scene.lay_out()?;
    assert_eq!(scene.node(row)?.size(), vec2(30.0, 30.0));
    Ok(())
}

#[test]
fn what_fills_the_view_under_a_pin_keeps_up_with_the_camera() -> Result {
    let mut scene = Scene::new(VIEW);
    let hud = scene.spawn(Node::new().pin(Pin::TOP_LEFT));
    let modal = scene.add(hud, Node::with(Modal::new()))?;
    for x in [0.0, 70.0, 900.0] {
        scene.camera_mut().position = Some(vec2(x, 0.0));
        scene.prepare(VIEW)?;
        assert_eq!(pixels(&scene, modal), [0.0, 0.0, 400.0, 300.0]);
    }
    Ok(())
}

#[test]
fn bad_numbers_name_their_node_and_their_cause() -> Result {
    let theme = Theme { radius: f32::NAN, ..Theme::dark() };
    for (node, cause) in [
        (item(Layout::row().gap(f32::NAN)), "a gap"),
        (item(Layout::item().width(-1.0)), "a length"),
        (item(Layout::grid(0)), "columns"),
        (Node::with(Slider::new(0.0..=f32::INFINITY, 0.0)), "slider's range"),
        (Node::with(ProgressBar::new(f32::NAN)), "progress bar"),
        (Node::with(List::with_rows(9).row_height(0.0)), "row height"),
        (
            Node::with(List::with_rows(1 << 40).row_height(0.001)).size([9.0, 99.0]),
            "rows of a list",
        ),
        (button("a").theme(theme), "a radius"),
    ] {
        let (mut scene, _, [id]) = column_of([node.name("bad")]);
        let message = scene.prepare(VIEW).unwrap_err().to_string();
        assert!(message.contains("bad`") && message.contains(cause), "{message}");
        scene.remove(id)?;
        scene.prepare(VIEW)?;
    }
    Ok(())
}
