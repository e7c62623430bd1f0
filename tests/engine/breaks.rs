//! Every reason for a new draw, and for a rebuild, names its node.

use BreakReason as Why;
use twinpipe::prelude::*;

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
    let many: Vec<_> = (0..16).map(|_| large()).collect();
    assert_breaks(&many, |mode| {
        (if mode.batching == Batching::Tuned { 15..16 } else { 0..16 })
            .map(|index| (index, Why::Texture))
            .collect()
    });
}

#[test]
fn sampler() {
    let sharp = Texture2D::with(Image::from_fn(2, 2, |_, _| RED).unwrap(), Sampling::NEAREST, None);
    assert_breaks(&[Node::sprite(&sharp)], |_| vec![(0, Why::Sampler)]);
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
    assert_breaks(&[mask, plain()], |_| vec![(0, Why::Mask), (0, Why::Mask), (1, Why::Mask)]);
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
    assert_breaks(&[plain().rotation_3d(Quat::from_rotation_x(0.3))], |_| vec![(0, Why::Plane)]);
}

#[test]
fn tuned_says_what_forced_a_rebuild() {
    type Edit = fn(&mut NodeMut);
    let cases: [(Node, Edit, Option<RebuildReason>); 8] = [
        (plain(), |node| _ = node.translate([1.0, 0.0]).set_visible(false).set_color(BLUE), None),
        (
            plain().visible(false),
            |node| _ = node.set_visible(true).set_drawable(large().drawable),
            None,
        ),
        (plain(), |node| _ = node.set_global_z(1.0), Some(RebuildReason::Order)),
        (plain(), |node| _ = node.set_layers(2), Some(RebuildReason::Role)),
        (Node::with(Mesh::cube()), |node| _ = node.set_opacity(0.5), Some(RebuildReason::Role)),
        (
            plain(),
            |node| _ = node.set_drawable(Sprite::new(&quarters(4)).slice([1.0; 4])),
            Some(RebuildReason::Room),
        ),
        (
            plain(),
            |node| _ = node.set_drawable(Sprite::new(&quarters(4)).blend(Blend::Multiply)),
            Some(RebuildReason::Paint(Why::Blend)),
        ),
        (
            Node::with(Mesh::cube()).visible(false),
            |node| _ = node.set_visible(true),
            Some(RebuildReason::Shown),
        ),
    ];
    for ((node, edit, expected), pipeline) in
        cases.iter().flat_map(|case| Pipeline::ALL.iter().map(move |pipeline| (case, *pipeline)))
    {
        let (mut scene, mut renderer) = (Scene::new([8.0, 8.0]), renderer(pipeline));
        scene.spawn(plain());
        let id = scene.spawn(node.clone());
        let first = renderer.render_offscreen(&mut scene, [8, 8]).unwrap().rebuild;
        assert_eq!(first.unwrap().reason, RebuildReason::MissedChanges);
        edit(&mut scene.node_mut(id).unwrap());
        let rebuild = renderer.render_offscreen(&mut scene, [8, 8]).unwrap().rebuild;
        assert_eq!(
            rebuild,
            expected.map(|reason| Rebuild { reason, node: Some(id) }),
            "{pipeline}"
        );
    }
}

#[test]
fn draws_that_a_removed_node_kept_apart_soon_join() {
    for pipeline in Pipeline::ALL {
        let (mut scene, mut renderer) = (Scene::new([8.0, 8.0]), renderer(*pipeline));
        let ids = [plain(), restyled(|sprite| sprite.blend(Blend::Multiply)), plain()]
            .map(|node| scene.spawn(node));
        assert_eq!(renderer.render_offscreen(&mut scene, [8, 8]).unwrap().draw_calls, 3);
        scene.remove(ids[1]).unwrap();
        let rebuilds: Vec<_> = (0..80)
            .filter_map(|_| renderer.render_offscreen(&mut scene, [8, 8]).unwrap().rebuild)
            .collect();
        assert_eq!(
            (&rebuilds[..], renderer.stats().draw_calls),
            (&[Rebuild { reason: RebuildReason::Emptied, node: None }][..], 1)
        );
    }
}
