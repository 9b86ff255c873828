// The ground's surface. It covers most of the picture, so all that can be is baked into maps.
// Ground that is BUILT is lit face by face instead, as paving on a lawn.

VARYING vec2 place; // X and Z
VARYING vec2 pattern;
VARYING vec4 haze;
VARYING vec3 from_sun;
#ifdef BUILT
VARYING float height; // over the lawn
#endif

#ifdef VERTEX

layout(location = 0) in vec3 position;

void main() {
    place = position.xz;
    pattern = on_patches(position);
    from_sun = shadow_place(position);
#ifdef BUILT
    height = position.y - lawn;
#endif
    haze = haze_at(position);
    gl_Position = world_to_clip * vec4(position, 1.0);
}

#elif defined(DEPTH)

void main() {
    pixel = vec4(0.0);
}

#elif defined(EDGES)

// The grid's own triangles, fading out where they get too small to tell apart.
void main() {
    vec2 cell = on_map(to_cells, place);
    vec3 lines = vec3(cell, cell.x - cell.y), widths = fwidth(lines);
    vec3 pixels = abs(fract(lines + 0.5) - 0.5) / widths;
    vec3 inks = clamp(1.1 - pixels, 0.0, 1.0) * clamp(1.3 - 4.0 * widths, 0.0, 1.0);
    float ink = max(inks.x, max(inks.y, inks.z));
    pixel = mix(vec4(0.0, 0.0, 0.0, 0.45), vec4(0.85, 0.95, 0.9, 1.0), 0.5 * ink) * (1.0 - haze.a);
}

#else

const vec3 EARTH = vec3(0.215, 0.15, 0.075);
const vec3 ROCK = vec3(0.17, 0.155, 0.125);

const float GRAIN_REPEATS = 17.0; // in one repeat of the patches
const float SUN_SPREAD = 0.016;   // a shadow's blur for each metre of its length
const float WIDEST_BLUR = 0.022;  // body sizes

vec3 turf_color(float dryness, vec3 patches, vec4 grain) {
    return grass_color(dryness + 0.8 * patches.r + 0.3 * (grain.a - 0.5)) * (0.4 + 1.2 * grain.r);
}

vec3 albedo_of(float dryness, float steepness) {
    vec4 grain = texture(grain_map, pattern * GRAIN_REPEATS, -1.0);
    vec3 patches = texture(patch_map, pattern, -1.0).rgb - 0.5;
    float fray = grain.a - 0.5;

    float bare = ramp(0.47, 0.66, 0.7 * steepness + 0.3 * dryness + 0.9 * patches.g + 0.5 * fray);
    float crags = 0.25 * (patches.b + patches.g) + 0.3 * fray + 0.1 * grain.b;
    float rocky = ramp(0.51, 0.57, steepness + crags);
    vec3 color = turf_color(dryness, patches, grain);
    color = mix(color, EARTH * (0.25 + 1.5 * grain.g), bare);
    return mix(color, ROCK * (0.2 + 1.2 * grain.b + 0.7 * grain.g + 0.7 * patches.b), rocky);
}

// Sharp at a walker's feet and softer toward its head: the blur grows with the distance to
// whatever casts the shadow, which a first ring of looks at the map estimates.
float softly_sunlit(vec3 clamped) {
    float texel = shadow_texel / shadow_width;
    float widest = max(WIDEST_BLUR * body_size / shadow_width, texel);
    float turn = 2.0 * PI * fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584))));
    vec2 spoke = vec2(cos(turn), sin(turn));
    const mat2 GOLDEN_TURN = mat2(-0.7374, 0.6755, -0.6755, -0.7374);
    float casters = 0.0, gaps = 0.0;
    for (int i = 0; i < 6; i++) {
        vec2 offset = spoke * widest * sqrt(float(i) / 5.0);
        float depth = textureLod(shadow_depth_map, from_sun.xy + offset, 0.0).r;
        float casts = depth < clamped.z ? 1.0 : 0.0;
        casters += casts;
        gaps += casts * (from_sun.z - depth);
        spoke = GOLDEN_TURN * spoke;
    }
    float gap = gaps / max(casters, 1.0) * shadow_depth / shadow_width;
    float blur = clamp(SUN_SPREAD * gap, texel, widest);
    return 0.5 * (sunlit_around(clamped, spoke * blur * 0.9) +
                  sunlit_around(clamped, GOLDEN_TURN * spoke * blur * 0.45));
}

#ifdef BUILT

const vec3 PAVING = vec3(0.29, 0.27, 0.235);
const float BOUNCE = 0.12;      // the share of sunlight that the ground throws on a wall
const float PAVED_FROM = 0.001; // body sizes off the lawn
const float LAWN_DRYNESS = 0.42;

void look_at_ground(out vec3 albedo, out float sun, out float sky, out float underfoot) {
    vec3 point = vec3(place.x, height, place.y);
    vec3 normal = normalize(cross(dFdx(point), dFdy(point)));
    // Looking from a little off a riser keeps it from shading itself.
    vec2 lookout = on_map(to_landscape, place + normal.xz * 0.03 * body_size);
    vec3 relief = textureLod(relief_map, lookout, 0.0).rgb;
    float blur = 0.004 * body_size + 0.02 * relief.g + 0.002 * abs(height);
    sun = saturate(dot(normal, to_sun)) * ramp(-2.0 * blur, 0.0, height - relief.r) +
          BOUNCE * saturate(to_sun.y) * (1.0 - normal.y);
    float exposure = (height - relief.b) / body_size; // below 0 in a corner, and above on an edge
    sky = (0.72 + 0.23 * normal.y) * clamp(1.0 + 7.0 * exposure, 0.5, 1.1);

    // A sheer face takes its pattern from the side.
    vec2 upright = vec2(place.x + place.y, height) / (PATTERN_REPEAT * body_size);
    vec2 on_face = normal.y > 0.5 ? pattern : upright;
    vec4 grain = texture(grain_map, on_face * GRAIN_REPEATS, -1.0);
    vec3 patches = texture(patch_map, on_face, -1.0).rgb - 0.5;
    vec3 grass = turf_color(LAWN_DRYNESS, patches, grain);
    vec3 paving = PAVING * (0.62 + 0.45 * grain.g + 0.3 * grain.b + 0.4 * patches.b) *
                  clamp(1.0 + 4.0 * exposure, 0.75, 1.2);
    bool is_lawn = abs(height) < PAVED_FROM * body_size && normal.y > 0.99;
    albedo = is_lawn ? grass : paving;
    underfoot = normal.y * normal.y; // or a foot's shade would run down the riser below it
}

#else

void look_at_ground(out vec3 albedo, out float sun, out float sky, out float underfoot) {
    vec4 landscape = texture(landscape_map, on_map(to_landscape, place));
    albedo = albedo_of(landscape.b, landscape.a);
    sun = landscape.r * landscape.r;
    sky = landscape.g;
    underfoot = 1.0;
}

#endif

void main() {
    vec3 albedo;
    float sun, sky, underfoot;
    look_at_ground(albedo, sun, sky, underfoot);

#ifndef NO_SHADOWS
    vec3 clamped = vec3(from_sun.xy, min(from_sun.z, 1.0));
#ifdef SOFT_SHADOWS
    sun *= softly_sunlit(clamped);
#else
    sun *= textureLod(shadow_map, clamped, 0.0);
#endif
    float contact = underfoot * textureLod(contact_map, on_map(to_contact, place), 0.0).r;
    sky *= 1.0 - contact;
    sun *= sun_past_contact(contact);
#endif
    pixel = finish(albedo * (sun_light * sun + sky_light * sky), haze);
}

#endif
