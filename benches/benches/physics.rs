//! What keeping 2,000 bodies and their nodes in step adds to rapier's own step.
//!
//! The two take turns, so that both meet the same machine and the same stage of the motion.

use std::time::{Duration, Instant};

use twinpipe_benches::{Bodies, Stirring};

const BODIES: usize = 2000;
const WARM_UP: usize = 120;
const STEPS: usize = 600;

fn median_and_worst(mut times: Vec<Duration>) -> [f64; 2] {
    times.sort_unstable();
    [times[times.len() / 2], times[times.len() - 1]].map(|time| time.as_secs_f64() * 1e3)
}

fn main() -> twinpipe::Result {
    for stirring in [Stirring::Heap, Stirring::Gas] {
        let mut bodies = Bodies::new(BODIES, stirring)?;
        let mut alone = bodies.rapier_alone();
        let (mut with_nodes, mut without) = (Vec::new(), Vec::new());
        for _ in 0..WARM_UP + STEPS {
            let start = Instant::now();
            alone.step();
            without.push(start.elapsed());
            let start = Instant::now();
            bodies.step()?;
            with_nodes.push(start.elapsed());
        }
        let [ours, our_worst] = median_and_worst(with_nodes.split_off(WARM_UP));
        let [rapier, its_worst] = median_and_worst(without.split_off(WARM_UP));
        println!(
            "{stirring:?}: {ours:.3} ms with nodes (worst {our_worst:.3}), \
             {rapier:.3} ms in rapier alone (worst {its_worst:.3}), {:.2} times",
            ours / rapier
        );
    }
    Ok(())
}
