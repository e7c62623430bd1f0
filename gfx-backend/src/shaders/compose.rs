//! Puts the WGSL of a shader variant together.

use std::fmt::Write;

/// Keeps the lines whose conditions hold. A line may end in one, as in `//? a !b`, and all lines
/// between `//? a !b {` and `//? }` have that one too.
pub(crate) fn specialize(source: &str, flags: &[&str], out: &mut String) {
    let holds = |condition: &str| {
        condition.split_whitespace().all(|term| match term.strip_prefix('!') {
            Some(flag) => !flags.contains(&flag),
            None => flags.contains(&term),
        })
    };
    let mut block_holds = true;
    for line in source.lines() {
        let (code, condition) = line.split_once("//? ").unwrap_or((line, ""));
        if let Some(condition) = condition.strip_suffix(['{', '}']) {
            block_holds = holds(condition);
        } else if block_holds && holds(condition) {
            out.push_str(code);
            out.push('\n');
        }
    }
}

/// Where a module's vertices come from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum VertexSource {
    Records,
    Buffers,
    Cover,
}

/// A whole module. A material's source comes first, so that errors carry its own line numbers.
pub(crate) fn compose(
    source: VertexSource,
    flags: &[&str],
    slots: usize,
    material: &str,
) -> String {
    let surface = include_str!("wgsl/surface.wgsl");
    let forms = if flags.contains(&"forms") { include_str!("wgsl/forms.wgsl") } else { "" };
    let mesh = if flags.contains(&"prebuilt") { include_str!("wgsl/mesh.wgsl") } else { "" };
    let parts: &[&str] = match source {
        VertexSource::Records => &[surface, forms, include_str!("wgsl/records.wgsl")],
        VertexSource::Buffers => &[surface, forms, mesh, include_str!("wgsl/vertices.wgsl")],
        VertexSource::Cover => &[include_str!("wgsl/cover.wgsl")],
    };
    let mut out = format!("{material}\n{}", include_str!("wgsl/draw.wgsl"));
    parts.iter().for_each(|part| specialize(part, flags, &mut out));
    write_slots(slots, source, &mut out).expect("writing to a string cannot fail");
    out
}

/// WebGL2 cannot index an array of textures, so a slot is picked by a switch.
fn write_slots(slots: usize, source: VertexSource, out: &mut String) -> std::fmt::Result {
    for slot in 0..slots {
        writeln!(out, "@group(1) @binding({}) var slot{slot}: texture_2d<f32>;", 2 * slot)?;
        writeln!(out, "@group(1) @binding({}) var slot_sampler{slot}: sampler;", 2 * slot + 1)?;
    }
    if source == VertexSource::Records {
        writeln!(out, "@group(1) @binding({}) var record_texture: texture_2d<u32>;", 2 * slots)?;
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
        1 => "textureSample(slot0, slot_sampler0, uv)".into(),
        _ => format!("textureSampleGrad(slot{slot}, slot_sampler{slot}, uv, dx, dy)"),
    });
    let gradients = if slots > 1 { "let dx = dpdx(uv); let dy = dpdy(uv);" } else { "" };
    writeln!(out, "fn sample_slot(uv: vec2f) -> vec4f {{ {gradients} {sample} }}")?;
    let size = switch(&|slot| format!("textureDimensions(slot{slot})"));
    writeln!(out, "fn slot_size() -> vec2u {{ {size} }}")
}
