//! The outlines that are drawn.

use twinpipe_core::Assembler;
use twinpipe_gfx::{Primitives, Rect};

use crate::stage::*;

/// The width of each line of the one debug view.
fn lines(stage: &mut Stage) -> Vec<f32> {
    stage.run(1);
    stage.scene.prepare([640, 360]).unwrap();
    let views: Vec<_> = stage.scene.nodes().filter(|node| node.is_transient()).collect();
    let [view] = views[..] else { panic!("{} views", views.len()) };
    let mut widths = Vec::new();
    view.drawable().assemble(Rect::UNIT, &mut |_, primitives| {
        if let Primitives::Quads(quads) = primitives {
            widths.extend(quads.iter().map(|quad| quad.bounds.size().y));
        }
    });
    widths
}

#[test]
fn what_is_in_view_is_outlined_a_pixel_wide() {
    let mut stage = Stage::new();
    stage.scenery([320.0, 180.0], Collider::rect([20.0, 20.0]));
    stage.scenery([5000.0, 0.0], Collider::circle(20.0));
    stage.physics.debug = true;
    assert_eq!(lines(&mut stage), [1.0; 4]);
    stage.scene.camera_mut().zoom = 4.0;
    assert_eq!(lines(&mut stage), [0.25; 4]);
    stage.scene = stage.scene.clone();
    assert_eq!(lines(&mut stage), [0.25; 4]);
    assert_eq!(stage.scene.pick([320.0, 180.0]), None);

    stage.physics.debug = false;
    stage.run(1);
    assert_eq!(stage.scene.node_count(), 2);
}
