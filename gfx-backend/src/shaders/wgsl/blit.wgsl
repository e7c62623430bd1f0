// Copies pixels to the same places of another texture, converting how their colours are stored.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_over_white: texture_2d<f32>;

@vertex
fn paint_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

fn to_srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

fn to_light(srgb: vec3f) -> vec3f {
    return select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
}

@fragment
fn paint_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var color = textureLoad(source, vec2u(position.xy), 0);
    color = vec4f(to_srgb(color.rgb), color.a); //? encode
    color = vec4f(color.rgb * color.a, color.a); //? premultiply
    color = vec4f(to_light(color.rgb), color.a); //? decode
    //? dim {
    var over_white = color.rgb + 1.0 - color.a;
    over_white = textureLoad(source_over_white, vec2u(position.xy), 0).rgb; //? by_white
    color = vec4f(saturate(to_light(over_white) - to_light(color.rgb)), 1.0 - color.a);
    //? }
    return color;
}
