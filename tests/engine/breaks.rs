//! Every reason for a new draw names its node.

use twinpipe::prelude::*;
use twinpipe::{Break, BreakReason as Why, Solid};

use crate::custom_drawing::painted_square;
use crate::materials::tinting_material;
use crate::support::*;

fn plain() -> Node {
    block(RED, [4.0, 4.0], [4.0, 4.0])
}

fn restyled(edit: impl FnOnce(Sprite) -> Sprite) -> Node {
    let Drawable::Sprite(sprite) = plain().drawable else { unreachable!() };
    plain().drawable(edit(sprite))
}

/// Too large to be packed.
fn large() -> Node {
    Node::sprite(&crate::support::texture(600, 1, |_, _| GREEN))
}

/// Asserts the breaks of a plain sprite followed by `nodes`, as indices into those. `expected`
/// is given each mode.
#[track_caller]
fn assert_breaks(nodes: &[Node], expected: impl Fn(Mode) -> Vec<(usize, Why)>) {
    let mut scene = Scene::new([8.0, 8.0]);
    scene.spawn(plain());
    let ids: Vec<_> = nodes.iter().map(|node| scene.spawn(node.clone())).collect();
    for mut renderer in renderers() {
        let expected: Vec<_> = expected(renderer.mode())
            .into_iter()
            .map(|(index, reason)| Break { node: ids[index], reason })
            .collect();
        let mode = renderer.mode();
        let stats = renderer.render_offscreen(&mut scene, [8, 8]).unwrap();
        assert_eq!(
            (stats.breaks(), stats.draw_calls as usize),
            (&expected[..], expected.len() + 1),
            "{mode}"
        );
    }
}

fn in_classic(breaks: &[(usize, Why)]) -> impl Fn(Mode) -> Vec<(usize, Why)> {
    move |mode| if mode.batching == Batching::Classic { breaks.to_vec() } else { Vec::new() }
}

#[test]
fn texture() {
    assert_breaks(&[large()], in_classic(&[(0, Why::Texture)]));
    let many: Vec<_> = (0..15).map(|_| large()).collect();
    assert_breaks(&many, |mode| {
        (if mode.batching == Batching::Tuned { 14..15 } else { 0..15 })
            .map(|index| (index, Why::Texture))
            .collect()
    });
}

#[test]
fn sampler() {
    let sharp = Texture2D::with(Image::from_fn(2, 2, |_, _| RED).unwrap(), Sampling::NEAREST, None);
    assert_breaks(&[Node::sprite(&sharp)], in_classic(&[(0, Why::Sampler)]));
}

#[test]
fn blend() {
    assert_breaks(&[restyled(|sprite| sprite.blend(Blend::Add))], in_classic(&[(0, Why::Blend)]));
    assert_breaks(&[restyled(|sprite| sprite.blend(Blend::Multiply))], |_| vec![(0, Why::Blend)]);
}

#[test]
fn material() {
    let shaded = restyled(|sprite| sprite.material(&tinting_material()));
    assert_breaks(&[shaded, plain()], |_| vec![(0, Why::Material), (1, Why::Material)]);
}

#[test]
fn vertex_format() {
    let mesh = Node::with(Mesh2D::new(Solid::Plane.geometry()));
    assert_breaks(&[mesh, plain()], |_| vec![(0, Why::VertexFormat), (1, Why::VertexFormat)]);
}

#[test]
fn buffer_full() {
    assert_breaks(&vec![plain(); 16_384], |mode| match (mode.pipeline.name(), mode.batching) {
        (_, Batching::Tuned) => vec![],
        ("flow", _) => vec![(16_382, Why::BufferFull)],
        _ => vec![(16_383, Why::BufferFull)],
    });
}

#[test]
fn mask() {
    let mask = Node::new().mask(Mask::ellipse()).size([4.0, 4.0]);
    let of_empty_mask = [(0, Why::Mask), (0, Why::Mask), (1, Why::Mask)];
    assert_breaks(&[mask.clone(), plain()], |mode| match mode.batching {
        Batching::Classic => of_empty_mask.to_vec(),
        Batching::Tuned => vec![(1, Why::Mask)],
    });

    let mut scene = Scene::new([8.0, 8.0]);
    scene.spawn(plain());
    let mask = scene.spawn(mask);
    let inside = scene.add(mask, plain()).unwrap();
    let after = scene.spawn(plain());
    for mut renderer in renderers() {
        let breaks = renderer.render_offscreen(&mut scene, [8, 8]).unwrap().breaks();
        assert_eq!(
            breaks,
            [mask, inside, mask, after].map(|node| Break { node, reason: Why::Mask })
        );
    }
}

#[test]
fn group() {
    let nodes =
        [Node::with(Mesh::cube()), Node::with(Mesh::cube()).opacity(0.5), plain().global_z(-1.0)];
    let mut scene = Scene::new([8.0, 8.0]);
    let flat = scene.spawn(plain());
    let [opaque, glass, _] = nodes.map(|node| scene.spawn(node));
    for mut renderer in renderers() {
        let breaks = renderer.render_offscreen(&mut scene, [8, 8]).unwrap().breaks();
        assert_eq!(breaks, [opaque, glass, flat].map(|node| Break { node, reason: Why::Group }));
    }
}

#[test]
fn global_z() {
    assert_breaks(&[plain().global_z(1.0), plain().global_z(2.0)], |mode| {
        match (mode.pipeline.name(), mode.batching) {
            (_, Batching::Tuned) => vec![],
            ("flow", _) => vec![(0, Why::GlobalZ), (1, Why::GlobalZ)],
            _ => vec![(0, Why::Group)],
        }
    });
}

#[test]
fn camera() {
    let mut scene = Scene::new([8.0, 8.0]);
    scene.spawn(plain());
    let hud = scene.spawn(plain().layers(2));
    scene.cameras = [1, 2].map(|mask| Camera { mask, ..Camera::default() }).into();
    for mut renderer in renderers() {
        assert_eq!(
            renderer.render_offscreen(&mut scene, [8, 8]).unwrap().breaks(),
            [Break { node: hud, reason: Why::Camera }]
        );
    }
}

#[test]
fn custom() {
    assert_breaks(&[Node::with(painted_square(1.0)), plain()], |_| {
        vec![(0, Why::Custom), (1, Why::Custom)]
    });
}

#[test]
fn plane() {
    assert_breaks(
        &[plain().rotation_3d(Quat::from_rotation_x(0.3))],
        in_classic(&[(0, Why::Plane)]),
    );
}

#[test]
fn draws_that_a_removed_node_kept_apart_join() {
    for pipeline in Pipeline::ALL {
        let mut scene = Scene::new([8.0, 8.0]);
        let mut renderer = renderer(*pipeline);
        let ids = [plain(), restyled(|sprite| sprite.blend(Blend::Multiply)), plain()]
            .map(|node| scene.spawn(node));
        assert_eq!(renderer.render_offscreen(&mut scene, [8, 8]).unwrap().draw_calls, 3);
        scene.remove(ids[1]).unwrap();
        assert_eq!(renderer.render_offscreen(&mut scene, [8, 8]).unwrap().draw_calls, 1);
    }
}
