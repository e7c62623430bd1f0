const VIEW = vec2f(1280.0, 720.0);
const SPRITE = 8.0;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn place(
    @builtin(vertex_index) index: u32,
    @location(0) basis: vec4f,
    @location(1) origin: vec2f,
    @location(2) uv: vec4f,
    @location(3) color: vec4f,
) -> Varyings {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    let local = (corner - 0.5) * SPRITE;
    let point = basis.xy * local.x + basis.zw * local.y + origin;
    return Varyings(vec4f(point / VIEW * 2.0 - 1.0, 0.0, 1.0), mix(uv.xy, uv.zw, corner), color);
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    return textureSample(picture, linear, in.uv) * in.color;
}
