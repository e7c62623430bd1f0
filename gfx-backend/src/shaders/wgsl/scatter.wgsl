// Writes single texels of the data texture, each as a point.

struct Point {
    @location(0) value: vec4u,
    @location(1) index: u32,
    @location(2) texture_size: vec2u,
}

struct Placed {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) value: vec4u,
}

@vertex
fn paint_vertex(point: Point) -> Placed {
    let texel = vec2u(point.index % point.texture_size.x, point.index / point.texture_size.x);
    let unit = (vec2f(texel) + 0.5) / vec2f(point.texture_size);
    return Placed(vec4f(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.0, 1.0), point.value);
}

@fragment
fn paint_fragment(in: Placed) -> @location(0) vec4u {
    return in.value;
}
