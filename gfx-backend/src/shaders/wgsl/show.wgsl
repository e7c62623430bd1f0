// Shows finished pictures in a view.

struct Shown {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32, //? planar_depth
}

@fragment
fn paint_fragment(in: EffectVaryings) -> Shown {
    current_slot = u32(in.settings.x);
    var texel = effect_mapped(in.position.xy, in.first_map);
    //? sharp {
    // Only the one pixel that lies across the border of two texels mixes them.
    let border = round(texel);
    texel = border + clamp((texel - border) / in.first_map.xy, vec2f(-0.5), vec2f(0.5));
    //? }
    let uv = effect_inside(texel, in.first_bounds) / vec2f(slot_size());
    var color = sample_slot(uv) * effect_fade(texel, in.first_bounds, in.settings.w);
    let second = effect_mapped(in.position.xy, in.second_map);
    color = effect_read(second, in.second_bounds, 1.0) * color.a; //? backdrop
    color = recolored(color, in); //? !backdrop
    color *= in.settings.z;
    color = composited(color, textureLoad(slot0, vec2u(in.position.xy), 0), u32(in.settings.y)); //? composite

    var out: Shown;
    out.color = color;
    //? planar_depth {
    if all(color < vec4f(0.5 / 255.0)) { discard; }
    out.depth = dot(draw.depth_plane, vec3f(in.position.xy, 1.0));
    //? }
    return out;
}
