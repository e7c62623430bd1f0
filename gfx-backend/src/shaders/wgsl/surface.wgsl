// The fragment stage of everything that has a colour.

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    @location(2) @interpolate(flat, either) frame: vec4f, //? material
    @location(3) @interpolate(flat, either) values: vec4f, //? material
    @location(4) @interpolate(flat, either) flash: vec4f, //? flash
    @location(13) @interpolate(flat, either) is_unlit: u32, //? lights
    // Those of quads.
    @location(5) @interpolate(flat, either) flags: u32, //? flags
    @location(6) @interpolate(flat, either) lengths: vec4f, //? forms
    @location(7) @interpolate(flat, either) box_tints: vec2u, //? forms
    @location(8) @interpolate(flat, either) clip: vec4f, //? records forms
    @location(9) @interpolate(flat, either) depth_plane: vec3f, //? records planar_depth
    // The rows of a colour matrix.
    @location(10) @interpolate(flat, either) red_row: vec4f, //? recolor
    @location(11) @interpolate(flat, either) green_row: vec4f, //? recolor
    @location(12) @interpolate(flat, either) blue_row: vec4f, //? recolor
    // Those of a picture that a material shades: see `current_effect`.
    @location(6) @interpolate(flat, either) effect_map: vec4f, //? effect
    @location(7) @interpolate(flat, either) effect_bounds: vec4f, //? effect
    @location(8) @interpolate(flat, either) effect_frame: vec3f, //? effect
    @location(9) effect_pixel: vec2f, //? effect
    // Those of meshes.
    @location(5) normal: vec3f, //? normal
    @location(6) extra0: vec4f, //? extra0
    @location(7) extra1: vec4f, //? extra1
    @location(8) extra2: vec4f, //? extra2
    @location(9) extra3: vec4f, //? extra3
    @location(10) @interpolate(flat, either) alpha_cutoff: f32, //? cutoff
    @location(11) linear_color: vec4f, //? linear_colors
    @location(12) emission_uv: vec2f, //? emissive
}

// Mirrors `quad_flags`.
const QUAD_TURNED = 1u;
const QUAD_TRANSFORMED = 2u;
const QUAD_TRIANGLES = 4u;
const QUAD_ROUNDED_BOX = 8u;
const QUAD_ADDITIVE = 16u;
const QUAD_NEAREST = 32u;
const QUAD_SNAPPED = 64u;
const QUAD_DISTANCE_FIELD = 128u;
const QUAD_CLAMPED = 256u;
const QUAD_INKS = 512u;
const QUAD_FLAGS = 1023u;
const QUAD_SLOT_SHIFT = 10u;

// What a material's `shade` function is given.
struct Fragment {
    uv: vec2f,
    local: vec2f,
    pixel: vec2f,
    normal: vec3f,
    extra: array<vec4f, 4>,
    values: vec4f,
}

var<private> current_frame: vec4f;
var<private> current_quad_flags: u32;
var<private> current_clamp: vec4f;
var<private> current_normal_2d = vec3f(0.0, 0.0, 1.0);
//? effect {
// What takes texture coordinates to texels of the picture's page, the picture's bounds there, and its
// size in pixels with whether it is clamped.
var<private> current_effect: mat3x4f;
//? }

// Has 2D lights fall on this pixel as a texel of a normal map says. Green points up.
fn use_normal_map(texel: vec4f) {
    let normal = texel.rgb * 2.0 - texel.a + vec3f(0.0, 0.0, 1.0 - texel.a);
    current_normal_2d = normal / max(length(normal), 1e-6);
}

// The premultiplied colour of the drawable's texture.
fn sample_texture(at: vec2f) -> vec4f {
    var uv = at;
    // A pixel centre on the border between two texels would otherwise pick by rounding noise.
    let nudge = (dpdx(at) + dpdy(at)) / 256.0;
    uv += nudge; //? nearest
    //? forms {
    if (current_quad_flags & QUAD_NEAREST) != 0u { uv += nudge; }
    if (current_quad_flags & QUAD_SNAPPED) != 0u {
        let size = texture_size();
        uv = (floor(uv * size) + 0.5) / size;
    }
    //? }
    if (current_quad_flags & QUAD_CLAMPED) != 0u { uv = clamped_to_frame(uv); } //? forms
    return effect_read(effect_mapped(uv, current_effect[0]), current_effect[1], current_effect[2].z); //? effect
    return sample_slot(uv); //? !effect
}

// Kept between the centres of the frame's outermost texels, as a sampler does for a whole texture.
fn clamped_to_frame(uv: vec2f) -> vec2f {
    let low = min(current_clamp.xy, current_clamp.zw) + 0.5;
    let high = max(current_clamp.xy, current_clamp.zw) - 0.5;
    let size = texture_size();
    return min(max(uv, low / size), high / size);
}

fn texture_size() -> vec2f {
    return current_effect[2].xy; //? effect
    return vec2f(slot_size()); //? !effect
}

// The texture coordinates of the frame's top-left and bottom-right corners, but for a quarter turn.
// That is told by its left and right being swapped, and a half turn by its top and bottom.
fn frame_bounds() -> vec4f {
    let frame = current_frame / texture_size().xyxy;
    let lying = vec4f(min(frame.xy, frame.zw), max(frame.xy, frame.zw));
    let bounds = select(lying, lying.zwxy, frame.y > frame.w);
    return select(bounds, vec4f(0.0, 0.0, 1.0, 1.0), frame.x == frame.z);
}

