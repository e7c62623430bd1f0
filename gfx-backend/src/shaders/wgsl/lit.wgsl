// Reads the light map that `light.wgsl` fills. The names have a prefix, so that none is a material's too.

fn lighting_panel(pixel: vec2f, panel: f32) -> vec3f {
    let size = draw.bounds_uv.xy;
    let unit = (pixel + draw.screen_offset - draw.bounds.xy) / (draw.bounds.zw - draw.bounds.xy);
    let texel = clamp(unit * size, vec2f(0.5), size - 0.5) + vec2f(0.0, panel * size.y);
    return 2.0 * textureSampleLevel(lighting_map, lighting_sampler, texel / vec2f(textureDimensions(lighting_map)), 0.0).rgb;
}

// The light on a surface with this normal, whose x and y are along the screen's.
fn lighting_at(pixel: vec2f, normal: vec3f) -> vec3f {
    var light = lighting_panel(pixel, 0.0);
    if any(normal.xy != vec2f(0.0)) {
        let from_right = 2.0 * lighting_panel(pixel, 1.0) - light;
        let from_below = 2.0 * lighting_panel(pixel, 2.0) - light;
        light = max(from_right * normal.x + from_below * normal.y + light * normal.z, vec3f(0.0));
    }
    return light + unpack4x8unorm(draw.ambient_2d).rgb;
}

// A normal map's normal along the screen's axes. `local` runs right and down its picture.
fn lighting_on_screen(normal: vec3f, local: vec2f) -> vec3f {
    let right = vec2f(dpdx(local.x), dpdy(local.x));
    let down = vec2f(dpdx(local.y), dpdy(local.y));
    let sideways = right * normal.x / max(length(right), 1e-12) - down * normal.y / max(length(down), 1e-12);
    return vec3f(sideways, normal.z);
}

// A premultiplied colour in a light. However bright that is, it adds nothing to what shows through.
fn lighting_applied(color: vec4f, light: vec3f) -> vec4f {
    return vec4f(min(color.rgb * light, max(color.rgb, vec3f(color.a))), color.a);
}
