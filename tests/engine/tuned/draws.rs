//! A draw ends only where the GPU needs it to.

use super::*;

#[test]
fn filters_layers_planes_flashes_and_values_share_a_draw() {
    let sharp = Texture2D::with(Image::from_fn(2, 2, |_, _| RED).unwrap(), Sampling::NEAREST, None);
    for mut trial in Trial::each() {
        trial.scene.cameras[0].mask = 1;
        for index in 0..60 {
            let node = square(index, 8, 12.0).size([8.0, 8.0]);
            trial.scene.spawn(match index % 6 {
                0 => node.drawable(Sprite::new(&sharp)),
                1 => node.layers(2),
                2 => node.rotation_3d(Quat::from_rotation_y(index as f32)),
                3 => node.flash(Color::WHITE.with_alpha(index as u8)),
                4 => node.values([index as f32; 4]),
                _ => node.global_z(index as f32 - 30.0),
            });
        }
        let stats = trial.checked_frame();
        assert_eq!((stats.draw_calls, stats.quads), (1, 50));
    }
}

#[test]
fn equal_meshes_are_one_draw_even_among_others() {
    for mut trial in Trial::each() {
        for index in 0..64 {
            let mesh = if index % 2 == 0 { Mesh::cube() } else { Mesh::sphere() };
            let place = square(index, 8, 12.0);
            let node = Node::with(mesh).position(place.position + 4.0).color(place.color);
            trial.scene.spawn(node.scale_3d([6.0; 3]).rotation_3d(Quat::from_rotation_x(0.5)));
        }
        assert_eq!(trial.checked_frame().draw_calls, 2);
    }
}

#[test]
fn meshes_at_one_depth_keep_their_order() {
    for mut trial in Trial::each() {
        for (index, color) in [RED, GREEN, BLUE].into_iter().enumerate() {
            let mesh = if index == 1 { Mesh::plane().texture(&quarters(2)) } else { Mesh::plane() };
            let node = Node::with(mesh.lit(false)).color(color).scale([40.0, 40.0]);
            trial.scene.spawn(node.position([30.0 + 10.0 * index as f32, 50.0]));
        }
        assert_eq!(trial.checked_frame().draw_calls, 3);
    }
}
