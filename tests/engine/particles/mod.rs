//! Emitters: their motion, timing, looks and files.

#[cfg(feature = "plist")]
mod files;
mod looks;
mod motion;
mod timing;
mod trails;

use twinpipe::drawable::{Assembler, Primitives, Tint};
use twinpipe::glam::{Affine2, Mat4, Vec4};
use twinpipe::prelude::*;

use crate::support::*;

/// What is drawn of each particle, oldest first: where it puts a unit square, and its tint.
fn particles(emitter: &Emitter) -> Vec<(Affine2, Tint)> {
    let mut all = Vec::new();
    emitter.assemble(Rect::default(), &mut |_, primitives| {
        let Primitives::Quads(quads) = primitives else { panic!("particles are quads") };
        all.extend(quads.iter().map(|quad| (quad.transform, quad.tint)));
    });
    assert_eq!(all.len(), emitter.live_count());
    assert!(all.len() <= emitter.quad_count(Rect::default()));
    all
}

fn positions(emitter: &Emitter) -> Vec<Vec2> {
    particles(emitter).iter().map(|(transform, _)| transform.translation).collect()
}

fn after(settings: EmitterSettings, steps: impl IntoIterator<Item = f32>) -> Emitter {
    let mut emitter = Emitter::new(settings).unwrap();
    for seconds in steps {
        emitter.advance(seconds, &Mat4::IDENTITY);
    }
    emitter
}

/// One still, white particle that is born at once, faces right and lives four seconds.
fn single() -> EmitterSettings {
    EmitterSettings {
        rate: 0.0,
        burst: 1,
        lifespan: 4.0.into(),
        angle: 0.0.into(),
        motion: GravityMotion::default().into(),
        end_color: None,
        ..Default::default()
    }
}

fn launched(speed: f32, gravity: [f32; 2]) -> GravityMotion {
    GravityMotion { speed: speed.into(), gravity: gravity.into(), ..Default::default() }
}

#[track_caller]
fn assert_near(found: Vec2, expected: [f32; 2], tolerance: f32) {
    assert!(found.abs_diff_eq(expected.into(), tolerance), "{found}, not {expected:?}");
}
