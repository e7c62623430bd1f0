// The vertex stage of tuned quads. Each instance is a place in a list, and all else is read from
// tables in one texture.

// The texel at which each table begins. Mirrors `TablesUniform`.
struct RecordTables {
    origins: u32,
    bases: u32,
    styles: u32,
    extras: u32,
    branches: u32,
    matrices: u32,
    clips: u32,
    shapes: u32,
    details: u32,
    uvs: u32,
    owners: u32,
    arguments: u32,
    vertices: u32,
    vertex_tints: u32,
    directory: u32,
    items: u32,
    // What the quads' flags hold of the texture in each slot. The last is the log of the width.
    slot_tags: array<vec4u, 4>,
}

@group(0) @binding(1) var<uniform> record_tables: RecordTables;

const LIST_PAGE_LEN = 256u;
// These mirror `BranchLink` and `ExtrasRecord`.
const LINK_OPACITY_ONLY = 0x80000000u;
const LINK_TRANSFORM_ONLY = 0x40000000u;
const LINK_BRANCH = 0x3fffffffu;
const EXTRAS_SHIFTED = 1u;
const EXTRAS_UNLIT = 2u;

fn record_texel(table: u32, index: u32) -> vec4u {
    let shift = record_tables.slot_tags[3].w;
    let at = table + index;
    return textureLoad(record_texture, vec2u(at & ((1u << shift) - 1u), at >> shift), 0);
}

fn record_floats(table: u32, index: u32) -> vec4f {
    return bitcast<vec4f>(record_texel(table, index));
}

fn record_pair(table: u32, index: u32) -> vec2u {
    let texel = record_texel(table, index >> 1u);
    return select(texel.xy, texel.zw, (index & 1u) != 0u);
}

fn record_word(table: u32, index: u32) -> u32 {
    let pair = record_pair(table, index >> 1u);
    return select(pair.x, pair.y, (index & 1u) != 0u);
}

fn record_frame(quad: u32) -> vec4f {
    let frame = record_pair(record_tables.arguments, quad);
    return vec4f(vec4u(frame.x & 0xffffu, frame.x >> 16u, frame.y & 0xffffu, frame.y >> 16u));
}

fn slot_with_tag(tag: u32) -> u32 {
    var slots = vec4u(0u);
    for (var four = 0u; four < 4u; four++) {
        let found = record_tables.slot_tags[four] == vec4u(tag);
        // The sixteenth is no tag, though it may equal one.
        slots += select(vec4u(0u), (vec4u(0u, 1u, 2u, 3u) + 4u * four) % 15u, found);
    }
    return slots.x + slots.y + slots.z + slots.w;
}

// Rounded as `Color::tint` and `Tint::times` do, so that classic draws the same levels.
fn tints_multiplied(a: vec4f, b: vec4f) -> vec4f {
    return round(a * b * 255.0) / 255.0;
}

// An owner's transform within its plane, and its tint.
struct OwnerPlacement {
    basis: mat2x2f,
    origin: vec2f,
    tint: vec4f,
}

fn place_owner(owner: u32, style: vec4u) -> OwnerPlacement {
    let own = record_floats(record_tables.bases, owner);
    var basis = mat2x2f(own.xy, own.zw);
    var origin = bitcast<vec2f>(record_pair(record_tables.origins, owner));
    var opacity = bitcast<f32>(style.y);
    //? branches {
    var link = style.z;
    var is_placed = false;
    var is_faded = false;
    while (link & LINK_BRANCH) != 0u {
        is_faded = is_faded || (link & LINK_TRANSFORM_ONLY) != 0u;
        is_placed = is_placed || (link & LINK_OPACITY_ONLY) != 0u;
        let index = 2u * (link & LINK_BRANCH);
        let axes = record_floats(record_tables.branches, index);
        let rest = record_texel(record_tables.branches, index + 1u);
        if !is_placed {
            let outer = mat2x2f(axes.xy, axes.zw);
            basis = outer * basis;
            origin = outer * origin + bitcast<vec2f>(rest.xy);
        }
        opacity *= select(bitcast<f32>(rest.z), 1.0, is_faded);
        link = rest.w;
    }
    //? }
    let alpha = floor(f32(style.x >> 24u) * opacity + 0.5) / 255.0;
    let tint = tints_multiplied(vec4f(unpack4x8unorm(style.x).rgb, 1.0), vec4f(alpha));
    return OwnerPlacement(basis, origin, tint);
}

// Takes a plane's points to the world's, as measured from the draw's origin.
fn plane_matrix(plane: u32) -> mat4x4f {
    let x = record_floats(record_tables.matrices, 3u * plane) - vec4f(vec3f(), draw.origin.x);
    let y = record_floats(record_tables.matrices, 3u * plane + 1u) - vec4f(vec3f(), draw.origin.y);
    let z = record_floats(record_tables.matrices, 3u * plane + 2u);
    return transpose(mat4x4f(x, y, z, vec4f(0.0, 0.0, 0.0, 1.0)));
}

// Depth as a function of the pixel, as `DrawUniform::flat` finds it for a whole draw.
fn depth_over_plane(clip_from_plane: mat4x4f) -> vec3f {
    let x = clip_from_plane[0];
    let y = clip_from_plane[1];
    let origin = clip_from_plane[3];
    let across = cross(y.xyw, origin.xyw);
    let sum = across * x.z + cross(origin.xyw, x.xyw) * y.z + cross(x.xyw, y.xyw) * origin.z;
    let in_clip = sum / dot(x.xyw, across);
    let slope = in_clip.xy * vec2f(2.0, -2.0) / draw.viewport.zw;
    return vec3f(slope, in_clip.z - dot(slope, draw.viewport.xy + draw.viewport.zw / 2.0));
}

