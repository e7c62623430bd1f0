// The vertex stage of anything with a `VertexFormat`: classic sprites and meshes.

struct Vertex {
    @location(0) position: vec4f,
    @location(1) uv: vec4f, //? uv
    @location(2) color: vec4f, //? color
    @location(3) normal: vec4f, //? normal
    @location(4) extra0: vec4f, //? extra0
    @location(5) extra1: vec4f, //? extra1
    @location(6) extra2: vec4f, //? extra2
    @location(7) extra3: vec4f, //? extra3
    @location(8) frame: vec4u, //? frames
}

@vertex
fn paint_vertex(vertex: Vertex) -> Varyings {
    var out: Varyings;
    out.position = draw.clip_from_local * vec4f(vertex.position.xyz, 1.0);
    out.uv = vertex.uv.xy; //? uv
    out.color = draw.tint; //? !color
    out.color = vertex.color; //? color !prebuilt
    out.color = draw.tint * vec4f(vertex.color.rgb * vertex.color.a, vertex.color.a); //? color prebuilt
    out.normal = draw.normal_from_local * vertex.normal.xyz; //? normal
    out.extra0 = vertex.extra0; //? extra0
    out.extra1 = vertex.extra1; //? extra1
    out.extra2 = vertex.extra2; //? extra2
    out.extra3 = vertex.extra3; //? extra3
    out.frame = vec4f(vertex.frame); //? frames
    return out;
}
