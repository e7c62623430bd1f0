// Adds 2D lights to a light map. Its three panels hold half the light itself, and that weighted by
// how far it comes from the right, and from below.

// A `PictureQuad`, as `lights.rs` fills it.
struct LightQuad {
    // The pixels of its panel.
    @location(0) panel: vec4f,
    // These take the light's unit disc to homogeneous pixels.
    @location(1) x_axis: vec4f,
    @location(2) y_axis: vec4f,
    @location(3) center: vec4f,
    // Gives the panel's weight from the direction to the light, in the light's coordinates, and 1.
    @location(4) weights: vec4f,
    @location(5) color: vec4f,
    // The falloff, the height, and the angles at which a cone begins to fade and has faded.
    @location(6) shape: vec4f,
    // Its row of the shadow map, or -1; the radius of its source; and its nearest occluder's distance.
    @location(7) shadow: vec4f,
    // The middle, the span and the radius of the sector that its row is of.
    @location(8) sector: vec4f,
}

struct LightVaryings {
    @builtin(position) position: vec4f,
    @location(0) point: vec2f,
    @location(1) @interpolate(flat, either) panel: vec4f,
    @location(2) @interpolate(flat, either) weights: vec4f,
    @location(3) @interpolate(flat, either) color: vec4f,
    @location(4) @interpolate(flat, either) shape: vec4f,
    @location(5) @interpolate(flat, either) shadow: vec4f,
    @location(6) @interpolate(flat, either) sector: vec4f,
}

const TURN = 6.2831853;
const TAPS_A_SIDE = 10;
const WIDEST_PENUMBRA = 0.5;

@vertex
fn paint_vertex(@builtin(vertex_index) index: u32, light: LightQuad) -> LightVaryings {
    let point = vec2f(strip_corner(index)) * 2.0 - 1.0;
    let pixel = light.x_axis.xyz * point.x + light.y_axis.xyz * point.y + light.center.xyz;
    let clip = (2.0 * pixel.xy / draw.viewport.zw - pixel.z) * vec2f(1.0, -1.0);
    return LightVaryings(vec4f(clip, 0.0, pixel.z), point, light.panel, light.weights, light.color, light.shape, light.shadow, light.sector);
}

// How far the light gets in a direction, as a part of its radius.
fn free_distance(angle: f32, row: f32, sector: vec4f) -> f32 {
    let width = f32(textureDimensions(slot0).x);
    let off_middle = angle - sector.x - TURN * round((angle - sector.x) / TURN);
    let column = clamp((off_middle / sector.y + 0.5) * width, 0.0, width - 1.0);
    let texel = textureLoad(slot0, vec2u(vec2f(column, row)), 0);
    return sector.z * dot(texel.rg, vec2f(255.0, 65280.0) / 65535.0);
}

// The share of the source that a point sees. Seen from the light, an occluder at the distance `b`
// hides the source's rim from a point at `d` when it is `source * (1/b - 1/d)` radians to the side.
fn visibility(angle: f32, distance: f32, shadow: vec4f, sector: vec4f, pixel: vec2f) -> f32 {
    let row = shadow.x;
    if row < 0.0 || distance <= shadow.z { return 1.0; }
    let widest = clamp(shadow.y * (1.0 / shadow.z - 1.0 / distance), 1e-6, WIDEST_PENUMBRA);
    // Fine noise in place of a band for each tap.
    let jitter = fract(52.982919 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
    var hidden = 0.0;
    for (var side = -1.0; side < 2.0; side += 2.0) {
        // How far out on this half of the source the taps have come, and whether the last was blocked.
        var reached = 0.0;
        var was_blocked = false;
        for (var tap = 0; tap < TAPS_A_SIDE; tap++) {
            let along = (f32(tap) + vec3f(0.0, jitter, 1.0)) / f32(TAPS_A_SIDE);
            let offsets = widest * along * along;
            let blocker = free_distance(angle + side * offsets.y, row, sector);
            let is_blocked = blocker < distance;
            if is_blocked {
                let rim = clamp(shadow.y * (1.0 / blocker - 1.0 / distance), 1e-7, widest);
                let start = select(max(reached, min(offsets.x / rim, 1.0)), reached, was_blocked);
                reached = max(start, min(offsets.z / rim, 1.0));
                hidden += reached - start;
            }
            was_blocked = is_blocked;
        }
    }
    return saturate(1.0 - hidden / 2.0);
}

@fragment
fn paint_fragment(in: LightVaryings) -> @location(0) vec4f {
    let distance = length(in.point);
    let pixel = in.position.xy;
    if distance >= 1.0 || any(pixel < in.panel.xy) || any(pixel > in.panel.zw) { discard; }
    let angle = atan2(in.point.y, in.point.x + 1e-9);
    var strength = pow(1.0 - distance, in.shape.x) * (1.0 - smoothstep(in.shape.z, in.shape.w, abs(angle)));
    if strength > 0.0 { strength *= visibility(angle, distance, in.shadow, in.sector, pixel - in.panel.xy); }
    let towards = -in.point / max(length(vec2f(distance, in.shape.y)), 1e-6);
    return vec4f(in.color.rgb * strength * dot(in.weights.xyz, vec3f(towards, 1.0)), 0.0);
}
