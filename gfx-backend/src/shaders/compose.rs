//! Puts the WGSL of a shader variant together.

use std::fmt::Write;

use super::picture::PictureOp;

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
    Pictures(PictureOp),
}

/// A whole module. A material's source comes first, so that errors carry its own line numbers.
pub(crate) fn compose(
    source: VertexSource,
    flags: &[&str],
    slots: usize,
    material: &str,
) -> String {
    let surface = include_str!("wgsl/surface.wgsl");
    let part_if = |flag, part| if flags.contains(&flag) { part } else { "" };
    let forms = part_if("forms", include_str!("wgsl/forms.wgsl"));
    let mesh = part_if("prebuilt", include_str!("wgsl/mesh.wgsl"));
    let lit = part_if("lights", include_str!("wgsl/lit.wgsl"));
    let composite = part_if("composite", include_str!("wgsl/composite.wgsl"));
    let recolor = include_str!("wgsl/recolor.wgsl");
    let picture = include_str!("wgsl/picture.wgsl");
    let parts: &[&str] = match source {
        VertexSource::Records => {
            &[surface, forms, lit, part_if("recolor", recolor), include_str!("wgsl/records.wgsl")]
        }
        VertexSource::Buffers => &[surface, forms, lit, mesh, include_str!("wgsl/vertices.wgsl")],
        VertexSource::Cover => &[include_str!("wgsl/cover.wgsl")],
        VertexSource::Pictures(PictureOp::Light) => &[include_str!("wgsl/light.wgsl")],
        VertexSource::Pictures(PictureOp::Shade) => &[surface, picture],
        VertexSource::Pictures(op) if op.picks_slots() => {
            &[picture, recolor, composite, include_str!("wgsl/show.wgsl")]
        }
        VertexSource::Pictures(_) => &[picture, recolor, include_str!("wgsl/steps.wgsl")],
    };
    let mut out = format!("{material}\n{}", include_str!("wgsl/draw.wgsl"));
    parts.iter().for_each(|part| specialize(part, flags, &mut out));
    write_slots(slots, source, !lit.is_empty(), &mut out).expect("writing to a string cannot fail");
    out
}

/// WebGL2 cannot index an array of textures, so a slot is picked by a switch.
fn write_slots(
    slots: usize,
    source: VertexSource,
    is_lit: bool,
    out: &mut String,
) -> std::fmt::Result {
    for slot in 0..slots {
        writeln!(out, "@group(1) @binding({}) var slot{slot}: texture_2d<f32>;", 2 * slot)?;
        writeln!(out, "@group(1) @binding({}) var slot_sampler{slot}: sampler;", 2 * slot + 1)?;
    }
    if source == VertexSource::Records {
        writeln!(out, "@group(1) @binding({}) var record_texture: texture_2d<u32>;", 2 * slots)?;
    }
    if is_lit {
        let binding = 2 * slots + usize::from(source == VertexSource::Records);
        writeln!(out, "@group(1) @binding({binding}) var lighting_map: texture_2d<f32>;")?;
        writeln!(out, "@group(1) @binding({}) var lighting_sampler: sampler;", binding + 1)?;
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
