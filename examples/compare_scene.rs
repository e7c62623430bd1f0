//! Compares the pipelines on a scene and an update function of your own.

use twinpipe::prelude::*;

fn main() -> Result {
    let textures = [0xef5350, 0x81c784, 0x4fc3f7].map(|hex| Texture2D::solid(Color::hex(hex)));
    let mut scene = Scene::new([640.0, 360.0]);
    let wheel = scene.spawn(Node::new().position([320.0, 180.0]));
    for (index, texture) in (0..3000u16).zip(textures.iter().cycle()) {
        let place = Vec2::from_angle(2.4 * f32::from(index)) * 3.0 * f32::from(index).sqrt();
        scene.add(wheel, Node::sprite(texture).position(place).size([4.0, 4.0]))?;
    }

    let report = compare(&scene, |scene| {
        scene.node_mut(wheel)?.rotate(1.0);
        Ok(())
    })?;
    print!("{report}");
    Ok(())
}
