//! What is said of the figures.

use twinpipe::measure::Samples;

use super::*;

fn verdict(flow: &[u64], queue: &[u64]) -> String {
    let contenders = [scripted("flow", flow), scripted("queue", queue)];
    report(12, [("scripted", contenders)]).measurements[0].verdict()
}

#[test]
fn a_verdict_names_a_winner_only_beyond_noise() {
    assert_eq!(
        verdict(&[200], &[100]),
        "Winner: queue tuned; flow tuned takes 2.0× its CPU time. The pictures agree."
    );
    assert!(verdict(&[100], &[103]).contains("no difference"), "steady, but tiny");
    assert!(verdict(&[100, 100, 300], &[150, 150, 90]).contains("no difference"), "unsteady");
}

#[test]
fn a_coarse_clock_still_shows_times_below_its_tick() {
    let ticks =
        |in_ten: usize| Samples((0..100).map(|frame| f64::from(frame % 10 < in_ten)).collect());
    assert!((ticks(2).median() - 0.2).abs() < 1e-9 && (ticks(7).median() - 0.7).abs() < 1e-9);
    assert!(ticks(2).beats(&ticks(4)) && !ticks(4).beats(&ticks(4)));
    let fine = Samples(vec![5.0, 1.0, 2.0, 4.0, 3.0]);
    assert_eq!([0.0, 0.5, 0.625, 1.0].map(|share| fine.quantile(share)), [1.0, 3.0, 3.5, 5.0]);
}

/// Flow saves visits.
fn tree() -> [Scripted; 2] {
    let visiting = |pipeline, time, nodes_visited| Scripted {
        counts: FrameCost { nodes_visited, ..FrameCost::default() },
        ..scripted(pipeline, &[time])
    };
    [visiting("flow", 200, 1), visiting("queue", 1200, 100_000)]
}

/// The queue saves draws.
fn cards() -> [Scripted; 2] {
    let drawing = |pipeline, time, draw_calls| Scripted {
        phase: Phase::Submit,
        counts: FrameCost { draw_calls, ..FrameCost::default() },
        ..scripted(pipeline, &[time])
    };
    [drawing("flow", 11_000, 9000), drawing("queue", 500, 9)]
}

#[test]
fn the_summary_picks_a_pipeline_and_gives_the_phase_and_the_count_behind_that() {
    let one = report(12, [("tree", tree())]);
    assert_eq!(
        one.summary().to_string(),
        "Pick flow.\nWith tuned batching, flow takes 0.20 ms of CPU time a frame and the queue 1.20 ms \
         (6.0×), because flow spends 1.00 ms less in the traverse phase and visits 1 node against 100,000.\n"
    );
    assert!(one.to_string().ends_with(&one.summary().to_string()));

    assert_eq!(
        report(5, [("tree", tree())]).summary().headline,
        "It takes 6 frames to pick a pipeline."
    );
    assert_eq!(report(6, [("tree", tree())]).summary().headline, "Pick flow.");
    let even = || [scripted("flow", &[100]), scripted("queue", &[101])];
    assert_eq!(report(12, [("still", even())]).summary().headline, "Pick either pipeline.");
    assert_eq!(
        report(12, [("cards", cards()), ("still", even())]).summary().headline,
        "Pick the queue."
    );

    let many =
        report(12, [("tree", tree()), ("rigs", tree()), ("cards", cards()), ("still", even())]);
    let summary = many.summary();
    assert_eq!(summary.headline, "Pick flow, unless your game is like cards.");
    let narrow = [scripted("flow", &[110]), scripted("queue", &[100])];
    assert_eq!(report(12, [("tree", tree()), ("text", narrow)]).summary().headline, "Pick flow.");
    let exception = "The queue takes less CPU time on 1 of 4 workloads: cards (22×), because the queue \
                     spends 10.5 ms less in the submit phase and makes 9 draw calls against 9,000.";
    assert!(summary.reasons[0].ends_with(exception), "{summary}");
}

#[test]
fn hitches_show_in_the_rows_and_in_the_summary() -> Result {
    let mut times = Vec::from_iter(1000..1099);
    times.extend([8000, 9000]);
    let report = report(101, [("level", [scripted("flow", &times), scripted("queue", &[2000])])]);
    let json: serde_json::Value = serde_json::from_str(&report.to_json())?;
    let row = &json["rows"][0];
    assert_eq!((&row["cpu_ms_p99"], &row["cpu_ms_worst"]), (&8.0.into(), &9.0.into()));
    assert!(row["gpu_ms"].is_null() && row["cpu_ms"].as_f64().unwrap() < 1.06);
    assert!(report.summary().reasons.iter().any(|it| it.starts_with("Frames are uneven on level")));
    Ok(())
}

#[test]
fn pictures_that_differ_are_told_of_first_and_with_their_place() -> Result {
    let is_flawed = |x, y| (10..15).contains(&x) && (4..8).contains(&y);
    let picture = Image::from_fn(40, 20, |x, y| if is_flawed(x, y) { BLUE } else { RED })?;
    let flawed = Scripted { portrait: picture.into(), ..scripted("queue", &[200]) };
    let report = report(12, [("level", [scripted("flow", &[100]), flawed])]);
    let place =
        "queue tuned differs from flow tuned in 2.5% of the pixels, at x 10 to 14 and y 4 to 7";
    assert!(report.measurements[0].verdict().contains(&format!("The pictures DIFFER: {place}")));
    assert_eq!(report.summary().headline, "The pictures differ on level: settle that first.");
    let page = report.to_html()?;
    assert!(page.contains(place) && page.contains("Where queue tuned differs"));
    Ok(())
}

#[test]
fn the_summary_says_when_tuned_costs_the_gpu_more() {
    let way = |batching, cpu, gpu| Scripted {
        names: ["flow", batching],
        counts: FrameCost { gpu: Some(Duration::from_micros(gpu)), ..FrameCost::default() },
        ..scripted("", &[cpu])
    };
    let reasons = |gpu| {
        report(12, [("level", [way("classic", 900, 400), way("tuned", 300, gpu)])])
            .summary()
            .reasons
    };
    let on_the_cpu = "Classic batching takes 3.0× the CPU time of tuned, which is the default.";
    assert_eq!(reasons(400)[0], on_the_cpu);
    assert!(!reasons(400).concat().contains("GPU time"));
    assert!(reasons(2000)[1].starts_with("On level, tuned takes 5.0× the GPU time of classic"));
}
