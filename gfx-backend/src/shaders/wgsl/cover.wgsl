// Draws that cover a rectangle of the screen: a mask's stencil or its soft edge, and the clearing of a viewport.

// Mirrors the constants in `uniforms.rs`.
const MASK_ELLIPSE = 1u;
const MASK_IMAGE = 2u;
const MASK_INVERTED = 4u;
const MASK_TURNED = 8u;

@vertex
fn paint_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return draw.clip_from_local * vec4f(vec2f(strip_corner(index)), 0.0, 1.0);
}

// From 0 to 1 across the mask's box.
fn mask_unit(point: vec3f) -> vec2f {
    return (point.xy - draw.bounds.xy) / (draw.bounds.zw - draw.bounds.xy);
}

fn mask_uv(unit: vec2f) -> vec2f {
    let uv = mix(draw.bounds_uv.xy, draw.bounds_uv.zw, unit);
    return select(uv, uv.yx, (draw.mask_flags & MASK_TURNED) != 0u);
}

// How much a soft mask lets through.
fn mask_alpha(pixel: vec2f) -> f32 {
    let point = plane_point(pixel);
    let unit = mask_unit(point);
    let steps = mat2x2f(dpdx(unit), dpdy(unit));
    let pixel_size = max(sqrt(steps[0] * steps[0] + steps[1] * steps[1]), vec2f(1e-20));
    let within = saturate(unit / pixel_size + 0.5) - saturate((unit - 1.0) / pixel_size + 0.5);
    let image = textureSample(slot0, slot_sampler0, mask_uv(saturate(unit))).a;
    var alpha = within.x * within.y * image;
    if (draw.mask_flags & MASK_ELLIPSE) != 0u {
        let outward = unit - 0.5 + 1e-9;
        alpha = saturate(0.5 + (0.5 - length(outward)) / max(length(normalize(outward) * steps), 1e-20));
    }
    let has_area = point.z > 0.0 && all(draw.bounds.zw > draw.bounds.xy);
    alpha = select(0.0, alpha, has_area);
    return select(alpha, 1.0 - alpha, (draw.mask_flags & MASK_INVERTED) != 0u);
}

fn is_inside_mask(pixel: vec2f) -> bool {
    let point = plane_point(pixel);
    let unit = mask_unit(point);
    var inside = is_within(draw.bounds, point);
    if inside && (draw.mask_flags & MASK_ELLIPSE) != 0u {
        inside = length(unit - 0.5) <= 0.5;
    }
    if inside && (draw.mask_flags & MASK_IMAGE) != 0u {
        inside = textureSampleLevel(slot0, slot_sampler0, mask_uv(unit), 0.0).a > draw.alpha_cutoff;
    }
    return inside != ((draw.mask_flags & MASK_INVERTED) != 0u);
}

@fragment
fn paint_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    if !is_inside_mask(position.xy) { discard; } //? enter_mask
    return vec4f(mask_alpha(position.xy)); //? soft_mask
    return draw.tint; //? !soft_mask
}
