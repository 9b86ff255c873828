// What every shader sees first. Colours are linear until `develop` turns them into the picture's.
// Places are relative to the world's origin.

// Keep in step with Uniforms in frame.h.
layout(std140) uniform Frame {
    mat4 world_to_clip;
    mat4 world_to_shadow;
    vec3 eye;
    float focal_length; // pixels
    vec3 view_right;
    float near;
    vec3 view_up;
    float haze_density; // for each metre
    vec3 view_forward;
    float body_size; // the first actor's, which sets the scale of all detail
    vec3 to_sun;
    float block_base; // the underside of the ground
    vec3 sun_light;
    float block_thickness; // under its lowest point
    vec3 sky_light;
    float shadow_texel; // metres, as are the next two
    vec3 bounce_light;
    float shadow_width;
    vec3 zenith_color;
    float shadow_depth;
    vec3 horizon_color;
    float clear_air; // metres from the eye before the haze begins
    vec3 glow_color; // of the sky round the sun
    float body_brightness; // low under a wireframe
    vec4 to_landscape; // these three take a place's X and Z to a map, as scale and offset
    vec4 to_cells;
    vec4 to_contact;
    vec2 viewport;
    vec2 pattern_shift; // the world's origin, within one repeat of the patterns
    float lawn;         // the Y of the level ground round whatever is built, or of a floor
    // The rest is a level's.
    float gloom;       // how dark it is below the horizon, which shows where a wall was taken away
    vec2 level_texels; // metres, in each of its maps from the sun
    mat4 world_to_level_shadow[2];
    vec3 level_shift;
    float voxel;       // metres
    vec3 volume_scale; // with the shift, from the level's own places to its volume
    float corner_shade;
    vec3 volume_shift;
    vec3 cut_center; // these are a Cutaway
    float cut_radius;
    float cut_floor, cut_top, cut_clearance;
};

uniform sampler2D grain_map;
uniform sampler2D patch_map;
uniform sampler2D skyline_map;
uniform sampler2D landscape_map;
uniform sampler2D relief_map;
uniform sampler2DShadow shadow_map;
uniform sampler2D shadow_depth_map;
uniform sampler2D contact_map;
uniform sampler3D bulk_map;
uniform sampler2D layer_map;
uniform sampler2D paint_map;
uniform sampler2D palette_map;
uniform sampler2DShadow level_shadow_map;

#ifdef VERTEX
invariant gl_Position; // passes that draw the same triangles must agree on their depth
#else
out vec4 pixel; // premultiplied
#endif

#ifdef PAINTED
VARYING vec2 uv;
flat VARYING float cutoff;
#endif

#ifndef VERTEX
// The colour of a body's or a level's texture, as it is stored. Its holes are not drawn.
vec3 paint() {
#ifdef PAINTED
    vec4 texel = texture(paint_map, uv, -0.5);
#ifdef CUT_OUT
    if (texel.a < cutoff)
        discard;
#endif
    return texel.rgb;
#else
    return vec3(1.0);
#endif
}
#endif

const float PI = 3.14159265;

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

// Gamma 2 stands in for sRGB at both ends, so a colour still comes out as it went in.
vec3 linear(vec3 color) {
    return color * color;
}

// A film's response: a slight toe, and a long shoulder that rolls highlights off to white.
vec3 develop(vec3 light) {
    light = max(light, 0.0); // multisampling extrapolates it past a triangle's edge
    vec3 exposed = light * (light * 1.3 + 0.5);
    return sqrt(exposed / (exposed + light * 0.25 + 0.62));
}

vec3 sky_color(vec3 direction) {
    float thick_air = 1.0 / (1.0 + 9.0 * max(direction.y, 0.0));
    thick_air *= thick_air;
    float sunward = 0.5 + 0.5 * dot(direction, to_sun);
    float wide = sunward * sunward * sunward;
    float halo = 0.012 / (1.012 - sunward);
    // Below the horizon lies mist, which turns blue with depth.
    vec3 mist = mix(horizon_color, 0.4 * horizon_color + 0.42 * zenith_color,
                    saturate(-3.5 * direction.y));
    return mix(zenith_color, mist, thick_air) +
           glow_color * (wide * (0.08 + 0.4 * thick_air) + 1.2 * halo);
}

// The air between the eye and a place: its developed colour, and how much of the place it hides.
vec4 haze_at(vec3 place) {
    vec3 away = place - eye;
    float reach = length(away);
    vec3 direction = away / reach;
    direction.y = 0.025;
    float air = max(reach - clear_air, 0.0) * haze_density;
    return vec4(develop(sky_color(normalize(direction))), 0.9 - 0.9 * exp(-air));
}

vec4 finish(vec3 light, vec4 haze) {
    return vec4(mix(develop(light), haze.rgb, haze.a), 1.0);
}

vec2 on_map(vec4 to_map, vec2 place) {
    return place * to_map.xy + to_map.zw;
}

// The ground's patterns repeat every so many body sizes. They are cast from a slant, since from
// straight above they would run down a sheer face in streaks.
const float PATTERN_REPEAT = 29.0, PATTERN_SLANT = 0.35;

