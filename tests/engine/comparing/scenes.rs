//! What is measured of a scene.

use twinpipe::measure::{Gate, Playback};

use super::*;

#[test]
fn a_scene_is_updated_once_a_frame_by_a_closure_that_need_not_be_cloned() -> Result {
    let mut scene = Scene::new([16.0, 4.0]);
    let dot = scene.spawn(block(RED, [0.5, 0.5], [1.0, 1.0]));
    let mut updates = 0;
    let mut comparison = Comparison::new(&device()).frames(4);
    let measurement = comparison.add("walk", &scene, |scene| {
        updates += 1;
        Ok(_ = scene.node_mut(dot)?.translate([1.0, 0.0]))
    })?;
    assert!(measurement.pictures_agree() && measurement.rows.len() == Mode::all().count());
    let has_timestamps = device().wgpu().features().contains(wgpu::Features::TIMESTAMP_QUERY);
    for row in &measurement.rows {
        assert_eq!((row.draw_calls, row.cpu.0.len(), at(&row.portrait.picture, 7, 0)), (1, 4, RED));
        assert_eq!(row.gpu.0.len(), if has_timestamps { 4 } else { 0 });
    }
    assert_eq!((updates, scene.node(dot)?.position().x), (7, 0.5));
    Ok(())
}

/// A large world under a panning camera, a picture that changes, and a texture that is painted.
fn busy() -> Result<(Scene, impl FnMut(&mut Scene) -> Result)> {
    let mut scene = Scene::new([32.0, 32.0]);
    let canvas = Texture2D::new(Image::from_fn(600, 4, |_, _| BLUE)?);
    scene.spawn(Node::sprite(&canvas).position([16.0, 16.0]));
    let crowd = scene.spawn(Node::new().y_sort(true));
    let mut random = fastrand::Rng::with_seed(5);
    let mut place = move || vec2(random.u8(..) as f32, random.u8(..32) as f32);
    let dots = (0..300).map(|_| scene.add(crowd, block(RED, place().into(), [2.0; 2])));
    let dots = dots.collect::<Result<Vec<_>, _>>()?;
    let card = scene.spawn(Node::new().effect(Effect::Blur(1.0)));
    let face = scene.add(card, block(GREEN, [24.0, 8.0], [4.0; 2]))?;
    let mut frame = 0;
    let update = move |scene: &mut Scene| {
        frame += 1;
        scene.node_mut(dots[frame])?.set_position(place());
        scene.node_mut(face)?.translate([1.0, 0.0]);
        scene.camera_mut().position = Some(vec2(16.0 + frame as f32, 16.0));
        Ok(canvas.replace(Image::from_fn(600, 4, |_, _| Color::rgb(0, 0, 20 * frame as u8))?)?)
    };
    Ok((scene, update))
}

#[test]
fn each_way_has_the_counts_and_the_picture_that_it_has_alone() -> Result {
    let mut comparison = Comparison::new(&device()).frames(5);
    let (scene, update) = busy()?;
    let together = comparison.add("busy", &scene, update)?.rows.clone();
    let alone = |mode| {
        let (scene, update) = busy()?;
        Ok(Box::new(Playback::new(&device(), mode, scene, update)) as _)
    };
    let alone =
        comparison.add_contenders("busy", 0, Mode::all().map(alone).collect::<Result<_>>()?)?;
    let counts = |row: &Row| {
        (row.draw_calls, row.passes, row.upload_bytes, row.gpu_bytes, row.nodes_visited)
    };
    for (together, alone) in together.iter().zip(&alone.rows) {
        assert_eq!(counts(together), counts(alone), "{}", alone.name());
        assert_eq!(together.portrait.picture, alone.portrait.picture, "{}", alone.name());
        assert!(alone.passes > 0 && alone.upload_bytes >= 600 * 4 * 4, "{:?}", counts(alone));
    }
    Ok(())
}

#[test]
fn gpu_memory_counts_what_is_held_and_not_what_was_dropped() -> Result {
    let device = device().apart();
    let mut renderer = Renderer::new(&device, Mode::default());
    let mut scene = Scene::new([8.0, 8.0]);
    renderer.capture(&mut scene)?;
    let empty = device.memory_bytes();
    scene.spawn(Node::sprite(&Texture2D::new(Image::from_fn(1024, 1024, |_, _| RED)?)));
    renderer.capture(&mut scene)?;
    assert!((4 << 20..5 << 20).contains(&(device.memory_bytes() - empty)));
    drop((scene, renderer));
    assert_eq!(device.memory_bytes(), 0);
    Ok(())
}

#[test]
fn a_baseline_gates_the_counts_that_it_is_asked_to() -> Result {
    let with = |upload_bytes, passes| {
        let counts = FrameCost { draw_calls: 2, upload_bytes, passes, ..FrameCost::default() };
        report(2, [("level", [Scripted { counts, ..scripted("flow", &[100]) }])])
    };
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("old.json");
    std::fs::write(&path, with(1000, 1).to_json())?;
    let rises = |gates: &[Gate], report: Report| -> Result<Vec<String>> {
        let rises = Baseline::load(&path)?.gate(gates.to_vec())?.rises_in(&report)?;
        Ok(rises.iter().map(ToString::to_string).collect())
    };
    assert!(rises(&[], with(2000, 3))?.is_empty() && rises(&Gate::ALL, with(1000, 0))?.is_empty());
    assert_eq!(
        rises(&Gate::ALL, with(2000, 3))?,
        ["level, flow tuned: 1,000 → 2,000 uploaded bytes", "level, flow tuned: 1 → 3 passes"]
    );

    let released = r#"{"adapter": "", "rows": [{"workload": "level", "pipeline": "flow",
        "batching": "tuned", "nodes": 1, "draw_calls": 1, "upload_bytes": 1000, "cpu_ms": 0.1, "frame_ms": 1.0}]}"#;
    std::fs::write(&path, released)?;
    assert_eq!(rises(&[Gate::Uploads], with(1000, 9))?, ["level, flow tuned: 1 → 2 draw calls"]);
    let refusal = rises(&[Gate::Passes], with(1000, 9)).unwrap_err().to_string();
    assert!(refusal.contains("does not record passes"), "{refusal}");
    Ok(())
}
