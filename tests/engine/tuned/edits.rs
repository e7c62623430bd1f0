//! An edit costs what it changes.

use twinpipe::RebuildReason;

use super::*;
use crate::materials::tinting_material;

const CROWD: usize = 10_000;

/// The parent of a crowd, one of the crowd, and an empty node.
#[derive(Clone, Copy)]
struct Cast {
    ground: NodeId,
    one: NodeId,
    top: NodeId,
}

fn crowd(trial: &mut Trial) -> Cast {
    let ground = trial.scene.spawn(Node::new());
    let ids: Vec<_> = (0..CROWD).map(|index| trial.add(ground, square(index, 100, 1.0))).collect();
    let top = trial.scene.spawn(Node::new());
    trial.edit(ground).set_y_sort(true);
    Cast { ground, one: ids[CROWD / 2 + 50], top }
}

#[test]
fn no_edit_of_one_node_goes_through_the_crowd_beside_it() {
    type Edit = fn(&mut Trial, Cast);
    let edits: [(&str, Edit); 17] = [
        ("move among the y-sorted", |trial, cast| _ = trial.edit(cast.one).translate([0.0, 9.0])),
        ("spawn", |trial, cast| _ = trial.add(cast.ground, square(77, 10, 5.0))),
        ("add a child", |trial, cast| _ = trial.add(cast.one, square(1, 10, 5.0))),
        ("z_index", |trial, cast| _ = trial.edit(cast.one).set_z_index(3)),
        ("global_z", |trial, cast| _ = trial.edit(cast.one).set_global_z(-1.0)),
        ("the crowd's parent's own global_z", |trial, cast| {
            trial.edit(cast.ground).set_drawable(square(0, 1, 0.0).drawable).set_global_z(1.0);
        }),
        ("reparent", |trial, cast| trial.scene.reparent(cast.one, cast.top).unwrap()),
        ("leave the camera's layers", |trial, cast| _ = trial.edit(cast.one).set_layers(0)),
        ("come back", |trial, cast| _ = trial.edit(cast.one).set_layers(1)),
        ("hide", |trial, cast| _ = trial.edit(cast.one).set_visible(false)),
        ("show, faded", |trial, cast| _ = trial.edit(cast.one).set_visible(true).set_opacity(0.5)),
        ("flash", |trial, cast| _ = trial.edit(cast.one).set_flash(GREEN)),
        ("grow", |trial, cast| {
            let sliced = Sprite::new(&quarters(4)).slice([1.0; 4]);
            trial.edit(cast.one).set_drawable(sliced).set_size([20.0, 20.0]);
        }),
        ("material", |trial, cast| {
            let sprite = trial.edit(cast.one).get_mut::<Sprite>().unwrap();
            sprite.set_material(Some(&tinting_material()));
        }),
        ("mask", |trial, cast| _ = trial.edit(cast.one).set_mask(Some(Mask::ellipse()))),
        ("turn in 3D", |trial, cast| {
            _ = trial.edit(cast.one).set_rotation_3d(Quat::from_rotation_y(1.0))
        }),
        ("remove", |trial, cast| trial.scene.remove(cast.one).unwrap()),
    ];
    for mut trial in Trial::each() {
        let cast = crowd(&mut trial);
        assert_eq!(trial.frame().rebuild.unwrap().reason, RebuildReason::MissedChanges);
        for (name, edit) in edits {
            edit(&mut trial, cast);
            let stats = trial.checked_frame();
            let is_small = stats.nodes_visited <= 8 && stats.vertex_bytes < 20_000;
            assert!(stats.rebuild.is_none() && is_small, "{name}: {stats:?}");
        }
    }
}

#[test]
fn setting_what_a_node_already_has_uploads_nothing() {
    for mut trial in Trial::each() {
        let Cast { one, .. } = crowd(&mut trial);
        trial.frame();
        let node = trial.scene.node(one).unwrap().to_node();
        let mut edit = trial.edit(one);
        edit.set_position(node.position).set_rotation(0.0).set_scale([1.0; 2]).set_z_index(0);
        edit.set_color(node.color).set_opacity(1.0).set_size([2.0; 2]).set_values([0.0; 4]);
        edit.set_drawable(node.drawable);
        assert_eq!(trial.frame().vertex_bytes, 0);
    }
}

#[test]
fn a_renderer_with_one_small_sprite_takes_little_gpu_memory() {
    for mut trial in Trial::each() {
        trial.scene.spawn(Node::sprite(&quarters(16)));
        trial.frame();
        // A frame in flight keeps the memory of the last trial's renderer.
        trial.renderer.device().wait().unwrap();
        let report = trial.renderer.device().wgpu().generate_allocator_report();
        // Only some backends keep one.
        let Some(report) = report else { continue };
        let target = 4 * u64::from(SIZE[0] * SIZE[1]);
        assert!(report.total_allocated_bytes - target < 2 << 20, "{report:?}");
    }
}
