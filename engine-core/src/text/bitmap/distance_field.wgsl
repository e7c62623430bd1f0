// Coverage from a distance field: the median of three channels is 0.5 on the glyph's edge.

struct Field {
    // How many texels the values from 0 to 1 span.
    range: f32,
}

@group(2) @binding(0) var<uniform> field: Field;

fn shade(in: Fragment) -> vec4f {
    let texel = sample_texture(in.uv).rgb;
    let inside = max(min(texel.r, texel.g), min(max(texel.r, texel.g), texel.b)) - 0.5;
    let across = dpdx(in.uv) * texture_size();
    let down = dpdy(in.uv) * texture_size();
    let texels_per_pixel = sqrt((dot(across, across) + dot(down, down)) / 2.0);
    // Below one pixel, the field's far outside would no longer be clear.
    let range_in_pixels = max(field.range / texels_per_pixel, 1.0);
    return vec4f(clamp(inside * range_in_pixels + 0.5, 0.0, 1.0));
}
