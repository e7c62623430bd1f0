use super::*;

fn masking(node: Node) -> Image {
    let mut scene = scene();
    let mask = scene.spawn(node.position([50.0, 50.0]));
    scene.add(mask, block(RED, [0.0, 0.0], [80.0, 80.0])).unwrap();
    render_all(&mut scene)
}

#[test]
fn a_node_masks_by_the_alpha_that_it_draws_and_is_not_shown() {
    let label = || Node::with(Label::new("Ag").font_size(50.0));
    let shown = picture_of(label().color(RED).position([50.0, 50.0]));
    assert_eq!(masking(label().mask(Mask::drawn())).pixels_apart(&shown, 1), 0);

    let disc = Node::with(Shape::circle(20.0).fill(GREEN.with_alpha(64)));
    let inverted = masking(disc.mask(Mask::drawn().inverted()));
    assert_at(&inverted, [50, 50], Color::rgb(191, 0, 0));
    assert_at(&inverted, [15, 15], RED);
}

#[test]
fn a_drawn_mask_with_nothing_in_it_shows_nothing() {
    assert_eq!(
        count(&picture_of(square(RED).mask(Mask::drawn())), |color| color != Color::BLACK),
        0
    );
}

#[test]
fn a_soft_mask_leaves_its_own_node_whole() {
    let half = Texture2D::solid(Color::WHITE.with_alpha(128));
    let picture = masking(square(BLUE).mask(Mask::image(&half, 0.0).soft()));
    assert_at(&picture, [50, 50], Color::rgb(128, 0, 127));
    assert_at(&picture, [35, 50], Color::BLACK);
}

#[test]
fn a_soft_ellipse_has_a_smooth_edge() {
    let shape = picture_of(Node::with(Shape::circle(30.0).fill(RED)).position([50.0, 50.0]));
    assert_eq!(
        masking(Node::new().size([60.0, 60.0]).mask(Mask::ellipse().soft()))
            .pixels_apart(&shape, 12),
        0
    );
}
