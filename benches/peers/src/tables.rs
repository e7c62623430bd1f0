//! The results, as Markdown.

use twinpipe::{Mode, Pipeline};

use crate::heat::{AGREEMENT, Heat, Outcome, Role};
use crate::peers::Peer;
use crate::targets::{self, Time, Verdict};

/// Each contender's CPU milliseconds on each workload.
pub fn times(heats: &[Heat]) -> String {
    let roles = Mode::all().map(Role::Ours).chain([Role::Floor]).chain(Peer::ALL.map(Role::Peer));
    let roles: Vec<_> = roles.collect();
    let names = roles.iter().filter_map(|role| column(*role));
    let mut table = header(["CPU ms".into(), "nodes".into()].into_iter().chain(names).collect());
    for heat in heats {
        let name = heat.workload.name;
        let has_mean = targets::of(name).any(|target| target.time == Time::MeanCpu);
        let mean = has_mean.then_some((Time::MeanCpu, ", mean"));
        for (time, suffix) in [(Time::Cpu, "")].into_iter().chain(mean) {
            let cells = roles.iter().map(|role| match heat.outcome(*role) {
                None => String::new(),
                Some(Outcome::Stopped(_)) => "did not finish".into(),
                Some(outcome) if outcome.is_wrong() => "wrong picture".into(),
                Some(Outcome::Finished { row, .. }) => figure(time.of(row)),
            });
            let lead = [format!("`{name}`{suffix}"), heat.nodes.to_string()];
            table += &line(lead.into_iter().chain(cells));
        }
    }
    table
}

/// Each target, with each pipeline's ratio and the times that it comes from.
pub fn targets(heats: &[Heat]) -> String {
    let pipelines = Pipeline::ALL;
    let names = ["workload", "target"].into_iter().chain(pipelines.iter().map(|each| each.name()));
    let mut table = header(names.map(String::from).collect());
    for heat in heats {
        for target in targets::of(heat.workload.name) {
            let modes =
                pipelines.iter().map(|&pipeline| Mode { pipeline, batching: target.batching });
            let cells =
                modes.map(|mode| target.judge(heat, mode).map_or("no ratio".into(), verdict));
            let lead = [format!("`{}`", heat.workload.name), target.to_string()];
            table += &line(lead.into_iter().chain(cells));
        }
    }
    table
}

/// Who did not finish and why, and how well the pictures agree.
pub fn notes(heats: &[Heat]) -> String {
    let (mut notes, mut worst) = (String::new(), 0.0_f64);
    for heat in heats {
        let Heat { workload, nodes, outcomes } = heat;
        let mut note = |text| notes += &format!("- `{}`: {text}.\n", workload.name);
        if *nodes != workload.size {
            note(format!("its targets are set for {} nodes", workload.size));
        }
        for (role, outcome) in outcomes {
            let Some(name) = column(*role) else { continue };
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

/// The heading of a contender that draws the workload itself.
fn column(role: Role) -> Option<String> {
    match role {
        Role::Ours(mode) => Some(mode.to_string()),
        Role::Floor => Some("floor".into()),
        Role::Peer(peer) => Some(peer.name().into()),
        Role::Tenth(_) | Role::FloorOn(_) | Role::OursOn(..) => None,
    }
}

fn verdict(Verdict { fraction: [over, under], is_met }: Verdict) -> String {
    let word = if is_met { "met" } else { "**missed**" };
    format!("{word}: {}× ({} / {} ms)", figure(over / under), figure(over), figure(under))
}

/// With three significant digits, or all of its whole ones.
fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{value:.decimals$}")
}

fn header(names: Vec<String>) -> String {
    let rule = line(names.iter().map(|_| "---".into()));
    line(names.into_iter()) + &rule
}

fn line(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
}
