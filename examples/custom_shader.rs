//! A sprite shaded by WGSL of its own, with a uniform that changes every frame.

use twinpipe::prelude::*;

const WAVES: &str = "
    struct Values { time: f32 }
    @group(2) @binding(0) var<uniform> values: Values;

    fn shade(in: Fragment) -> vec4f {
        let wave = 0.6 + 0.4 * sin(length(in.local - 0.5) * 40.0 - values.time * 4.0);
        return sample_texture(in.uv) * wave;
    }
";

fn main() -> Result {
    let material = Material::new(&Shader::new(WAVES)?);
    let sprite = Sprite::new(&Texture2D::solid(Color::hex(0x4fc3f7))).material(&material);
    let mut scene = Scene::new([360.0, 360.0]);
    scene.spawn(Node::with(sprite).position([180.0, 180.0]).size([300.0, 300.0]));
    Game::new(scene).run(|cx| {
        material.set("time", &[cx.time])?;
        Ok(())
    })
}
