// What a mesh works out in linear light. The names are long, so that none is a material's too.

fn mesh_light_of(stored: vec3f) -> vec3f {
    return select(pow((stored + 0.055) / 1.055, vec3f(2.4)), stored / 12.92, stored <= vec3f(0.04045));
}

fn mesh_stored_of(unbounded: vec3f) -> vec3f {
    let light = saturate(unbounded);
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

// A premultiplied colour, with the draw's emission added. `texel` is that of its texture.
fn mesh_with_emission(color: vec4f, texel: vec3f) -> vec4f {
    let reflected = mesh_light_of(color.rgb / max(color.a, 0.001));
    let emitted = mesh_light_of(texel * draw.emission.rgb) * draw.emission.a;
    return vec4f(mesh_stored_of(reflected + emitted) * color.a, color.a);
}
