// The fragment stage of everything that has a colour. A line that ends in `//? flags` is kept only
// in the variants that have all those flags.

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    @location(2) @interpolate(flat, either) flags: u32, //? flags
    @location(3) @interpolate(flat, either) clip: vec4f, //? clip
    @location(4) @interpolate(flat, either) frame: vec4f, //? material
    @location(5) normal: vec3f, //? normal
    @location(6) extra0: vec4f, //? extra0
    @location(7) extra1: vec4f, //? extra1
    @location(8) extra2: vec4f, //? extra2
    @location(9) extra3: vec4f, //? extra3
}

// Mirrors the flags of `Look`.
const QUAD_SLOT = 15u;
const QUAD_ADDITIVE = 16u;
const QUAD_TURNED = 32u;
const QUAD_TRIANGLE = 64u;
const QUAD_CLIP_SHIFT = 9u;

// What a material's `shade` function is given.
struct Fragment {
    uv: vec2f,
    local: vec2f,
    pixel: vec2f,
    normal: vec3f,
    extra: array<vec4f, 4>,
}

var<private> current_frame: vec4f;

// The premultiplied colour of the drawable's texture.
fn sample_texture(at: vec2f) -> vec4f {
    var uv = at;
    // A pixel centre on the border between two texels would otherwise pick by rounding noise.
    uv += (dpdx(at) + dpdy(at)) / 256.0; //? nearest
    return sample_slot(uv);
}

fn texture_size() -> vec2f {
    return vec2f(slot_size());
}

// The frame's top-left and bottom-right texture coordinates, and whether it is stored turned,
// which is told by its left and right being swapped.
fn frame_bounds() -> vec4f {
    let frame = current_frame / texture_size().xyxy;
    let bounds = vec4f(min(frame.x, frame.z), frame.y, max(frame.x, frame.z), frame.w);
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
    current_slot = in.flags & QUAD_SLOT; //? flags
    var color = sample_texture(in.uv); //? !material

    current_frame = in.frame; //? material
    var given: Fragment; //? material
    given.uv = in.uv; //? material
    given.local = frame_local(in.uv); //? material
    given.pixel = in.position.xy; //? material
    given.normal = normalize(in.normal); //? material normal
    given.extra[0] = in.extra0; //? material extra0
    given.extra[1] = in.extra1; //? material extra1
    given.extra[2] = in.extra2; //? material extra2
    given.extra[3] = in.extra3; //? material extra3
    var color: vec4f = shade(given); //? material

    color *= in.color;
    if color.a < draw.alpha_cutoff { discard; } //? cutoff
    color /= max(color.a, 0.001); //? opaque
    color.a = 1.0; //? opaque

    let facing = max(dot(normalize(in.normal), -draw.light_direction), 0.0); //? lit
    let light = unpack4x8unorm(draw.ambient_color) + unpack4x8unorm(draw.light_color) * facing; //? lit
    color = vec4f(color.rgb * min(light.rgb, vec3f(1.0)), color.a); //? lit

    let coverage = max(max(color.r, color.g), max(color.b, color.a)); //? highlight
    let highlight = unpack4x8unorm(draw.highlight).rgb * coverage; //? highlight
    color = vec4f(mix(color.rgb, highlight, 0.65), color.a); //? highlight

    if all(color < vec4f(0.5 / 255.0)) { discard; } //? planar_depth
    if (in.flags & QUAD_ADDITIVE) != 0u { color.a = 0.0; } //? material flags
    if (in.flags & QUAD_ADDITIVE) != 0u { color.a = 0.0; } //? !material planar_depth flags
    if !is_within(in.clip, plane_point(in.position.xy)) { discard; } //? clip

    var out: Painted;
    out.color = color;
    // Taken from the pixel alone, so that sprites in one plane never fight over depth.
    out.depth = dot(draw.depth_plane, vec3f(in.position.xy, 1.0)); //? planar_depth
    return out;
}
