//! Masks: their shapes, their nesting, and what they cost.

use twinpipe::limits::MAX_MASK_DEPTH;
use twinpipe::prelude::*;

use crate::support::*;

fn everywhere(color: Color) -> Node {
    block(color, [0.0, 0.0], [400.0, 400.0])
}

/// How many pixels of a 100×100 view a mask lets through.
fn area(mask: Node) -> usize {
    let mut scene = Scene::new([100.0, 100.0]);
    let mask = scene.spawn(mask.position([50.0, 50.0]));
    scene.add(mask, everywhere(RED)).unwrap();
    let picture = render_all(&mut scene);
    assert_eq!(count(&picture, |color| color != RED && color != Color::BLACK), 0, "edges are hard");
    count(&picture, |color| color == RED)
}

#[test]
fn each_shape_lets_its_own_area_through() {
    let sized = |mask| Node::new().mask(mask).size([60.0, 40.0]);
    assert_eq!(area(sized(Mask::rect())), 2400);
    assert_eq!(area(sized(Mask::rect().inverted())), 7600);
    assert_eq!(area(sized(Mask::rect()).scale([-1.0, 0.5]).rotation(90.0)), 1200);
    let centers = (0..10_000).map(|pixel| vec2((pixel % 100) as f32, (pixel / 100) as f32) - 49.5);
    let inside = centers.filter(|center| (center / vec2(30.0, 20.0)).length() <= 1.0).count();
    assert_eq!(area(sized(Mask::ellipse())), inside);
    assert_eq!(area(sized(Mask::ellipse().inverted())), 10_000 - inside);
    assert_eq!(area(Node::new().mask(Mask::rect())), 0);
}

#[test]
fn an_image_mask_lets_through_what_is_above_its_threshold() {
    let ramp = texture(50, 20, |x, _| RED.with_alpha(x as u8 * 5));
    assert_eq!(area(Node::new().mask(Mask::image(&ramp, 0.5))), 24 * 20);
    assert_eq!(area(Node::new().mask(Mask::image(&ramp, 0.9).inverted())), 10_000 - 4 * 20);
}

fn nested(depth: usize, mask: impl Fn(usize) -> Node) -> Scene {
    let mut scene = Scene::new([100.0, 100.0]);
    let mut parent = scene.spawn(Node::new().position([30.0, 50.0]));
    for level in 0..depth {
        parent = scene
            .add(parent, mask(level).size([60.0, 10.0]).position([f32::from(level < 40), 0.0]))
            .unwrap();
    }
    scene.add(parent, everywhere(RED)).unwrap();
    scene
}

#[test]
fn nested_masks_intersect() {
    // An image mask always needs the stencil, so this mixes both ways of clipping.
    let solid = Texture2D::solid(RED);
    let mixed = |level: usize| {
        Node::new().mask(if level % 3 == 1 { Mask::image(&solid, 0.5) } else { Mask::rect() })
    };
    for depth in [3, 20, 32, MAX_MASK_DEPTH] {
        let picture = render_all(&mut nested(depth, mixed));
        assert_eq!(
            count(&picture, |color| color == RED),
            (61 - depth.min(40)) * 10,
            "{depth} deep"
        );
    }
}

#[test]
fn masks_nested_past_the_limit_are_a_named_error() {
    let mut scene = nested(MAX_MASK_DEPTH + 1, |_| Node::new().mask(Mask::rect()));
    for mut renderer in renderers() {
        let error = renderer.capture(&mut scene).unwrap_err();
        assert!(
            matches!(error, Error::Scene(SceneError::MaskDepth { limit: MAX_MASK_DEPTH, .. })),
            "{error}"
        );
    }
}

#[test]
fn a_child_with_its_own_global_z_is_reordered_but_still_clipped() {
    for mask in [Mask::rect(), Mask::image(&Texture2D::solid(RED), 0.5)] {
        let mut scene = Scene::new([100.0, 100.0]);
        let mask = scene.spawn(Node::new().mask(mask).position([50.0, 50.0]).size([20.0, 20.0]));
        scene.add(mask, everywhere(RED).global_z(9.0)).unwrap();
        scene.add(mask, everywhere(GREEN)).unwrap();
        scene.spawn(block(BLUE, [50.0, 50.0], [4.0, 4.0]));
        let picture = render_all(&mut scene);
        assert_eq!(
            [RED, GREEN, BLUE].map(|color| count(&picture, |found| found == color)),
            [384, 0, 16]
        );
    }
}

#[test]
fn in_tuned_upright_rectangles_split_no_draw_until_they_turn() {
    for pipeline in Pipeline::ALL {
        let mut scene = Scene::new([100.0, 100.0]);
        let mut renderer = renderer(*pipeline);
        let panel = |index: u16| {
            Node::new()
                .mask(Mask::rect())
                .size([1.0, 1.0])
                .position(vec2((index % 50).into(), (index / 50).into()) * 2.0 + 0.5)
        };
        let panels: Vec<_> = (0..1500).map(|index| scene.spawn(panel(index))).collect();
        panels
            .iter()
            .for_each(|panel| _ = scene.add(*panel, block(RED, [0.0, 0.0], [4.0, 4.0])).unwrap());
        assert_eq!(count(&renderer.capture(&mut scene).unwrap(), |color| color == RED), 1500);
        assert_eq!(renderer.stats().draw_calls, 1);

        scene.node_mut(panels[7]).unwrap().set_rotation(30.0);
        assert_eq!(count(&renderer.capture(&mut scene).unwrap(), |color| color == RED), 1500);
        assert_eq!((renderer.stats().rebuild, renderer.stats().draw_calls), (None, 5));
    }
}