// The texture coordinates of a point of the frame, from (0, 0) at its top left to (1, 1).
fn frame_uv(local: vec2f) -> vec2f {
    let bounds = frame_bounds();
    let stored = select(local, vec2f(1.0 - local.y, local.x), current_frame.x > current_frame.z);
    return mix(bounds.xy, bounds.zw, stored);
}

fn frame_local(uv: vec2f) -> vec2f {
    let bounds = frame_bounds();
    let stored = (uv - bounds.xy) / (bounds.zw - bounds.xy);
    return select(stored, vec2f(stored.y, 1.0 - stored.x), current_frame.x > current_frame.z);
}

struct Painted {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32, //? planar_depth
}

@fragment
fn paint_fragment(in: Varyings) -> Painted {
    current_quad_flags = in.flags; //? flags
    current_clamp = in.lengths; //? forms
    current_effect = mat3x4f(in.effect_map, in.effect_bounds, vec4f(in.effect_frame, 0.0)); //? effect
    current_slot = in.flags >> QUAD_SLOT_SHIFT; //? slots !prebuilt
    var color = sample_texture(in.uv); //? !material
    //? forms !material {
    let steps = mat2x2f(dpdx(in.uv), dpdy(in.uv));
    if (in.flags & QUAD_ROUNDED_BOX) != 0u {
        color = rounded_box_color(in.uv, steps, in.lengths, in.box_tints);
    } else if (in.flags & QUAD_DISTANCE_FIELD) != 0u {
        let size = texture_size();
        color = vec4f(distance_field_coverage(color.rgb, in.lengths.x, steps[0] * size, steps[1] * size));
    } else if (in.flags & QUAD_INKS) != 0u {
        color = mat3x4f(in.lengths, unpack4x8unorm(in.box_tints.x), unpack4x8unorm(in.box_tints.y)) * color.rgb;
    }
    //? }

    //? material {
    current_frame = in.frame;
    var given: Fragment;
    given.uv = in.uv;
    given.local = frame_local(in.uv);
    given.pixel = in.position.xy + draw.screen_offset;
    given.pixel = in.effect_pixel; //? effect
    given.values = in.values;
    given.normal = normalize(in.normal); //? normal
    given.extra[0] = in.extra0; //? extra0
    given.extra[1] = in.extra1; //? extra1
    given.extra[2] = in.extra2; //? extra2
    given.extra[3] = in.extra3; //? extra3
    var color: vec4f = shade(given);
    //? }

    color *= in.color;
    color *= vec4f(mesh_stored_of(in.linear_color.rgb), 1.0) * in.linear_color.a; //? linear_colors
    let emitted = textureSample(slot1, slot_sampler1, in.emission_uv).rgb; //? emissive
    if color.a < in.alpha_cutoff { discard; } //? cutoff
    color /= max(color.a, 0.001); //? opaque
    color.a = 1.0; //? opaque

    //? lit {
    let facing = max(dot(normalize(in.normal), -draw.light_direction), 0.0);
    let light = unpack4x8unorm(draw.ambient_color) + unpack4x8unorm(draw.light_color) * facing;
    color = vec4f(color.rgb * min(light.rgb, vec3f(1.0)), color.a);
    //? }

    color = mesh_with_emission(color, emitted); //? emissive
    //? lights {
    var normal_2d = vec3f(0.0, 0.0, 1.0);
    normal_2d = lighting_on_screen(current_normal_2d, given.local); //? material
    if in.is_unlit == 0u { color = lighting_applied(color, lighting_at(in.position.xy, normal_2d)); }
    //? }
    color = vec4f(mix(color.rgb, in.flash.rgb * color.a, in.flash.a), color.a); //? flash
    //? recolor {
    let by_columns = transpose(mat4x4f(in.red_row, in.green_row, in.blue_row, vec4f(0.0)));
    let factors = mat4x4f(by_columns[0], by_columns[1], by_columns[2], vec4f(0.0, 0.0, 0.0, 1.0));
    color = effect_recolored(color, factors, by_columns[3]);
    //? }

    //? highlight {
    let coverage = max(max(color.r, color.g), max(color.b, color.a));
    let highlight = unpack4x8unorm(draw.highlight).rgb * coverage;
    color = vec4f(mix(color.rgb, highlight, 0.65), color.a);
    //? }

    if all(color < vec4f(0.5 / 255.0)) { discard; } //? planar_depth
    //? records forms {
    if (in.flags & QUAD_ADDITIVE) != 0u { color.a = 0.0; }
    if in.clip.x > -3e38 && !is_within(in.clip, plane_point(in.position.xy)) { discard; }
    //? }

    //? dims {
    // The picture's colour is multiplied by this. Its alpha can only dim all channels alike.
    let factor = saturate(color.rgb + 1.0 - color.a);
    color = vec4f(factor, 1.0 - dot(factor, vec3f(0.3, 0.59, 0.11)));
    //? }

    var out: Painted;
    out.color = color;
    // Taken from the pixel alone, so that sprites in one plane never fight over depth.
    out.depth = dot(draw.depth_plane, vec3f(in.position.xy, 1.0)); //? planar_depth !records
    out.depth = dot(in.depth_plane, vec3f(in.position.xy, 1.0)); //? planar_depth records
    return out;
}
