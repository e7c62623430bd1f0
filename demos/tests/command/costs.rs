use allocation_counter::measure;
use twinpipe::measure::Comparison;
use twinpipe::prelude::*;
use twinpipe_benches::{INVENTORY_QUADS_IN_VIEW, Script, Workload};

fn start(name: &str, mode: impl Into<Mode>, size: usize) -> (Scene, Script, Renderer) {
    thread_local!(static DEVICE: Device = Device::headless().unwrap());
    let (scene, script) = Workload::named(name).unwrap().build(size).unwrap();
    (scene, script, DEVICE.with(|device| Renderer::new(device, mode)))
}

/// Frames are drawn small: the rasteriser's time is of no interest here.
fn play((scene, script, renderer): &mut (Scene, Script, Renderer), frames: usize) -> FrameStats {
    for _ in 0..frames {
        script(scene).unwrap();
        renderer.render_offscreen(scene, [64, 36]).unwrap();
        renderer.device().wait().unwrap();
    }
    renderer.stats().clone()
}

fn steady(name: &str, mode: impl Into<Mode>, size: usize) -> FrameStats {
    play(&mut start(name, mode, size), 4)
}

#[test]
fn every_workload_draws_the_same_picture_every_way_and_as_its_floor() -> Result {
    let device = Device::headless()?;
    let mut comparison = Comparison::new(&device).frames(1);
    for workload in Workload::ALL {
        let measurement =
            comparison.add_contenders(workload.name, 1000, workload.contenders(&device, 1000)?)?;
        let picture = &measurement.rows[0].portrait.picture;
        let lit =
            picture.bytes().as_chunks::<4>().0.iter().filter(|pixel| pixel[..3] != [0; 3]).count();
        assert!(
            lit > 300 && measurement.disagreement() * 1280.0 * 720.0 <= lit as f64 / 100.0,
            "{}: {lit} lit, {}",
            workload.name,
            measurement.disagreement()
        );
    }
    Ok(())
}

#[test]
fn tuned_uploads_and_visits_only_what_changed() {
    const NODES: u64 = 10_000;
    for pipeline in Pipeline::ALL {
        let cost = |name| {
            let stats = steady(name, *pipeline, NODES as usize);
            assert_eq!((stats.rebuild, stats.draw_calls), (None, 1), "{name}, {pipeline}");
            (stats.vertex_bytes, stats.nodes_visited)
        };
        assert_eq!(cost("still"), (0, 0));
        assert_eq!(steady("still", *pipeline, 10).upload_bytes, 0);
        // Flow leaves a tree to the GPU, and the queue places each of its commands.
        let is_flow = pipeline.name() == "flow";
        let of_tree = if is_flow { (1, 48) } else { (NODES, 24) };
        let all_moved = (NODES, 8);
        for (name, (nodes, bytes_each)) in
            [("bunnies", all_moved), ("interleaved", all_moved), ("tree", of_tree)]
        {
            let (bytes, visited) = cost(name);
            // The root is in the same texel as its first child.
            assert!(
                bytes <= nodes * bytes_each + 32 && visited == nodes,
                "{name}: {bytes}, {visited}"
            );
        }
        for name in ["sparse", "churn"] {
            assert!((90..=102).contains(&cost(name).1), "{name}, {pipeline}");
        }
        let (bytes, visited) = cost("ui");
        assert!(
            bytes <= 2 * 64 * 8 && visited == if is_flow { 1 } else { 21 },
            "{bytes}, {visited}"
        );
    }
}

#[test]
fn draw_calls_follow_each_pipelines_rules() {
    for mode in Mode::all() {
        let draws = |name, size| steady(name, mode, size).draw_calls;
        let expected = match (mode.pipeline.name(), mode.batching) {
            (_, Batching::Tuned) => [1, 1, 1],
            ("flow", _) => [3, 1, 30],
            _ => [3, 400, 220],
        };
        assert_eq!(
            [draws("still", 40_000), draws("interleaved", 400), draws("ui", 200)],
            expected,
            "{mode}"
        );
        assert!(mode.batching == Batching::Classic || draws("ysort", 400) == 1);
    }
}

#[test]
fn a_large_world_draws_little_more_than_is_in_view() {
    for pipeline in Pipeline::ALL {
        let stats = steady("world", *pipeline, 200_000);
        assert_eq!((stats.vertex_bytes, stats.nodes_visited), (0, 0));
        assert!((4000..3 * 4000).contains(&stats.quads), "{pipeline}: {} quads", stats.quads);
        assert!(stats.draw_calls <= 2, "{pipeline}: {} draws", stats.draw_calls);
    }
}

/// The stats of a few frames of a workload at its own size, after its first.
fn game_frames(name: &str, mode: impl Into<Mode>) -> Vec<FrameStats> {
    let mut run = start(name, mode, Workload::named(name).unwrap().size);
    play(&mut run, 1);
    (0..4).map(|_| play(&mut run, 1)).collect()
}

fn most_draws(name: &str, mode: impl Into<Mode>) -> u32 {
    game_frames(name, mode).iter().map(|stats| stats.draw_calls).max().unwrap()
}

#[test]
fn a_horde_takes_at_most_four_draws() {
    for pipeline in Pipeline::ALL {
        let draws = most_draws("horde", *pipeline);
        assert!((1..=4).contains(&draws), "{pipeline}: {draws} draws");
    }
}

#[test]
fn five_hundred_trails_take_one_draw() {
    for pipeline in Pipeline::ALL {
        for stats in game_frames("trails", *pipeline) {
            assert!(stats.draw_calls == 1 && stats.quads > 500 * 15, "{pipeline}: {stats:?}");
        }
    }
}

