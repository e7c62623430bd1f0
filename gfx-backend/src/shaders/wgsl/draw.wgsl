// What every draw is told. Mirrors `DrawUniform`.
struct Draw {
    // This and the next are for points that are measured from `origin`.
    clip_from_local: mat4x4f,
    // Takes a framebuffer pixel to the plane that clips and masks are measured in.
    plane_from_pixel: mat3x3f,
    // In pixels: x, y from the top left, width and height.
    viewport: vec4f,
    tint: vec4f,
    // A mask's box or the pixels that the light map covers, as the lowest and highest corner.
    bounds: vec4f,
    // An image mask's texture coordinates at those corners, or the size of a panel of the light map.
    bounds_uv: vec4f,
    // The colour and strength of a mesh's own light.
    emission: vec4f,
    light_direction: vec3f,
    // An image mask's threshold.
    alpha_cutoff: f32,
    // Depth as a function of the pixel, for 2D content that is depth tested.
    depth_plane: vec3f,
    highlight: u32,
    // Near the view. It is taken from a place before anything small is added to that.
    origin: vec2f,
    light_color: u32,
    ambient_color: u32,
    mask_flags: u32,
    ambient_2d: u32,
    // Takes a pixel of a picture to the camera's pixel at which it is shown.
    screen_offset: vec2f,
}

@group(0) @binding(0) var<uniform> draw: Draw;
var<private> current_slot: u32;

// Where a pixel's centre lands on the plane. Stencil masks and per-quad clips both decide by this
// one function, so they cover the same pixels. The nudge settles a centre that lies on an edge as
// the rasteriser's top-left rule would.
fn plane_point(pixel: vec2f) -> vec3f {
    let point = draw.plane_from_pixel * vec3f(pixel + 1.0 / 512.0, 1.0);
    return vec3f(point.xy / point.z, point.z);
}

fn is_within(bounds: vec4f, point: vec3f) -> bool {
    return point.z > 0.0 && all(point.xy >= bounds.xy) && all(point.xy <= bounds.zw);
}

// Corner 0 to 3 of a quad drawn as a triangle strip: is it on the right, and on the top?
fn strip_corner(index: u32) -> vec2<bool> {
    return vec2((index & 1u) != 0u, (index & 2u) != 0u);
}
