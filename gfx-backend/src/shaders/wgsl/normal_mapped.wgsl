@group(2) @binding(1) var normal_map: texture_2d<f32>;
@group(2) @binding(5) var normal_sampler: sampler;

fn shade(in: Fragment) -> vec4f {
    use_normal_map(textureSample(normal_map, normal_sampler, in.uv));
    return sample_texture(in.uv);
}
