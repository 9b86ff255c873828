// One piece of a walker: LIT_BY_PIXEL, or LIT_BY_VERTEX in a draft or a crowd; or as the EDGES of
// its triangles, as DEPTH alone, or as depth FROM_SUN. It may have the options in gl.h.

#if defined(LIT_BY_PIXEL)
VARYING vec3 place, smooth_normal, in_bulk;
#ifdef SKINNED
VARYING vec4 tint;
#else
flat VARYING vec4 tint;
#endif
flat VARYING vec3 albedo, substance, owner;
flat VARYING vec4 haze;
#elif defined(LIT_BY_VERTEX)
VARYING vec3 from_sun, in_sun, in_shade;
#ifdef PAINTED
VARYING vec4 haze;
VARYING float tinted;
#endif
#endif
#ifdef TWO_SIDED
flat VARYING float handedness; // negative under a mirror
#endif
#ifdef PAINTED
VARYING vec3 dye;
#else
const vec3 dye = vec3(1.0);
#endif

struct Surface {
    vec3 place, normal, albedo, tint;
    float metallic, roughness, glow;
    float feet, height; // of its walker
    float shade_line;   // the Y below which the hills hide the sun
};

// `over` is a Tint, as in space.h.
Surface surface_of(vec3 point, vec3 normal, vec3 color, vec4 over, vec3 material, vec3 walker) {
    return Surface(point, normal, color * (1.0 - 0.7 * over.a) + 0.42 * over.rgb, over.rgb,
                   material.x, material.y, material.z, walker.x, walker.y, walker.z);
}

float shadow_blur(Surface surface) {
    return max(0.0025 * surface.height, 0.8 * shadow_texel);
}

// Looking from a little off the surface keeps it from shading itself.
vec3 shadow_lookout(Surface surface) {
    return shadow_lookup(surface.place + surface.normal * 1.6 * shadow_blur(surface));
}

// GGX, with Kelemen's visibility term.
float gloss(vec3 normal, vec3 halfway, float roughness) {
    float alpha = max(roughness * roughness, 0.05), peak = dot(normal, halfway);
    float spread = alpha / (peak * peak * (alpha * alpha - 1.0) + 1.0);
    float glancing = max(dot(to_sun, halfway), 0.3);
    return spread * spread / (4.0 * glancing * glancing);
}

// What a surface mirrors: ground below and sky above, with a horizon that blurs with roughness.
vec3 surroundings(vec3 direction, float roughness) {
    vec3 sky = sky_light * (1.0 + 1.2 * (1.0 - roughness) * (1.0 - abs(direction.y))) +
               0.3 * glow_color * saturate(dot(direction, to_sun));
    return mix(bounce_light, sky, saturate(0.5 + direction.y / (0.1 + 1.6 * roughness)));
}

// What it sends to the eye: of the sun's light, were no body in the way, and of all the rest.
void light_up(Surface surface, float open_sky, out vec3 direct, out vec3 indirect) {
    vec3 normal = surface.normal, to_eye = normalize(eye - surface.place);
    vec3 matte = surface.albedo * (1.0 - surface.metallic);
    vec3 shine = mix(vec3(0.04), surface.albedo, surface.metallic);
    float over_hills = ramp(-0.2, 0.0, (surface.place.y - surface.shade_line) / surface.height);
#ifdef IN_LEVEL
    over_hills *= clear_of_level(surface.place, normal);
#endif
    direct = sun_light * saturate(dot(normal, to_sun)) * over_hills *
             (matte + shine * gloss(normal, normalize(to_sun + to_eye), surface.roughness));

    float rim = 1.0 - saturate(dot(normal, to_eye));
    float fresnel = rim * rim * rim * rim * (1.0 - surface.roughness);
    open_sky *= 0.7 + 0.3 * ramp(0.0, 0.6, (surface.place.y - surface.feet) / surface.height);
    vec3 mirrored = surroundings(reflect(-to_eye, normal), surface.roughness);
#ifdef IN_LEVEL
    vec3 ambient = 1.2 * level_ambient(normal);
#else
    vec3 ambient = mix(bounce_light, 1.15 * sky_light, 0.5 + 0.5 * normal.y);
#endif
    indirect = matte * ambient + mix(shine, vec3(1.0), fresnel) * mirrored;
    indirect = (indirect * open_sky + surface.albedo * surface.glow * 2.5) * body_brightness +
               surface.tint * (0.15 + rim * rim);
    direct *= body_brightness;
}

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in mat3x4 to_world; // a row of the matrix in each column
layout(location = 5) in vec4 piece_color;    // and its cutoff
layout(location = 6) in vec4 piece_material; // metallic, roughness, glow; and its skin's entry
layout(location = 7) in vec4 piece_walker;   // feet, height, shade line; and that entry at rest
layout(location = 8) in mat3x4 to_bulk;
layout(location = 11) in vec2 vertex_uv;
layout(location = 12) in vec3 vertex_color;
layout(location = 13) in vec4 entries;
layout(location = 14) in vec4 weights;
layout(location = 15) in vec4 piece_tint;