@vertex
fn paint_vertex(
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) instance: u32,
) -> Varyings {
    let page = record_word(record_tables.directory, instance / LIST_PAGE_LEN);
    let quad = record_word(record_tables.items, page * LIST_PAGE_LEN + instance % LIST_PAGE_LEN);
    let shape = record_texel(record_tables.shapes, quad);
    let detail = record_texel(record_tables.details, quad);
    let uvs = record_floats(record_tables.uvs, quad);
    let owner = record_word(record_tables.owners, quad);
    let style = record_texel(record_tables.styles, owner);
    let placed = place_owner(owner, style);
    let flags = detail.w;

    let corner = strip_corner(index);
    let lengths = bitcast<vec4f>(shape);
    let own_basis = mat2x2f(lengths.xy, lengths.zw);
    // Selected, not interpolated: neighbours that share a corner get the very same numbers.
    var local = select(lengths.xy, lengths.zw, corner);
    var uv = select(uvs.xy, uvs.zw, corner);
    var tint = detail.z;
    if (flags & QUAD_TURNED) != 0u { uv = uv.yx; }
    if (flags & QUAD_TRANSFORMED) != 0u {
        local = own_basis * vec2f(corner) + bitcast<vec2f>(detail.xy);
    }

    var out: Varyings;
    var origin = placed.origin;
    var clip_from_plane = draw.clip_from_local;
    var view_origin = draw.origin;
    var fade = 1.0;
    //? recolor {
    out.red_row = vec4f(1.0, 0.0, 0.0, 0.0);
    out.green_row = vec4f(0.0, 1.0, 0.0, 0.0);
    out.blue_row = vec4f(0.0, 0.0, 1.0, 0.0);
    let recolor = record_texel(record_tables.extras, 3u * style.w + 2u).zw;
    if style.w != 0u && recolor.x != 0u {
        out.red_row = record_floats(record_tables.matrices, 3u * recolor.x);
        out.green_row = record_floats(record_tables.matrices, 3u * recolor.x + 1u);
        out.blue_row = record_floats(record_tables.matrices, 3u * recolor.x + 2u);
        fade = bitcast<f32>(recolor.y);
    }
    //? }
    //? forms {
    out.is_unlit = flags & QUAD_ADDITIVE; //? lights
    out.clip = vec4f(-3e38, -3e38, 3e38, 3e38);
    out.depth_plane = draw.depth_plane; //? planar_depth
    if style.w != 0u {
        let extras = record_texel(record_tables.extras, 3u * style.w);
        out.flash = unpack4x8unorm(extras.x);
        out.values = record_floats(record_tables.extras, 3u * style.w + 1u); //? material
        if extras.y != 0u {
            clip_from_plane = draw.clip_from_local * plane_matrix(extras.y);
            view_origin = vec2f();
            out.depth_plane = depth_over_plane(clip_from_plane); //? planar_depth
        }
        if extras.z != 0u { out.clip = record_floats(record_tables.clips, extras.z) - draw.origin.xyxy; }
        out.is_unlit |= extras.w & EXTRAS_UNLIT; //? lights
        if (extras.w & EXTRAS_SHIFTED) != 0u {
            origin += placed.basis * record_floats(record_tables.extras, 3u * style.w + 2u).xy;
        }
    }
    if (flags & QUAD_TRIANGLES) != 0u {
        let pair = select(shape.xy, shape.zw, corner.y);
        let which = select(pair.x, pair.y, corner.x);
        let vertex = record_floats(record_tables.vertices, which);
        local = vertex.xy;
        uv = vertex.zw;
        tint = record_word(record_tables.vertex_tints, which);
    }
    if (flags & QUAD_DISTANCE_FIELD) != 0u {
        out.lengths.x = bitcast<f32>(record_pair(record_tables.arguments, quad).x);
    }
    if (flags & QUAD_CLAMPED) != 0u { out.lengths = record_frame(quad); }
    if (flags & QUAD_INKS) != 0u {
        out.lengths = unpack4x8unorm(tint);
        out.box_tints = record_pair(record_tables.arguments, quad);
        tint = 0xffffffffu;
    }
    //? }
    origin -= view_origin;
    var point = placed.basis[0] * local.x + placed.basis[1] * local.y + origin;
    //? forms {
    if (flags & QUAD_ROUNDED_BOX) != 0u {
        let axes = placed.basis * own_basis;
        let center = placed.basis * bitcast<vec2f>(detail.xy) + origin;
        uv = box_corner(clip_from_plane, axes, center, uvs.xy * (vec2f(corner) * 2.0 - 1.0));
        point = axes * uv + center;
        out.lengths = uvs;
        out.box_tints = vec2u(tint, record_pair(record_tables.arguments, quad).x);
        tint = 0xffffffffu;
    }
    //? }

    out.position = clip_from_plane * vec4f(point, 0.0, 1.0);
    out.uv = uv;
    out.color = tints_multiplied(unpack4x8unorm(tint), placed.tint) * fade;
    // With premultiplied colour, additive blending is alpha blending that covers nothing.
    if (flags & QUAD_ADDITIVE) != 0u { out.color.a = 0.0; } //? !forms
    out.flags = flags & QUAD_FLAGS; //? flags
    out.flags |= slot_with_tag(flags >> QUAD_SLOT_SHIFT) << QUAD_SLOT_SHIFT; //? slots
    out.frame = record_frame(quad); //? material
    return out;
}
