//! Skeletons, particles, trails and 3D meshes are neither written nor drawn while out of sight.

use super::*;
use crate::skeletons::puppet;

/// Only the first of a row is in view.
const PITCH: f32 = 1000.0;
const ROW: usize = 40;

impl Trial {
    /// Adds a row of nodes under one parent, and returns that.
    fn row(&mut self, node: &Node) -> NodeId {
        let parent = self.scene.spawn(Node::new());
        for index in 0..ROW {
            self.add(parent, node.clone().position([50.0 + PITCH * index as f32, 50.0]));
        }
        parent
    }

    /// Checks a frame, and returns how many drawables it wrote.
    #[track_caller]
    fn written(&mut self) -> u64 {
        let stats = self.checked_frame();
        stats.tally("stages", "update_render_data").or(stats.tally("work", "assembled")).unwrap()
    }

    fn shows_anything(&self) -> bool {
        count(&self.renderer.read_offscreen().unwrap(), |color| color != Color::BLACK) > 0
    }
}

fn swinging() -> Node {
    Node::with(puppet().playing(Playback::new("swing").times(0)).unwrap())
}

fn fountain(angle: f32) -> Node {
    let settings = EmitterSettings { angle: angle.into(), prewarm: 1.0, ..Default::default() };
    Node::with(Emitter::new(settings).unwrap())
}

#[test]
fn a_step_writes_only_the_skeletons_emitters_and_trails_in_view() {
    for node in [swinging(), fountain(90.0), Node::with(Trail::new(1.0, 8.0))] {
        for mut trial in Trial::each() {
            let row = trial.row(&node);
            // Each stays for two steps, and the one that is left is emptied.
            for (place, expected) in [(0, None), (0, Some(1)), (7, Some(2)), (7, Some(1))] {
                trial.scene.camera_mut().position = Some(vec2(50.0 + PITCH * place as f32, 50.0));
                trial.edit(row).translate([0.0, 4.0]);
                trial.scene.advance(0.1);
                let written = trial.written();
                assert!(expected.is_none_or(|expected| written == expected), "{written}: {node:?}");
            }
            assert!(trial.shows_anything());
        }
    }
}

#[test]
fn what_reaches_into_view_from_outside_is_drawn() {
    for node in
        [swinging().position([-8.0, 50.0]).scale([3.0, 3.0]), fountain(0.0).position([-60.0, 50.0])]
    {
        for mut trial in Trial::each() {
            trial.scene.spawn(node.clone());
            trial.checked_frame();
            assert!(trial.shows_anything(), "{node:?}");
        }
    }
}

#[test]
fn a_skeleton_out_of_sight_still_has_its_bounds_and_is_picked_once_moved() {
    for mut trial in Trial::each() {
        let [near, far] = [50.0, PITCH].map(|x| trial.scene.spawn(swinging().position([x, 50.0])));
        trial.frame();
        trial.scene.advance(0.2);
        trial.frame();
        let bounds = [near, far].map(|id| trial.scene.node(id).unwrap().local_bounds());
        assert_eq!(bounds[0], bounds[1]);
        trial.edit(far).set_position([50.0, 50.0]);
        assert_eq!(trial.scene.pick([50.0, 50.0]), Some(far));
    }
}

#[test]
fn a_camera_draws_only_the_3d_meshes_that_it_may_see() {
    for camera in [Camera::default(), Camera::perspective()] {
        for mut trial in Trial::each() {
            trial.scene.cameras = vec![camera.clone()];
            let row = trial.scene.spawn(Node::new());
            for index in 0..ROW {
                // Each has a texture of its own, and so a draw.
                let cube = Node::with(Mesh::cube().texture(&Texture2D::solid(RED)));
                trial.add(row, cube.scale_3d([20.0; 3]).position([PITCH * index as f32, 50.0]));
            }
            for (shift, draws) in [(0.0, 1), (500.0, 0), (3005.0, 1)] {
                trial.edit(row).set_position([-shift, 0.0]);
                assert_eq!(trial.checked_frame().draw_calls, draws);
                assert_eq!(trial.shows_anything(), draws > 0);
            }
        }
    }
}

#[test]
fn a_picture_keeps_what_is_out_of_sight_and_a_slot_forgets_that() {
    for mut trial in Trial::each() {
        let parent = trial.scene.spawn(Node::new());
        let cube = Node::with(Mesh::cube()).scale_3d([20.0; 3]).position([-40.0, 50.0]);
        let cube = trial.add(parent, cube);
        trial.checked_frame();
        trial.edit(parent).set_effects(vec![Effect::drop_shadow([45.0, 0.0], 0.0, RED)]);
        trial.checked_frame();

        trial.edit(parent).set_effects(Vec::new());
        assert_eq!(trial.checked_frame().draw_calls, 0);
        trial.scene.remove(cube).unwrap();
        trial.add(parent, block(RED, [50.0, 50.0], [8.0, 8.0]));
        assert_eq!(trial.checked_frame().quads, 1);
    }
}
