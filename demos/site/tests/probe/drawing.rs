//! Draws with no canvas on the page, as a host would, and logs what is wrong.

#[path = "../../../../tests/conformance/check.rs"]
#[expect(dead_code, reason = "a browser has nowhere to keep a case's picture")]
mod check;

use twinpipe::prelude::*;

const RED: Color = Color::rgb(255, 0, 0);

pub fn run(probe: impl AsyncFnOnce(&Device) -> Result<String> + 'static) -> Result {
    twinpipe_web::connect_console();
    twinpipe_web::spawn(async {
        let outcome = async { probe(&Device::request().await?).await };
        log::info!("outcome: {}", outcome.await.unwrap_or_else(|error| error.to_string()));
    });
    Ok(())
}

pub async fn conformance(device: &Device) -> Result<String> {
    let folder = twinpipe_web::query("folder").ok_or("name a folder")?;
    let cases = check::check(device, Assets::in_folder(folder)).await?;
    let failed = cases.iter().filter(|case| !case.faults.is_empty());
    let faults: String = failed.map(|case| format!("; {}: {:?}", case.name, case.faults)).collect();
    Ok(format!("{} cases on {:?}{faults}", cases.len(), device.wgpu().adapter_info().backend))
}

/// What runs on the desktop, and would not in a browser without help.
pub async fn portable(device: &Device) -> Result<String> {
    let small_uniform = "struct Values { level: f32 }
        @group(2) @binding(0) var<uniform> values: Values;
        fn shade(in: Fragment) -> vec4f { return vec4f(values.level, 0.0, 0.0, 1.0); }";
    let with_uniform = Material::new(&Shader::new(small_uniform)?);
    with_uniform.set("level", &[1.0])?;
    let branch = "fn shade(in: Fragment) -> vec4f {
        if in.local.x > 0.5 { return sample_texture(in.uv); }
        return vec4f(0.0);
    }";
    let scenes = [
        shaded(with_uniform),
        shaded(Material::new(&Shader::new(branch)?)),
        full_window_of_quads(),
        deep_file()?,
    ];
    let mut counts = Vec::new();
    for mut scene in scenes {
        let mut each_way = Vec::new();
        for mode in Mode::all() {
            let picture = Renderer::new(device, mode).capture_async(&mut scene).await?;
            each_way
                .push(picture.bytes().chunks(4).filter(|pixel| *pixel == [255, 0, 0, 255]).count());
        }
        each_way.dedup();
        counts.push(each_way);
    }
    let refusal = Renderer::new(device, Mode::default()).capture(&mut Scene::new([1, 1])).map(drop);
    Ok(format!("{counts:?} red; {refusal:?}"))
}

fn shaded(material: Material) -> Scene {
    let mut scene = Scene::new([10.0, 10.0]);
    let sprite = Sprite::new(&Texture2D::solid(RED)).material(&material);
    scene.spawn(Node::with(sprite).size([10.0, 10.0]).position([5.0, 5.0]));
    scene
}

/// Classic queue's last quad has vertex 65,535. Each is 2×2, so that both its triangles count.
fn full_window_of_quads() -> Scene {
    let mut scene = Scene::new([256.0, 256.0]);
    let texture = Texture2D::solid(RED);
    for index in 0..16_384 {
        let middle = ivec2(index % 128, index / 128).as_vec2() * 2.0 + 1.0;
        scene.spawn(Node::sprite(&texture).size([2.0, 2.0]).position(middle));
    }
    scene
}

/// A browser gives little stack. The deepest that is allowed takes an optimised build.
fn deep_file() -> Result<Scene> {
    let depth = twinpipe::limits::MAX_NESTING / 8;
    let leaf =
        r#"{"position": [5, 5], "size": [10, 10], "sprite": {"texture": "art/red dot#1.png"}}"#;
    let nodes = format!("{}{leaf}{}", r#"{"children": ["#.repeat(depth), "]}".repeat(depth));
    let file = format!(r#"{{"version": 1, "size": [10, 10], "nodes": [{nodes}]}}"#);
    Assets::new().embed("deep.json", file.into_bytes()).scene("deep.json")
}
