// Applies a colour matrix to a premultiplied colour. Added light, which has more colour than alpha,
// stays added light.
fn effect_recolored(color: vec4f, factors: mat4x4f, offset: vec4f) -> vec4f {
    let cover = max(max(color.r, color.g), max(color.b, color.a));
    if cover <= 0.0 { return vec4f(0.0); }
    let straight = saturate(factors * vec4f(color.rgb / cover, cover) + offset);
    return vec4f(straight.rgb, color.a / cover) * straight.a;
}
