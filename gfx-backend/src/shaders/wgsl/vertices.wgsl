// The vertex stage of anything with a `VertexFormat`: classic quads, and meshes.

struct Vertex {
    @location(0) position: vec4f,
    @location(1) uv: vec4f, //? uv
    @location(2) color: vec4f, //? color
    @location(3) normal: vec4f, //? normal
    @location(4) emission_uv: vec4f, //? emission_uv
    @location(5) extra0: vec4f, //? extra0
    @location(6) extra1: vec4f, //? extra1
    @location(7) extra2: vec4f, //? extra2
    @location(8) extra3: vec4f, //? extra3
    @location(8) frame: vec4u, //? frames
    //? forms {
    // Mirrors `VertexExtras`.
    @location(9) values: vec4f,
    @location(10) lengths: vec4f,
    @location(11) box_axes: vec4f,
    @location(12) box_tints: vec2u,
    @location(13) flash: vec4f,
    @location(14) flags: u32,
    //? }
    //? prebuilt {
    // Mirrors `MeshRecord`.
    @location(9) world_x: vec4f,
    @location(10) world_y: vec4f,
    @location(11) world_z: vec4f,
    @location(12) values: vec4f,
    @location(13) tint: vec4f,
    @location(14) flash: vec4f,
    // The alpha cutoff, and 1 if no 2D light falls on it.
    @location(15) settings: vec2f,
    //? }
}

@vertex
fn paint_vertex(vertex: Vertex) -> Varyings {
    var out: Varyings;
    let origin = vec3f(draw.origin, 0.0);
    var point = vec4f(vertex.position.xyz - origin, 1.0);
    out.uv = vertex.uv.xy; //? uv
    out.color = vertex.color; //? !prebuilt
    //? prebuilt {
    let place = vec3f(vertex.world_x.w, vertex.world_y.w, vertex.world_z.w) - origin;
    let axes = mat3x3f(vertex.world_x.xyz, vertex.world_y.xyz, vertex.world_z.xyz);
    point = vec4f(vertex.position.xyz * axes + place, 1.0);
    out.color = vertex.tint;
    out.color *= vec4f(vertex.color.rgb * vertex.color.a, vertex.color.a); //? color !linear_colors
    out.linear_color = vec4f(mesh_light_of(vertex.color.rgb), vertex.color.a); //? linear_colors
    out.emission_uv = out.uv; //? emissive !emission_uv
    out.emission_uv = vertex.emission_uv.xy; //? emissive emission_uv
    out.alpha_cutoff = vertex.settings.x; //? cutoff
    out.is_unlit = u32(vertex.settings.y); //? lights
    //? }
    //? normal {
    // The transpose of the inverse, by its rows.
    let x = cross(vertex.world_y.xyz, vertex.world_z.xyz);
    let y = cross(vertex.world_z.xyz, vertex.world_x.xyz);
    let z = cross(vertex.world_x.xyz, vertex.world_y.xyz);
    let volume = dot(vertex.world_x.xyz, x);
    out.normal = select(vertex.normal.xyz * mat3x3f(x, y, z) / volume, vertex.normal.xyz, volume == 0.0);
    //? }
    //? forms {
    out.flags = vertex.flags;
    out.is_unlit = vertex.flags >> 31u; //? lights
    out.lengths = vertex.lengths;
    out.box_tints = vertex.box_tints;
    if (vertex.flags & QUAD_ROUNDED_BOX) != 0u {
        let axes = mat2x2f(vertex.box_axes.xy, vertex.box_axes.zw);
        out.uv = box_corner(draw.clip_from_local, axes, point.xy, vertex.uv.xy);
        point = vec4f(axes * out.uv + point.xy, 0.0, 1.0);
    }
    //? }
    out.position = draw.clip_from_local * point;
    out.flash = vertex.flash; //? flash
    out.values = vertex.values; //? flash material
    out.extra0 = vertex.extra0; //? extra0
    out.extra1 = vertex.extra1; //? extra1
    out.extra2 = vertex.extra2; //? extra2
    out.extra3 = vertex.extra3; //? extra3
    out.frame = vec4f(vertex.frame); //? frames
    return out;
}
