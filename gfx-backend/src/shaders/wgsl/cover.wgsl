// Draws that cover a rectangle of the screen: a mask's stencil, and the clearing of a viewport.

// Mirrors the constants in `uniforms.rs`.
const MASK_ELLIPSE = 1u;
const MASK_IMAGE = 2u;
const MASK_INVERTED = 4u;
const MASK_TURNED = 8u;

@vertex
fn paint_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return draw.clip_from_local * vec4f(vec2f(strip_corner(index)), 0.0, 1.0);
}

fn is_inside_mask(pixel: vec2f) -> bool {
    let point = plane_point(pixel);
    let unit = (point.xy - draw.bounds.xy) / (draw.bounds.zw - draw.bounds.xy);
    var uv = mix(draw.bounds_uv.xy, draw.bounds_uv.zw, unit);
    if (draw.mask_flags & MASK_TURNED) != 0u { uv = uv.yx; }
    var inside = is_within(draw.bounds, point);
    if inside && (draw.mask_flags & MASK_ELLIPSE) != 0u {
        inside = length(unit - 0.5) <= 0.5;
    }
    if inside && (draw.mask_flags & MASK_IMAGE) != 0u {
        inside = textureSampleLevel(slot0, slot_sampler0, uv, 0.0).a > draw.alpha_cutoff;
    }
    return inside != ((draw.mask_flags & MASK_INVERTED) != 0u);
}

@fragment
fn paint_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    if !is_inside_mask(position.xy) { discard; } //? enter_mask
    return draw.tint;
}