const float BULK_LOOKOUT = 2.25; // voxels off the surface

#ifdef SKINNED

const int ROW_ENTRIES = 512; // as in palette.c

// The weighted sum of one of the four texels of each entry.
vec4 blended(float first, int texel) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        int entry = int(first + entries[i]);
        ivec2 at = ivec2((entry & (ROW_ENTRIES - 1)) * 4 + texel, entry / ROW_ENTRIES);
        sum += weights[i] * texelFetch(palette_map, at, 0);
    }
    return sum;
}

// The skin, and then a matrix.
mat3x4 skinned(float first, mat3x4 then) {
    return mat4(blended(first, 0), blended(first, 1), blended(first, 2), vec4(0, 0, 0, 1)) * then;
}

#else

mat3x4 skinned(float first, mat3x4 then) {
    return then;
}

#endif

// Cofactors turn normals rightly under shear, and the determinant's sign under a mirror.
vec3 normal_through(mat3x4 rows) {
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
    return normalize(normal * cofactors) * sign(dot(x, cofactors[0]));
}

void main() {
    mat3x4 posed = skinned(piece_material.w, to_world);
    vec3 world = vec4(position, 1.0) * posed;
#ifdef TWO_SIDED
    handedness = dot(posed[0].xyz, cross(posed[1].xyz, posed[2].xyz));
#endif
#ifdef PAINTED
    uv = vertex_uv;
    dye = vertex_color;
    cutoff = piece_color.a;
#endif
#if defined(FROM_SUN)
    gl_Position = world_to_shadow * vec4(world, 1.0);
#elif defined(DEPTH)
    gl_Position = world_to_clip * vec4(world, 1.0);
#elif defined(EDGES)
    gl_Position = edge_to_clip(world);
#else
    vec3 turned = normal_through(posed);
    vec4 air = haze_at(world);
#ifdef SKINNED
    vec4 over = blended(piece_material.w, 3);
#else
    vec4 over = piece_tint;
#endif
    gl_Position = world_to_clip * vec4(world, 1.0);
#endif

#if defined(LIT_BY_PIXEL)
    mat3x4 at_rest = skinned(piece_walker.w, to_bulk);
    vec3 voxels = vec3(textureSize(bulk_map, 0));
    place = world;
    smooth_normal = turned;
    in_bulk = vec4(position, 1.0) * at_rest +
              BULK_LOOKOUT * normalize(normal_through(at_rest) / voxels) / voxels;
    albedo = linear(piece_color.rgb);
    tint = over;
    substance = piece_material.xyz;
    owner = piece_walker.xyz;
    haze = air;
#elif defined(LIT_BY_VERTEX)
    Surface surface = surface_of(world, turned, linear(piece_color.rgb), over, piece_material.xyz,
                                 piece_walker.xyz);
    vec3 direct, indirect;
    light_up(surface, 0.85, direct, indirect);
    from_sun = shadow_lookout(surface);
#ifdef PAINTED // the paint comes later, so the light stays linear
    in_sun = direct + indirect;
    in_shade = indirect;
    haze = air;
    tinted = saturate(over.a);
#else
    in_sun = finish(direct + indirect, air).rgb;
    in_shade = finish(indirect, air).rgb;
#endif
#endif
}

#else

bool is_back() {
#ifdef TWO_SIDED
    return gl_FrontFacing == (handedness < 0.0);
#else
    return false;
#endif
}

void main() {
    vec3 painted = linear(paint() * dye);
#if defined(LIT_BY_PIXEL)
    vec3 normal = normalize(is_back() ? -smooth_normal : smooth_normal);
    Surface surface = surface_of(place, normal, albedo * painted, tint, substance, owner);
    vec3 direct, indirect;
    float clear = 1.0 - 0.5 * sqrt(textureLod(bulk_map, in_bulk, 0.0).r);
    light_up(surface, 1.15 * clear * clear, direct, indirect);
    direct *= 0.6 + 0.42 * clear;
    vec2 spread = TURNED_CORNER * shadow_blur(surface) / shadow_width;
    pixel = finish(direct * sunlit_around(shadow_lookout(surface), spread) + indirect, haze);
#elif defined(LIT_BY_VERTEX)
    vec3 light = mix(in_shade, in_sun, is_back() ? 0.0 : textureLod(shadow_map, from_sun, 0.0));
#ifdef PAINTED
    pixel = finish(light * mix(painted, vec3(1.0), tinted), haze);
#else
    pixel = vec4(light, 1.0);
#endif
#else
    pixel = vec4(0.88, 0.95, 1.0, 1.0) * 0.3; // most edges are drawn twice
#endif
}

#endif
