//! The workloads show what they claim to, and their pictures would give a fault away.

use twinpipe::measure::{Comparison, Contender};
use twinpipe::prelude::*;
use twinpipe_benches::Workload;
use twinpipe_benches::plan::horde::{Horde, LEAD_IN};

/// Whether `still`, at its own size, passes the picture check after an edit to its sprites.
fn still_agrees_after(edit: impl Fn(NodeMut, usize)) -> Result<bool> {
    let device = Device::headless()?;
    let workload = Workload::named("still")?;
    let mode = Mode { pipeline: Pipeline::ALL[0], batching: Batching::Classic };
    let intact = workload.playback(&device, mode, workload.size)?;
    let mut edited = workload.playback(&device, mode, workload.size)?;
    let ids: Vec<_> = edited.scene.nodes().map(|node| node.id()).collect();
    for (index, id) in ids.into_iter().enumerate() {
        edit(edited.scene.node_mut(id)?, index);
    }
    let mut comparison = Comparison::new(&device).frames(1);
    let contenders: Vec<Box<dyn Contender>> = vec![Box::new(intact), Box::new(edited)];
    Ok(comparison.add_contenders("still", workload.size, contenders)?.pictures_agree())
}

#[test]
fn the_picture_check_notices_a_wrong_order() -> Result {
    assert!(still_agrees_after(|mut node, index| _ = node.set_z_index(index as i32))?);
    // Each run of a thousand sprites is drawn backwards.
    let shuffled = |index| (index / 1000 * 1000) as i32 - (index % 1000) as i32;
    assert!(!still_agrees_after(|mut node, index| _ = node.set_z_index(shuffled(index)))?);
    Ok(())
}

#[test]
fn the_picture_check_notices_a_tenth_of_the_sprites_missing() -> Result {
    // The lowest tenth is the most covered, and so the easiest to miss.
    assert!(!still_agrees_after(|mut node, index| _ = node.set_visible(index >= 10_000))?);
    Ok(())
}

#[test]
fn in_each_frame_of_the_horde_ten_die_and_twenty_are_hit() {
    let mut horde = Horde::new(5000);
    (0..LEAD_IN).for_each(|_| horde.step());
    for _ in 0..100 {
        horde.step();
        assert_eq!([horde.enemies.len(), horde.bullets.len()], [5000, 500]);
        assert_eq!([horde.spawned.len(), horde.hits.len()], [10, 20]);
    }
}

#[test]
fn the_games_keep_their_counts_of_nodes() -> Result {
    // An enemy is five nodes, and the sparks and numbers of 20 hits last for 15 and 30 frames.
    let horde = 5000 * 5 + 500 + 20 * (15 + 30);
    let games = [("horde", horde), ("rigs", 2000 * 50), ("materials", 9000), ("inventory", 30_000)];
    for (name, expected) in games {
        let workload = Workload::named(name)?;
        let (mut scene, mut script) = workload.build(workload.size)?;
        for frame in 0..50 {
            script(&mut scene)?;
            let nodes = scene.node_count();
            assert!(nodes.abs_diff(expected) <= 40, "{name}: {nodes} nodes in frame {frame}");
        }
    }
    Ok(())
}
