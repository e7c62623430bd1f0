// The blend modes of the W3C's Compositing and Blending Level 1, on unpremultiplied colours.

fn hard_light(below: vec3f, above: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - below) * (1.0 - above), 2.0 * below * above, above <= vec3f(0.5));
}

fn soft_light(below: vec3f, above: vec3f) -> vec3f {
    let lifted = select(sqrt(below), ((16.0 * below - 12.0) * below + 4.0) * below, below <= vec3f(0.25));
    return below + (2.0 * above - 1.0) * select(lifted - below, below * (1.0 - below), above <= vec3f(0.5));
}

// At most 1, and 0 where `part` is, even if `whole` is too.
fn share(part: vec3f, whole: vec3f) -> vec3f {
    return select(min(part / max(whole, vec3f(1e-6)), vec3f(1.0)), vec3f(0.0), part <= vec3f(1e-4));
}

fn luminosity(color: vec3f) -> f32 {
    return dot(color, vec3f(0.3, 0.59, 0.11));
}

fn lowest(color: vec3f) -> f32 {
    return min(color.r, min(color.g, color.b));
}

fn highest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// `color` with the luminosity of `model`, drawn towards grey as far as it must be to stay in range.
fn with_luminosity(color: vec3f, model: vec3f) -> vec3f {
    let grey = luminosity(model);
    let chroma = color - luminosity(color);
    let room = vec2f(grey, 1.0 - grey) / max(vec2f(-lowest(chroma), highest(chroma)), vec2f(1e-6));
    return grey + chroma * min(1.0, min(room.x, room.y));
}

fn with_saturation(color: vec3f, model: vec3f) -> vec3f {
    let range = highest(color) - lowest(color);
    return (color - lowest(color)) * select(0.0, (highest(model) - lowest(model)) / range, range > 1e-4);
}

// The cases are in the order of `Composite`. Normal and screen need no backdrop, and do not come here.
fn blended(below: vec3f, above: vec3f, mode: u32) -> vec3f {
    switch mode {
        case 3u { return hard_light(above, below); }
        case 4u { return min(below, above); }
        case 5u { return max(below, above); }
        case 6u { return share(below, 1.0 - above); }
        case 7u { return 1.0 - share(1.0 - below, above); }
        case 8u { return hard_light(below, above); }
        case 9u { return soft_light(below, above); }
        case 10u { return abs(below - above); }
        case 11u { return below + above - 2.0 * below * above; }
        case 12u { return with_luminosity(with_saturation(above, below), below); }
        case 13u { return with_luminosity(with_saturation(below, above), below); }
        case 14u { return with_luminosity(above, below); }
        case 15u { return with_luminosity(below, above); }
        default { return below * above; }
    }
}

// What gives the mode's result once it is laid over the backdrop in the ordinary way.
fn composited(source: vec4f, backdrop: vec4f, mode: u32) -> vec4f {
    let alpha = max(source.a, highest(source.rgb));
    let above = source.rgb / max(alpha, 1e-6);
    let below = saturate(backdrop.rgb / max(backdrop.a, 1e-6));
    return vec4f(mix(above, blended(below, above, mode), backdrop.a), 1.0) * alpha;
}
