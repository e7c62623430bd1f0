//! Models that play as skeletons.

use twinpipe::glam::Mat4;

use super::*;

impl Model {
    /// Adds a channel to its one animation, `move`.
    fn channel<T: bytemuck::Pod>(
        mut self,
        target: Value,
        how: &str,
        times: &[f32],
        values: &[T],
    ) -> Self {
        let shape = ["SCALAR", "VEC2", "VEC3", "VEC4"][size_of::<T>() / 4 - 1];
        let [input, output] = [self.accessor("SCALAR", times), self.accessor(shape, values)];
        for index in [input, output] {
            self.json["accessors"][index]["componentType"] = json!(5126);
        }
        let sampler = json!({ "input": input, "output": output, "interpolation": how });
        let channels = json!([{ "sampler": 0, "target": target }, { "sampler": 0, "target": { "path": "pointer" } }]);
        self.set("", json!({ "animations": [{ "name": "move", "samplers": [sampler], "channels": channels }] }))
    }

    fn sliding(how: &str, values: &[Vec3]) -> Self {
        Self::square().channel(
            json!({ "node": 0, "path": "translation" }),
            how,
            &[0.0, 2.0],
            values,
        )
    }

    fn skeleton(self) -> Result<Skeleton> {
        Assets::new().embed("model.glb", self.glb()).skeleton("model.glb")
    }

    /// In the middle of a scene, some seconds into its animation.
    fn after(self, seconds: f32) -> (Scene, NodeId) {
        let mut scene = Scene::new([64.0, 64.0]);
        let skeleton = self.skeleton().unwrap().playing("move").unwrap();
        let id = scene.spawn(Node::with(skeleton).position([32.0, 32.0]));
        render_all(&mut scene);
        scene.advance(seconds);
        (scene, id)
    }

    fn bounds_after(self, seconds: f32) -> [f32; 4] {
        let (mut scene, id) = self.after(seconds);
        let Rect { min, max } = scene.node(id).unwrap().local_bounds();
        let lit = count(&render_all(&mut scene), |color| color == WHITE) as f32;
        assert!(lit > 0.5 * (max - min).element_product(), "{lit} pixels show");
        [min.x, min.y, max.x, max.y].map(|side| (side * 100.0).round() / 100.0)
    }
}

#[test]
fn at_rest_it_looks_as_its_model_does() {
    let model = || {
        let mirrored = json!({ "scale": [-1, 0.5, 1], "translation": [4, 0, 0] });
        Model::square().textured().lit().set("/nodes/0", mirrored)
    };
    let picture = draw(model().skeleton().unwrap());
    assert_alike(&model().draw(), &picture, "at rest");
    assert_eq!(count(&picture, |color| color != BLACK), 512);
}

#[test]
fn a_node_steps_slides_or_follows_a_spline_and_loops() {
    let ends = [Vec3::ZERO, Vec3::X * 8.0];
    let spline = [Vec3::ZERO, ends[0], Vec3::X * 16.0, Vec3::ZERO, ends[1], Vec3::ZERO];
    for (how, values, moved) in
        [("STEP", &ends[..], 0.0), ("LINEAR", &ends, 4.0), ("CUBICSPLINE", &spline, 8.0)]
    {
        let bounds = Model::sliding(how, values).bounds_after(5.0);
        assert_eq!(bounds, [moved - 16.0, -16.0, moved + 16.0, 16.0], "{how}");
    }
}

#[test]
fn joints_bend_a_skin_and_carry_riders() -> Result {
    let turns = [Quat::IDENTITY, Quat::from_rotation_z(std::f32::consts::FRAC_PI_2)]
        .map(|it| it.to_array());
    let rigged = |path, values: &[[f32; 4]]| {
        let mut model = Model::square();
        let binds =
            model.accessor("MAT4", &[Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_Y * 16.0)]);
        let nodes = json!([{ "mesh": 0, "skin": 0 }, { "children": [2] }, { "name": "top", "translation": [0, 16, 0] }]);
        let joints: [[u8; 4]; 4] = [[0; 4], [0; 4], [1, 0, 0, 0], [1, 0, 0, 0]];
        (model.set("", json!({ "nodes": nodes, "skins": [{ "joints": [1, 2], "inverseBindMatrices": binds }] })))
            .attribute("JOINTS_0", "VEC4", &joints)
            .attribute("WEIGHTS_0", "VEC4", &[[2.0, 0.0, 0.0, 0.0f32]; 4])
            .channel(json!({ "node": 2, "path": path }), "LINEAR", &[0.0, 3.0], values)
    };
    assert_eq!(rigged("rotation", &turns).bounds_after(1.0), [-16.0, -16.0, 16.0, 24.0]);

    let (mut scene, id) = rigged("rotation", &turns).after(1.0);
    let rider = scene.add(id, block(RED, [16.0, 0.0], [4.0, 4.0]).bone("top"))?;
    assert_at(&render_all(&mut scene), [46, 56], RED);
    assert!(scene.node(rider)?.world_position().abs_diff_eq(vec2(45.86, 56.0), 0.01));
    Ok(())
}

#[test]
fn weights_mix_morph_targets_on_both_sides() {
    let mut model = Model::square().set("/materials/0", json!({ "doubleSided": true }));
    let wider = model.accessor("VEC3", &[Vec3::ZERO, Vec3::X * 8.0, Vec3::ZERO, Vec3::X * 8.0]);
    let model = model.primitive(json!({ "targets": [{}, { "POSITION": wider }] }));
    let model = model.set("/nodes/0", json!({ "rotation": [0, 1, 0, 0] }));
    let model = model.channel(
        json!({ "node": 0, "path": "weights" }),
        "LINEAR",
        &[0.0, 2.0],
        &[0.0, 0.0, 0.0, 1.0f32],
    );
    assert_eq!(model.bounds_after(1.0), [-20.0, -16.0, 16.0, 16.0]);
}

#[test]
fn a_broken_animation_is_refused_and_leaves_the_model_to_be_shown() {
    for (pointer, keys, cause) in [
        (
            "/animations/0/channels/0",
            json!({ "sampler": 3 }),
            "channels[0]: its sampler is missing",
        ),
        ("/animations/0/channels/0/target", json!({ "node": 9 }), "no such thing"),
        ("/animations/0/samplers/0", json!({ "output": 9 }), "its output is missing"),
        (
            "/animations/0/samplers/0",
            json!({ "interpolation": "CUBICSPLINE" }),
            "6 numbers for 2 keys",
        ),
    ] {
        let mut assets = Assets::new();
        assets.embed("a.glb", Model::sliding("LINEAR", &[Vec3::ZERO; 2]).set(pointer, keys).glb());
        assert_refused(assets.rig("a.glb"), &["a.glb", cause]);
        assert!(assets.preview("a.glb").unwrap().nodes().last().unwrap().drawable().is::<Mesh>());
    }
    let whole = Model::sliding("LINEAR", &[Vec3::ZERO; 2]).glb();
    let scene = Assets::new().embed("a.glb", whole).preview("a.glb").unwrap();
    assert!(scene.nodes().last().unwrap().drawable().is::<Skeleton>());
}
