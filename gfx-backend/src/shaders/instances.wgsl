// The vertex stage of instanced quads.

@group(0) @binding(1) var<uniform> clip_table: array<vec4f, 1024>; //? clip

struct Instance {
    @location(0) origin: vec2f,
    @location(1) basis: vec4f,
    @location(2) bounds: vec4f,
    @location(3) uv: vec4f,
    @location(4) color: vec4f,
    @location(5) flags: u32,
    @location(6) frame: vec4u, //? material
}

@vertex
fn paint_vertex(@builtin(vertex_index) index: u32, quad: Instance) -> Varyings {
    let corner = strip_corner(index);
    // Selected, not interpolated: neighbours that share a corner get the very same numbers.
    let local = select(quad.bounds.xy, quad.bounds.zw, corner);
    var point = quad.basis.xy * local.x + quad.basis.zw * local.y + quad.origin;
    var uv = select(quad.uv.xy, quad.uv.zw, corner);

    if (quad.flags & QUAD_TURNED) != 0u { uv = uv.yx; } //? forms
    if (quad.flags & QUAD_TRIANGLE) != 0u { //? forms
        point = select(select(quad.origin, quad.basis.xy, corner.x), quad.basis.zw, corner.y); //? forms
        uv = select(select(quad.uv.xy, quad.uv.zw, corner.x), quad.bounds.xy, corner.y); //? forms
    } //? forms

    var out: Varyings;
    out.position = draw.clip_from_local * vec4f(point, 0.0, 1.0);
    out.uv = uv;
    out.color = quad.color;
    // With premultiplied colour, additive blending is alpha blending that covers nothing.
    if (quad.flags & QUAD_ADDITIVE) != 0u { out.color.a = 0.0; } //? !material !planar_depth
    out.flags = quad.flags; //? flags
    out.clip = clip_table[quad.flags >> QUAD_CLIP_SHIFT]; //? clip
    out.frame = vec4f(quad.frame); //? material
    return out;
}
