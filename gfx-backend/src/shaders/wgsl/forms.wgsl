// Edges that are found for each pixel: those of rounded boxes and of distance fields.

// A corner of a box's quad, in the box's coordinates: a pixel outside it, for the soft edge.
fn box_corner(clip_from_plane: mat4x4f, axes: mat2x2f, center: vec2f, corner: vec2f) -> vec2f {
    let at = clip_from_plane * vec4f(axes * corner + center, 0.0, 1.0);
    let x = clip_from_plane * vec4f(axes[0], 0.0, 0.0);
    let y = clip_from_plane * vec4f(axes[1], 0.0, 0.0);
    // What one unit along each axis comes to in pixels.
    let scale = draw.viewport.zw / (2.0 * at.w);
    let across = (x.xy - at.xy / at.w * x.w) * scale;
    let up = (y.xy - at.xy / at.w * y.w) * scale;
    let area = abs(across.x * up.y - across.y * up.x);
    let pixel = select(vec2f(0.0), vec2f(length(up), length(across)) / area, area > 1e-20);
    return corner + sign(corner) * pixel;
}

// How much of a pixel lies before an edge that is `edge` past its middle, for two edges at once. A
// turned pixel's shadow on the edge's normal is a trapezium, whose sides' shadows are `wide` and
// `narrow`.
fn share_before(edge: vec2f, wide: vec2f, narrow: vec2f) -> vec2f {
    let outside = max((wide + narrow) / 2.0 - abs(edge), vec2f(0.0));
    let corner = min(outside, narrow);
    let beyond = (corner * corner / (2.0 * narrow) + outside - corner) / wide;
    return select(beyond, 1.0 - beyond, edge > vec2f(0.0));
}

// How much of a pixel a box covers. `steps` is how the point changes from pixel to pixel.
fn rounded_box_coverage(point: vec2f, steps: mat2x2f, half_size: vec2f, radius: f32) -> f32 {
    let pixel = max(sqrt(steps[0] * steps[0] + steps[1] * steps[1]), vec2f(1e-20));
    let at = abs(point) / pixel;
    let reach = max(half_size, vec2f(0.0)) / pixel;
    // Each axis is filtered by itself, so that thin boxes fade and sharp corners stay exact.
    let wide = max(max(abs(steps[0]), abs(steps[1])) / pixel, vec2f(1e-6));
    let narrow = max(min(abs(steps[0]), abs(steps[1])) / pixel, vec2f(1e-6));
    let inside = share_before(reach - at, wide, narrow) - share_before(-reach - at, wide, narrow);
    let square = inside.x * inside.y;
    let beyond = abs(point) - half_size + radius;
    if radius <= 0.0 || square <= 0.0 { return square; }

    let outward = max(beyond, vec2f(0.0));
    let from_center = length(outward);
    let step = length(outward * steps) / max(from_center, 1e-20);
    let arc = select(1.0, saturate(0.5 + (radius - from_center) / step), min(beyond.x, beyond.y) > 0.0);
    // An arc of less than a pixel has no edge to speak of, and only takes its share of the area.
    let share = 1.0 - 0.2146 * radius * radius / (half_size.x * half_size.y);
    let size = saturate(2.0 * radius / max(pixel.x, pixel.y) - 1.0);
    return mix(square * share, min(square, arc), size);
}

// `lengths` are half the size, the radius and the stroke's width. `tints` are fill and stroke.
fn rounded_box_color(point: vec2f, steps: mat2x2f, lengths: vec4f, tints: vec2u) -> vec4f {
    let outer = rounded_box_coverage(point, steps, lengths.xy, lengths.z);
    let width = lengths.w;
    if width <= 0.0 { return unpack4x8unorm(tints.x) * outer; }
    let middle = rounded_box_coverage(point, steps, lengths.xy - width / 2.0, lengths.z - width / 2.0);
    let inner = rounded_box_coverage(point, steps, lengths.xy - width, lengths.z - width);
    let stroke = unpack4x8unorm(tints.y) * saturate(outer - inner);
    return stroke + unpack4x8unorm(tints.x) * middle * (1.0 - stroke.a);
}

// The median of a field's three channels is 0.5 on the edge. `range` is how many texels the
// values from 0 to 1 span, and `across` and `down` are in texels too.
fn distance_field_coverage(texel: vec3f, range: f32, across: vec2f, down: vec2f) -> f32 {
    let inside = max(min(texel.r, texel.g), min(max(texel.r, texel.g), texel.b)) - 0.5;
    let texels_per_pixel = sqrt((dot(across, across) + dot(down, down)) / 2.0);
    // Below one pixel, the field's far outside would no longer be clear.
    let range_in_pixels = max(range / texels_per_pixel, 1.0);
    return saturate(inside * range_in_pixels + 0.5);
}