#[test]
fn five_hundred_skeletons_among_sprites_take_one_draw() {
    for pipeline in Pipeline::ALL {
        for stats in game_frames("skeletons", *pipeline) {
            assert_eq!(
                (stats.draw_calls, stats.quads, stats.rebuild),
                (1, 500 * 21, None),
                "{pipeline}"
            );
        }
    }
}

#[test]
fn the_queue_gathers_cards_by_material_and_flow_is_no_worse_than_classic() {
    for &pipeline in Pipeline::ALL {
        let most = match pipeline.name() {
            "queue" => 10,
            _ => most_draws("materials", Mode { pipeline, batching: Batching::Classic }),
        };
        let draws = most_draws("materials", pipeline);
        assert!((3..=most).contains(&draws), "{pipeline}: {draws} draws");
    }
}

#[test]
fn a_long_list_takes_one_draw_of_about_what_shows() {
    let allowed = INVENTORY_QUADS_IN_VIEW * 9 / 10..=INVENTORY_QUADS_IN_VIEW * 10;
    for pipeline in Pipeline::ALL {
        for stats in game_frames("inventory", *pipeline) {
            assert_eq!(stats.draw_calls, 1, "{pipeline}");
            assert!(allowed.contains(&stats.quads), "{pipeline}: {} quads", stats.quads);
        }
    }
}

#[test]
fn a_screen_of_widgets_takes_at_most_three_draws_and_nothing_more_at_rest() {
    for pipeline in Pipeline::ALL {
        for stats in game_frames("widgets", *pipeline) {
            assert!(stats.draw_calls <= 3 && stats.quads > 1000, "{pipeline}: {stats:?}");
            assert_eq!((stats.upload_bytes, stats.nodes_laid_out, stats.nodes_visited), (0, 0, 0));
        }
    }
}

#[test]
fn a_list_and_a_changed_label_cost_the_same_however_many_nodes_there_are() {
    for (name, pipeline) in ["list", "layout"]
        .into_iter()
        .flat_map(|name| Pipeline::ALL.iter().map(move |it| (name, it)))
    {
        let mut run = start(name, *pipeline, Workload::named(name).unwrap().size);
        play(&mut run, 3);
        let frames: Vec<_> = (0..12).map(|_| play(&mut run, 1)).collect();
        assert!(frames.iter().any(|stats| stats.nodes_laid_out > 0));
        for stats in frames {
            assert!(stats.nodes_laid_out <= 100 && stats.nodes_visited <= 200, "{name}: {stats:?}");
            assert!(stats.draw_calls <= 3, "{name}, {pipeline}: {}", stats.draw_calls);
        }
    }
}

#[test]
fn a_steady_frame_allocates_nothing_per_node() {
    for (name, mode) in ["bunnies", "tree", "still", "ysort"]
        .into_iter()
        .flat_map(|name| Mode::all().map(move |mode| (name, mode)))
    {
        // Classic queue has a draw for each sprite of `ysort`, and wgpu allocates for those.
        if name == "ysort" && mode.batching == Batching::Classic {
            continue;
        }
        let [few, many] = [1000, 10_000].map(|size| {
            let mut run = start(name, mode, size);
            play(&mut run, 4);
            measure(|| _ = play(&mut run, 1)).count_total
        });
        // Classic uploads its vertices 2,048 quads at a time, and wgpu allocates for each upload.
        let uploads = if mode.batching == Batching::Classic { 9000_u64.div_ceil(2048) } else { 1 };
        assert!(many <= few + 20 * uploads, "{name}, {mode}: {few} allocations, then {many}");
    }
}

#[test]
fn a_sprite_takes_at_most_300_bytes_with_the_renderers_copies() {
    for (name, mode) in
        ["still", "tree"].into_iter().flat_map(|name| Mode::all().map(move |mode| (name, mode)))
    {
        let bytes = |size| {
            let mut kept = None;
            let used = measure(|| _ = play(kept.insert(start(name, mode, size)), 3)).bytes_current;
            drop(kept);
            used
        };
        bytes(1);
        let few = bytes(5000);
        let many = bytes(50_000);
        assert!(
            many <= 300 * 50_000 && many <= 11 * few,
            "{name}, {mode}: {} bytes each, {few} then {many}",
            many / 50_000
        );
    }
}

/// `TWINPIPE_SOAK_FRAMES=100000` is the long form.
#[test]
fn memory_stays_level_as_nodes_textures_and_labels_come_and_go() {
    let frames: u32 =
        std::env::var("TWINPIPE_SOAK_FRAMES").map_or(600, |frames| frames.parse().unwrap());
    for mode in Mode::all() {
        let (mut scene, _, renderer) = start("still", mode, 10);
        let mut living = std::collections::VecDeque::new();
        let mut frame = 0u32;
        scene.size = vec2(64.0, 36.0);
        let script = move |scene: &mut Scene| {
            frame += 1;
            let side = if frame.is_multiple_of(50) { 520 } else { 3 + frame % 25 };
            let texture =
                Texture2D::new(Image::new(side, 4, vec![frame as u8; side as usize * 16])?);
            let node = scene.spawn(Node::sprite(&texture).position([30.0, 20.0]));
            scene.add(node, Node::with(Label::new(format!("{:06}", frame * 7919 % 1_000_000))))?;
            living.push_back(node);
            Ok(living
                .drain(..living.len().saturating_sub(20))
                .try_for_each(|node| scene.remove(node))?)
        };
        let mut run = (scene, Box::new(script) as Script, renderer);
        play(&mut run, 300);
        let gpu_before = run.2.device().texture_bytes();
        let growth = measure(|| _ = play(&mut run, frames as usize)).bytes_current;
        assert!(growth < 16_000, "{mode}: {growth} bytes more after {frames} frames");
        assert!(run.2.device().texture_bytes() <= gpu_before + 16_000, "{mode}");
    }
}