vec2 on_patches(vec3 place) {
    return (place.xz + PATTERN_SLANT * place.y + pattern_shift) / (PATTERN_REPEAT * body_size);
}

float ramp(float from, float to, float value) {
    return saturate((value - from) * (1.0 / (to - from)));
}

vec3 grass_color(float dryness) {
    const vec3 LUSH = vec3(0.052, 0.115, 0.026), DRY = vec3(0.28, 0.235, 0.07);
    float dry = ramp(0.2, 0.9, dryness);
    return mix(LUSH, DRY, vec3(dry * (0.5 + 0.5 * dry), dry, dry));
}

vec3 shadow_place(vec3 place) {
    return (world_to_shadow * vec4(place, 1.0)).xyz * 0.5 + 0.5;
}

// The same, but whatever lies past the map's far end is at that end, and so can still be lit.
vec3 shadow_lookup(vec3 place) {
    vec3 at = shadow_place(place);
    return vec3(at.xy, min(at.z, 1.0));
}

// A corner of a square that is turned off the texels' grid, so that its looks do not line up.
const vec2 TURNED_CORNER = vec2(0.92, 0.38);

// Four filtered looks at the shadow map, on a square with a corner at `offset`.
float sunlit_around(vec3 place, vec2 offset) {
    vec3 first = vec3(offset, 0.0), second = vec3(-offset.y, offset.x, 0.0);
    return 0.25 * (textureLod(shadow_map, place + first, 0.0) +
                   textureLod(shadow_map, place - first, 0.0) +
                   textureLod(shadow_map, place + second, 0.0) +
                   textureLod(shadow_map, place - second, 0.0));
}

// The share of the sun that is left in the shade round a foot.
float sun_past_contact(float contact) {
    return 1.0 - 0.85 * smoothstep(0.15, 0.9, contact);
}

// Edges are drawn a little toward the eye, so that their own triangles do not hide them.
vec4 edge_to_clip(vec3 place) {
    return world_to_clip * vec4(mix(place, eye, 1.5 / focal_length), 1.0);
}

// How flat feet have pressed the meadow, from 0 to 1.
float trodden_at(vec2 place) {
    return ramp(0.5, 0.8, textureLod(contact_map, on_map(to_contact, place), 0.0).r);
}

// A vertex of something that grows at `root`, with its shares of the ground's sun and sky. With no
// alpha, it takes the colour of the grass.
vec4 meadow_color(vec3 root, vec3 place, vec2 shares, vec4 own_color) {
    vec4 landscape = textureLod(landscape_map, on_map(to_landscape, root.xz), 0.0);
    float dry_patch = textureLod(patch_map, on_patches(root), 0.0).r - 0.5;
    vec3 albedo = mix(grass_color(landscape.b + 0.8 * dry_patch), own_color.rgb, own_color.a);
    float sun = landscape.r * landscape.r * textureLod(shadow_map, shadow_lookup(place), 0.0);
    vec3 light = sun_light * sun * shares.x + sky_light * landscape.g * shares.y;
    return finish(albedo * light, haze_at(place));
}

// How much of the sun a level lets through to a surface: from the near map, where that reaches.
float clear_of_level(vec3 place, vec3 normal) {
    vec3 close = (world_to_level_shadow[1] * vec4(place + normal * 2.0 * level_texels.y, 1.0)).xyz;
    vec3 whole = (world_to_level_shadow[0] * vec4(place + normal * 2.0 * level_texels.x, 1.0)).xyz;
    bool is_close = max(abs(close.x), abs(close.y)) < 0.99;
    vec3 at = clamp(is_close ? close : whole, -0.998, 0.998) * vec3(0.25, 0.5, 0.5) +
              vec3(is_close ? 0.75 : 0.25, 0.5, 0.5);
    vec3 texel = vec3(1.0 / vec2(textureSize(level_shadow_map, 0)), 0.0);
    vec3 first = vec3(TURNED_CORNER, 0.0) * texel;
    vec3 second = vec3(-TURNED_CORNER.y, TURNED_CORNER.x, 0.0) * texel;
    return 0.25 * (textureLod(level_shadow_map, at + first, 0.0) +
                   textureLod(level_shadow_map, at - first, 0.0) +
                   textureLod(level_shadow_map, at + second, 0.0) +
                   textureLod(level_shadow_map, at - second, 0.0));
}

// In a level most light is second-hand. It is given sides, warm toward the sun and cool away from
// it, or every wall of a room would be the same shade.
vec3 level_ambient(vec3 normal) {
    vec3 key = normalize(vec3(to_sun.x, 0.0, to_sun.z) + vec3(0.0, 0.9, 0.0));
    float facing = 0.5 + 0.5 * dot(normal, key);
    vec3 warm = dot(sky_light, vec3(0.4, 0.4, 0.2)) * vec3(2.0, 1.7, 1.25);
    return 0.42 * sky_light + 0.35 * bounce_light + warm * facing * facing * facing;
}
