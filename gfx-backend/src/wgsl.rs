//! Puts the WGSL of a shader variant together.

use std::fmt::Write;

/// Keeps the lines whose `//? a !b` condition holds, and those without one.
pub(crate) fn specialize(source: &str, flags: &[&str], out: &mut String) {
    let holds = |term: &str| match term.strip_prefix('!') {
        Some(flag) => !flags.contains(&flag),
        None => flags.contains(&term),
    };
    for line in source.lines() {
        let (code, condition) = line.split_once(" //? ").unwrap_or((line, ""));
        if condition.split_whitespace().all(holds) {
            out.push_str(code);
            out.push('\n');
        }
    }
}

/// The stages of a draw.
#[derive(Clone, Copy)]
pub(crate) enum Stages {
    Instances,
    Vertices,
    Cover,
}

/// A whole module. A material's source comes first, so that errors carry its own line numbers.
pub(crate) fn compose(stages: Stages, flags: &[&str], slots: usize, material: &str) -> String {
    let surface = include_str!("shaders/surface.wgsl");
    let parts: &[&str] = match stages {
        Stages::Instances => &[surface, include_str!("shaders/instances.wgsl")],
        Stages::Vertices => &[surface, include_str!("shaders/vertices.wgsl")],
        Stages::Cover => &[include_str!("shaders/cover.wgsl")],
    };
    let mut out = format!("{material}\n{}", include_str!("shaders/draw.wgsl"));
    parts.iter().for_each(|part| specialize(part, flags, &mut out));
    write_slots(slots, &mut out).expect("writing to a string cannot fail");
    out
}

/// WebGL2 cannot index an array of textures, so a slot is picked by a switch.
fn write_slots(slots: usize, out: &mut String) -> std::fmt::Result {
    for slot in 0..slots {
        writeln!(out, "@group(1) @binding({}) var slot{slot}: texture_2d<f32>;", slot + 1)?;
    }
    let switch = |call: &dyn Fn(usize) -> String| match slots {
        1 => format!("return {};", call(0)),
        _ => {
            let cases = (1..slots).map(|slot| format!("case {slot}u {{ return {}; }}", call(slot)));
            let cases: String = cases.collect();
            format!("switch current_slot {{ {cases} default {{ return {}; }} }}", call(0))
        }
    };
    let sample = switch(&|slot| match slots {
        1 => "textureSample(slot0, slot_sampler, uv)".into(),
        _ => format!("textureSampleGrad(slot{slot}, slot_sampler, uv, dx, dy)"),
    });
    let gradients = if slots > 1 { "let dx = dpdx(uv); let dy = dpdy(uv);" } else { "" };
    writeln!(out, "fn sample_slot(uv: vec2f) -> vec4f {{ {gradients} {sample} }}")?;
    let size = switch(&|slot| format!("textureDimensions(slot{slot})"));
    writeln!(out, "fn slot_size() -> vec2u {{ {size} }}")
}
