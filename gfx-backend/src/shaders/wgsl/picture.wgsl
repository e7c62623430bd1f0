// What the draws that work on pictures share. The names have a prefix, so that none is a material's too.

// Mirrors `PictureQuad`.
struct EffectQuad {
    @location(0) area: vec4f,
    @location(1) first_map: vec4f,
    @location(2) first_bounds: vec4f,
    @location(3) second_map: vec4f,
    @location(4) second_bounds: vec4f,
    @location(5) a: vec4f,
    @location(6) b: vec4f,
    @location(7) c: vec4f,
    @location(8) d: vec4f,
    @location(9) e: vec4f,
    // The slot, the mode, the opacity, and whether the sources are clamped.
    @location(10) settings: vec4f,
}

struct EffectVaryings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) first_map: vec4f,
    @location(1) @interpolate(flat, either) first_bounds: vec4f,
    @location(2) @interpolate(flat, either) second_map: vec4f,
    @location(3) @interpolate(flat, either) second_bounds: vec4f,
    @location(4) @interpolate(flat, either) a: vec4f,
    @location(5) @interpolate(flat, either) b: vec4f,
    @location(6) @interpolate(flat, either) c: vec4f,
    @location(7) @interpolate(flat, either) d: vec4f,
    @location(8) @interpolate(flat, either) e: vec4f,
    @location(9) @interpolate(flat, either) settings: vec4f,
}

fn effect_corner(quad: EffectQuad, index: u32) -> vec2f {
    return select(quad.area.xy, quad.area.zw, strip_corner(index));
}

fn effect_clip_position(pixel: vec2f) -> vec4f {
    let unit = (pixel - draw.viewport.xy) / draw.viewport.zw;
    return vec4f(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.0, 1.0);
}

fn effect_mapped(pixel: vec2f, map: vec4f) -> vec2f {
    return pixel * map.xy + map.zw;
}

// A picture shares its page, so no texel outside its bounds may be read. Filtering the nearest ones
// inside and fading that out gives what a transparent border would.
fn effect_inside(texel: vec2f, bounds: vec4f) -> vec2f {
    return clamp(texel, bounds.xy + 0.5, bounds.zw - 0.5);
}

fn effect_fade(texel: vec2f, bounds: vec4f, is_clamped: f32) -> f32 {
    let share = saturate(texel - bounds.xy + 0.5) * saturate(bounds.zw - texel + 0.5);
    return max(share.x * share.y, is_clamped);
}

// Reads the page in slot 0.
fn effect_read(texel: vec2f, bounds: vec4f, is_clamped: f32) -> vec4f {
    let uv = effect_inside(texel, bounds) / vec2f(textureDimensions(slot0));
    return textureSampleLevel(slot0, slot_sampler0, uv, 0.0) * effect_fade(texel, bounds, is_clamped);
}

//? !effect {
@vertex
fn paint_vertex(@builtin(vertex_index) index: u32, quad: EffectQuad) -> EffectVaryings {
    return EffectVaryings(
        effect_clip_position(effect_corner(quad, index)),
        quad.first_map, quad.first_bounds, quad.second_map, quad.second_bounds,
        quad.a, quad.b, quad.c, quad.d, quad.e, quad.settings,
    );
}

// The quad's numbers are a colour matrix.
fn recolored(color: vec4f, in: EffectVaryings) -> vec4f {
    return effect_recolored(color, mat4x4f(in.a, in.b, in.c, in.d), in.e);
}
//? }

// A material shades the picture as it would a sprite's texture.
//? effect {
@vertex
fn paint_vertex(@builtin(vertex_index) index: u32, quad: EffectQuad) -> Varyings {
    let pixel = effect_corner(quad, index);
    var out: Varyings;
    out.position = effect_clip_position(pixel);
    out.uv = effect_mapped(pixel, quad.a);
    out.color = vec4f(1.0);
    out.values = quad.b;
    out.effect_map = quad.c;
    out.effect_bounds = quad.first_bounds;
    out.effect_frame = vec3f(1.0 / quad.a.xy, quad.settings.w);
    out.effect_pixel = pixel + quad.d.xy;
    return out;
}
//? }
