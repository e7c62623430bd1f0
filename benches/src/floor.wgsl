const VIEW = vec2f(1280.0, 720.0);

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
// WebGL2 has no smaller uniform.
@group(0) @binding(2) var<uniform> turn: vec4f;

struct Sprite {
    @builtin(vertex_index) vertex: u32,
    @location(0) position: vec2f,
    @location(1) axes: vec4f,
    @location(2) uv: vec4f,
    @location(3) tint: vec4f,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) tint: vec4f,
}

// With its position still in pixels.
fn corner_of(sprite: Sprite) -> Varyings {
    let corner = vec2f(f32(sprite.vertex & 1u), f32(sprite.vertex >> 1u));
    let point = sprite.position + mat2x2f(sprite.axes.xy, sprite.axes.zw) * (corner - 0.5);
    return Varyings(vec4f(point, 0.0, 1.0), mix(sprite.uv.xy, sprite.uv.zw, corner), sprite.tint);
}

@vertex
fn place(sprite: Sprite) -> Varyings {
    var out = corner_of(sprite);
    out.position = vec4f(out.position.xy * (2.0 / VIEW) - 1.0, 0.0, 1.0);
    return out;
}

// Positions are from the middle of the view, about which everything turns.
@vertex
fn place_turned(sprite: Sprite) -> Varyings {
    var out = corner_of(sprite);
    let turned = mat2x2f(turn.xy, vec2f(-turn.y, turn.x)) * out.position.xy;
    out.position = vec4f(turned * (2.0 / VIEW), 0.0, 1.0);
    return out;
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    return textureSample(picture, linear, in.uv) * in.tint;
}
