// One piece of a walker: SHADED, as DEPTH from the sun, or as the EDGES of its triangles.

#ifdef SHADED
VARYING vec3 place;
VARYING vec3 smooth_normal;
flat VARYING vec3 albedo;
flat VARYING vec3 surface; // metallic, roughness, glow
flat VARYING vec4 walker;  // highlight, the Y of its feet, its height, the top of the hills' shade
flat VARYING vec4 haze;
#endif

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in mat3x4 to_world; // a row of the matrix in each column
layout(location = 5) in vec3 piece_color;
layout(location = 6) in vec3 piece_surface;
layout(location = 7) in vec4 piece_walker;

void main() {
    vec3 world = vec4(position, 1.0) * to_world;
#if defined(DEPTH)
    gl_Position = world_to_shadow * vec4(world, 1.0);
#elif defined(EDGES)
    gl_Position = world_to_clip * vec4(mix(world, eye, 1.5 / focal_length), 1.0);
#else
    // Cofactors turn normals rightly under shear, and the determinant's sign under a mirror.
    vec3 x = to_world[0].xyz, y = to_world[1].xyz, z = to_world[2].xyz;
    mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
    smooth_normal = normalize(normal * cofactors) * sign(dot(x, cofactors[0]));
    place = world;
    albedo = linear(piece_color);
    surface = piece_surface;
    walker = piece_walker;
    haze = haze_at(vec4(0.0, 0.0, 0.0, 1.0) * to_world);
    gl_Position = world_to_clip * vec4(world, 1.0);
#endif
}

#elif defined(SHADED)

const vec3 HIGHLIGHT = vec3(0.05, 0.62, 1.0);

float sunlit(vec3 normal) {
    // Looking from a little off the surface keeps it from shading itself.
    float blur = max(0.0025 * walker.z, 0.8 * shadow_texel);
    vec3 from_sun = shadow_place(place + normal * 1.6 * blur);
    float bodies = 1.0;
    if (in_map(from_sun.xy))
        bodies = sunlit_around(from_sun, vec2(0.92, 0.38) * blur / shadow_width);
    return bodies * saturate((place.y - walker.w) / (0.2 * walker.z) + 1.0);
}

// GGX, with Kelemen's visibility term.
float gloss(vec3 normal, vec3 halfway, float roughness) {
    float alpha = max(roughness * roughness, 0.02), peak = dot(normal, halfway);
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

void main() {
    vec3 normal = normalize(smooth_normal), to_eye = normalize(eye - place);
    float metallic = surface.x, roughness = surface.y, glow = surface.z;
    vec3 color = mix(albedo, HIGHLIGHT * 0.6, 0.7 * walker.x);
    vec3 matte = color * (1.0 - metallic), shine = mix(vec3(0.04), color, metallic);

    float facing = saturate(dot(normal, to_sun));
    vec3 light = vec3(0.0);
    if (facing > 0.0)
        light = sun_light * facing * sunlit(normal) *
                (matte + shine * gloss(normal, normalize(to_sun + to_eye), roughness));

    float rim = 1.0 - saturate(dot(normal, to_eye));
    float fresnel = rim * rim * rim * rim * (1.0 - roughness);
    float open_sky = 0.7 + 0.3 * saturate((place.y - walker.y) / (0.6 * walker.z));
    vec3 ambient = matte * mix(bounce_light, 1.15 * sky_light, 0.5 + 0.5 * normal.y) +
                   mix(shine, vec3(1.0), fresnel) * surroundings(reflect(-to_eye, normal), roughness);
    light += ambient * open_sky + color * glow * 2.5 + HIGHLIGHT * walker.x * (0.15 + rim * rim);
    pixel = finish(light * (1.0 - 0.85 * wireframe), haze);
}

#else

void main() {
    pixel = vec4(0.88, 0.95, 1.0, 1.0);
}

#endif
