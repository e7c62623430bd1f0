//! The results, as Markdown.

use twinpipe::{Mode, Pipeline};

use crate::peers::Peer;
use crate::run::{AGREEMENT, Figure, Outcome, Role, Run};
use crate::targets::{self, Verdict};

/// Each contender's CPU milliseconds on each workload.
pub fn times(runs: &[Run]) -> String {
    let roles = Mode::all().map(Role::Ours).chain([Role::Unit]).chain(Peer::ALL.map(Role::Peer));
    let takes_part = |role: &Role| runs.iter().any(|run| run.outcome(*role).is_some());
    let roles: Vec<_> = roles.filter(takes_part).collect();
    let names = roles.iter().map(|role| name(*role));
    let mut table = header(["CPU ms", "size", "frames"].map(String::from).into_iter().chain(names));
    for run in runs {
        let cells = roles.iter().map(|role| match run.outcome(*role) {
            None => String::new(),
            Some(Outcome::Stopped(_)) => "did not finish".into(),
            Some(outcome) if outcome.is_wrong() => "wrong picture".into(),
            Some(Outcome::Finished { row, .. }) => number(row.cpu.median()),
        });
        let lead = [title(run), run.nodes.to_string(), run.frames.to_string()];
        table += &line(lead.into_iter().chain(cells));
    }
    table
}

/// What each of twinpipe's modes, and the floor, cost on each workload.
pub fn costs(runs: &[Run]) -> String {
    const FIGURES: [Figure; 5] =
        [Figure::Floors, Figure::Draws, Figure::Quads, Figure::Spread, Figure::Frame];
    let names = ["workload", "drawn by"].into_iter().chain(FIGURES.map(Figure::name));
    let mut table = header(names.map(String::from));
    for run in runs {
        let floor = run.workload.has_floor().then_some(Role::Floor);
        for role in Mode::all().map(Role::Ours).chain(floor) {
            let cells =
                FIGURES.map(|figure| run.figure(role, figure).map_or(String::new(), number));
            table += &line([title(run), name(role)].into_iter().chain(cells));
        }
    }
    table
}

/// Each target, with the figure of each tuned pipeline that it holds for.
pub fn targets(runs: &[Run]) -> String {
    let pipelines = Pipeline::ALL.iter();
    let names = ["workload", "tuned target"].into_iter();
    let mut table =
        header(names.chain(pipelines.clone().map(|each| each.name())).map(String::from));
    for run in runs {
        for target in targets::of(run.workload.name) {
            let cells = pipelines.clone().map(|pipeline| match target.judge(run, *pipeline) {
                None => String::new(),
                Some(Verdict::Met(value)) => format!("met: {}", number(value)),
                Some(Verdict::Missed(value)) => format!("**missed**: {}", number(value)),
                Some(Verdict::Unmeasured) => "not measured".into(),
            });
            table += &line([title(run), target.to_string()].into_iter().chain(cells));
        }
    }
    table
}

/// Who did not finish and why, and how well the pictures agree.
pub fn notes(runs: &[Run]) -> String {
    let mut notes = String::new();
    let mut worst = 0.0_f64;
    for run in runs {
        let Run { workload, nodes, outcomes, .. } = run;
        let mut note = |text| notes += &format!("- `{}`: {text}.\n", workload.name);
        if *nodes != workload.size {
            note(format!("its targets are set for a size of {}", workload.size));
        }
        for (role, outcome) in outcomes {
            let name = name(*role);
            match outcome {
                Outcome::Stopped(cause) => note(format!("{name} did not finish: {cause}")),
                Outcome::Finished { pixels_apart, .. } => match pixels_apart.unwrap_or(0.0) {
                    share if outcome.is_wrong() => {
                        note(format!("{name} DIFFERS in {:.2}% of its pixels", 100.0 * share));
                    }
                    share => worst = worst.max(share),
                },
            }
        }
    }
    format!(
        "{notes}- Each picture that has a time is within {} levels of twinpipe's in all but {:.3}% \
         of its pixels; {}% is allowed.",
        AGREEMENT.0,
        100.0 * worst,
        100.0 * AGREEMENT.1
    )
}

fn title(run: &Run) -> String {
    format!("`{}`", run.workload.name)
}

fn name(role: Role) -> String {
    match role {
        Role::Ours(mode) => mode.to_string(),
        Role::Floor => "floor".into(),
        Role::Peer(peer) => peer.name().into(),
        Role::Tenth(pipeline) => format!("{pipeline} at a tenth"),
        Role::Unit => "one floor".into(),
    }
}

/// A whole number as it is; any other with three significant digits, or all of its whole ones.
fn number(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 4.0) as usize;
    if value.fract() == 0.0 { value.to_string() } else { format!("{value:.decimals$}") }
}

fn header(names: impl Iterator<Item = String>) -> String {
    let names: Vec<_> = names.collect();
    let rule = line(names.iter().map(|_| "---".into()));
    line(names.into_iter()) + &rule
}

fn line(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
}
