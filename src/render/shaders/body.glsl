// One piece of a walker: LIT_BY_PIXEL, or LIT_BY_VERTEX in a draft or a crowd; or as the EDGES of
// its triangles, as DEPTH alone, or as depth FROM_SUN.

#if defined(LIT_BY_PIXEL)
VARYING vec3 place, smooth_normal, in_bulk;
flat VARYING vec3 albedo, substance;
flat VARYING vec4 owner, haze;
#elif defined(LIT_BY_VERTEX)
VARYING vec3 from_sun, in_sun, in_shade;
#endif

const vec3 HIGHLIGHT = vec3(1.0, 0.08, 0.55); // a colour that no built-in body has

struct Surface {
    vec3 place, normal, albedo;
    float metallic, roughness, glow, highlight;
    float feet, height; // of its walker
    float shade_line;   // the Y below which the hills hide the sun
};

Surface surface_of(vec3 point, vec3 normal, vec3 color, vec3 material, vec4 walker) {
    return Surface(point, normal, mix(color, 0.6 * HIGHLIGHT, 0.7 * walker.x), material.x,
                   material.y, material.z, walker.x, walker.y, walker.z, walker.w);
}

float shadow_blur(Surface surface) {
    return max(0.0025 * surface.height, 0.8 * shadow_texel);
}

// Looking from a little off the surface keeps it from shading itself.
vec3 shadow_lookout(Surface surface) {
    vec3 lookout = shadow_place(surface.place + surface.normal * 1.6 * shadow_blur(surface));
    return vec3(lookout.xy, min(lookout.z, 1.0));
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
    direct = sun_light * saturate(dot(normal, to_sun)) * over_hills *
             (matte + shine * gloss(normal, normalize(to_sun + to_eye), surface.roughness));

    float rim = 1.0 - saturate(dot(normal, to_eye));
    float fresnel = rim * rim * rim * rim * (1.0 - surface.roughness);
    open_sky *= 0.7 + 0.3 * ramp(0.0, 0.6, (surface.place.y - surface.feet) / surface.height);
    vec3 mirrored = surroundings(reflect(-to_eye, normal), surface.roughness);
    indirect = matte * mix(bounce_light, 1.15 * sky_light, 0.5 + 0.5 * normal.y) +
               mix(shine, vec3(1.0), fresnel) * mirrored;
    indirect = (indirect * open_sky + surface.albedo * surface.glow * 2.5) * body_brightness +
               HIGHLIGHT * surface.highlight * (0.15 + rim * rim);
    direct *= body_brightness;
}

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in mat3x4 to_world; // a row of the matrix in each column
layout(location = 5) in vec3 piece_color;
layout(location = 6) in vec3 piece_material; // metallic, roughness, glow
layout(location = 7) in vec4 piece_walker;   // highlight, feet, height, shade line
layout(location = 8) in mat3x4 to_bulk;

const float BULK_LOOKOUT = 0.035; // how far off the surface to look, across the map

// Cofactors turn normals rightly under shear, and the determinant's sign under a mirror.
vec3 normal_through(mat3x4 rows) {
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
    return normalize(normal * cofactors) * sign(dot(x, cofactors[0]));
}

void main() {
    vec3 world = vec4(position, 1.0) * to_world;
#if defined(FROM_SUN)
    gl_Position = world_to_shadow * vec4(world, 1.0);
#elif defined(DEPTH)
    gl_Position = world_to_clip * vec4(world, 1.0);
#elif defined(EDGES)
    gl_Position = world_to_clip * vec4(mix(world, eye, 1.5 / focal_length), 1.0);
#else
    vec3 turned = normal_through(to_world);
    vec4 air = haze_at(vec4(0.0, 0.0, 0.0, 1.0) * to_world);
    gl_Position = world_to_clip * vec4(world, 1.0);
#endif

#if defined(LIT_BY_PIXEL)
    place = world;
    smooth_normal = turned;
    in_bulk = vec4(position, 1.0) * to_bulk + BULK_LOOKOUT * normal_through(to_bulk);
    albedo = linear(piece_color);
    substance = piece_material;
    owner = piece_walker;
    haze = air;
#elif defined(LIT_BY_VERTEX)
    Surface surface = surface_of(world, turned, linear(piece_color), piece_material, piece_walker);
    vec3 direct, indirect;
    light_up(surface, 0.85, direct, indirect);
    from_sun = shadow_lookout(surface);
    in_sun = finish(direct + indirect, air).rgb;
    in_shade = finish(indirect, air).rgb;
#endif
}

#else

void main() {
#if defined(LIT_BY_PIXEL)
    Surface surface = surface_of(place, normalize(smooth_normal), albedo, substance, owner);
    vec3 direct, indirect;
    float clear = 1.0 - 0.5 * sqrt(textureLod(bulk_map, in_bulk, 0.0).r);
    light_up(surface, 1.15 * clear * clear, direct, indirect);
    direct *= 0.6 + 0.42 * clear;
    vec2 spread = vec2(0.92, 0.38) * shadow_blur(surface) / shadow_width;
    pixel = finish(direct * sunlit_around(shadow_lookout(surface), spread) + indirect, haze);
#elif defined(LIT_BY_VERTEX)
    pixel = vec4(mix(in_shade, in_sun, textureLod(shadow_map, from_sun, 0.0)), 1.0);
#else
    pixel = vec4(0.88, 0.95, 1.0, 1.0) * 0.3; // most edges are drawn twice
#endif
}

#endif
