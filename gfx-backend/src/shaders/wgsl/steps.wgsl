// The steps that effects are made of. Each reads one or two pictures, and writes another.

fn first(texel: vec2f, in: EffectVaryings) -> vec4f {
    return effect_read(texel, in.first_bounds, in.settings.w);
}

//? slots {
fn second(in: EffectVaryings) -> vec4f {
    let texel = effect_mapped(in.position.xy, in.second_map);
    let uv = effect_inside(texel, in.second_bounds) / vec2f(textureDimensions(slot1));
    return textureSampleLevel(slot1, slot_sampler1, uv, 0.0) * effect_fade(texel, in.second_bounds, in.settings.w);
}
//? }

// Averages `a.xy` texels, four at a read, and keeps what is brighter than `a.z`, unless that is negative.
fn shrunk(at: vec2f, in: EffectVaryings) -> vec4f {
    let reads = max(in.a.xy / 2.0, vec2f(1.0));
    var sum = vec4f(0.0);
    for (var y = 0.0; y < reads.y; y += 1.0) {
        for (var x = 0.0; x < reads.x; x += 1.0) {
            let color = first(at + 2.0 * vec2f(x, y) + 1.0 - reads, in);
            let brightness = max(color.r, max(color.g, color.b));
            sum += color * select(saturate((brightness - in.a.z) / max(1.0 - in.a.z, 1e-3)), 1.0, in.a.z < 0.0);
        }
    }
    return sum / (reads.x * reads.y);
}

// Along `a.xy`, with a deviation of `a.z` steps, as far as `a.w`. One filtered read takes two steps.
fn blurred(at: vec2f, in: EffectVaryings) -> vec4f {
    var sum = first(at, in);
    var total = 1.0;
    // Each weight is the one before it times a ratio, which itself falls by a constant.
    var ratio = exp(-0.5 / (in.a.z * in.a.z));
    let fall = ratio * ratio;
    var far = 1.0;
    for (var distance = 1.0; distance <= in.a.w; distance += 2.0) {
        let near = far * ratio;
        far = near * ratio * fall;
        ratio *= fall * fall;
        let weight = near + far;
        let offset = in.a.xy * (distance + far / weight);
        sum += (first(at + offset, in) + first(at - offset, in)) * weight;
        total += 2.0 * weight;
    }
    return sum / total;
}

// Added light has no alpha, and counts by its brightness.
fn presence(color: vec4f) -> f32 {
    return max(max(color.r, color.g), max(color.b, color.a));
}

// Fainter pixels than this get no outline.
const OUTLINED_ALPHA = 0.1;

// Averages `a.xy` texels, but never so that a speck among them loses its outline.
fn shrunk_for_outline(at: vec2f, in: EffectVaryings) -> vec4f {
    var sum = 0.0;
    var most = 0.0;
    for (var y = 0.5; y < in.a.y; y += 1.0) {
        for (var x = 0.5; x < in.a.x; x += 1.0) {
            let alpha = presence(first(at + vec2f(x, y) - in.a.xy / 2.0, in));
            sum += alpha;
            most = max(most, alpha);
        }
    }
    return vec4f(max(sum / (in.a.x * in.a.y), min(most, 1.2 * OUTLINED_ALPHA)));
}

// The distance to the nearest pixel of the row within `a.x`, and that pixel's alpha.
fn nearest_in_row(at: vec2f, in: EffectVaryings) -> vec4f {
    var nearest = vec2f(255.0, 0.0);
    for (var x = -ceil(in.a.x); x <= ceil(in.a.x); x += 1.0) {
        let alpha = presence(first(at + vec2f(x, 0.0), in));
        if alpha > OUTLINED_ALPHA && abs(x) - alpha < nearest.x - nearest.y { nearest = vec2f(abs(x), alpha); }
    }
    return vec4f(nearest.x / 255.0, 0.0, 0.0, nearest.y);
}

// How much of a pixel is within the ellipse with the radii `a.xy` round any of those.
fn near_a_row(at: vec2f, in: EffectVaryings) -> vec4f {
    var cover = 0.0;
    let radius = max(in.a.x, in.a.y);
    for (var y = -ceil(in.a.y); y <= ceil(in.a.y); y += 1.0) {
        let row = first(at + vec2f(0.0, y), in);
        let distance = length(vec2f(round(row.r * 255.0), y) * radius / in.a.xy);
        if row.a > 0.0 { cover = max(cover, radius + row.a - distance); }
    }
    return vec4f(saturate(cover));
}

// `a` holds a cell's sides, `b` their inverse, and `c.xy` a corner of the grid.
fn cell_average(in: EffectVaryings) -> vec4f {
    let cell = floor(mat2x2f(in.b.xy, in.b.zw) * (in.position.xy - in.c.xy + 1.0 / 512.0));
    // Filtering would reach into the next cell from any nearer its edge than half a pixel.
    let margin = min(0.5 / vec2f(length(in.a.xy), length(in.a.zw)), vec2f(0.5));
    var sum = vec4f(0.0);
    for (var index = 0u; index < 16u; index++) {
        let within = clamp((vec2f(vec2u(index & 3u, index >> 2u)) + 0.5) / 4.0, margin, 1.0 - margin);
        let pixel = mat2x2f(in.a.xy, in.a.zw) * (cell + within) + in.c.xy;
        sum += first(effect_mapped(pixel, in.first_map), in);
    }
    return sum / 16.0;
}

// 1 wherever the picture has any alpha, with its soft edges kept, and in a box that `a` and `b.xy`
// take to the square from 0 to 1.
fn coverage(at: vec2f, in: EffectVaryings) -> vec4f {
    let alpha = first(at, in).a;
    let around = vec4f(
        first(at + vec2f(1.0, 0.0), in).a, first(at - vec2f(1.0, 0.0), in).a,
        first(at + vec2f(0.0, 1.0), in).a, first(at - vec2f(0.0, 1.0), in).a,
    );
    let most = max(max(max(around.x, around.y), max(around.z, around.w)), max(alpha, 1e-3));
    let unit = mat2x2f(in.a.xy, in.a.zw) * in.position.xy + in.b.xy;
    let is_in_box = all(unit > vec2f(0.0)) && all(unit <= vec2f(1.0));
    return vec4f(select(alpha / most, 1.0, is_in_box || all(around > vec4f(0.0))));
}

@fragment
fn paint_fragment(in: EffectVaryings) -> @location(0) vec4f {
    let at = effect_mapped(in.position.xy, in.first_map);
    return recolored(first(at, in), in); //? recolor_step
    return shrunk(at, in); //? shrink
    return blurred(at, in); //? blur
    return shrunk_for_outline(at, in); //? outline_shrink
    return nearest_in_row(at, in); //? outline_rows
    return near_a_row(at, in); //? outline_columns
    return cell_average(in); //? pixelate
    return coverage(at, in); //? coverage
    //? underlay {
    // The second's alpha, times `b.x` and plus `b.y`, is painted in the colour `a`.
    let over = first(at, in);
    return over + in.a * saturate(presence(second(in)) * in.b.x + in.b.y) * (1.0 - over.a);
    //? }
    return first(at, in) + vec4f(second(in).rgb * in.a.x, 0.0); //? add_light
}
