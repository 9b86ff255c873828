// A level's triangles: LIT, with SOFT_SHADOWS or not; or as their EDGES, as DEPTH alone, or as
// depth FROM_SUN. It may have the options in gl.h.

VARYING vec3 place;
#ifdef LIT
VARYING vec3 smooth_normal;
VARYING vec4 dye; // and glow
#endif

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec2 per_draw; // the cutoff, and which of the sun's maps it is for

void main() {
    place = position + level_shift;
#ifdef PAINTED
    uv = vertex_uv;
    cutoff = per_draw.x;
#endif
#ifdef LIT
    smooth_normal = normal;
    dye = vertex_color;
#endif
#if defined(FROM_SUN)
    gl_Position = world_to_level_shadow[int(per_draw.y)] * vec4(place, 1.0);
#elif defined(EDGES)
    gl_Position = edge_to_clip(place);
#else
    gl_Position = world_to_clip * vec4(place, 1.0);
#endif
}

#else

// Keep in step with cutaway.c. Gives how near the hole's rim this is, from 0 to 1.
float cut_away() {
#ifdef CUT_AWAY
    vec3 sight = cut_center - eye, offset = place - eye;
    float share = dot(offset, sight) / dot(sight, sight);
    float ahead = dot(cut_center.xz - place.xz, sight.xz) / max(length(sight.xz), 1e-6);
    bool in_front = place.y > cut_floor &&
                    (place.y > cut_top ? share < 1.0 : ahead > cut_clearance);
    float outside = length(offset - sight * share) - cut_radius * share;
    if (in_front && outside < 0.0)
        discard;
    return in_front ? 1.0 - ramp(0.0, 0.04 * body_size * share, outside) : 0.0;
#else
    return 0.0;
#endif
}

#ifdef LIT

// Looks a little off the surface for any other that is near.
float openness(vec3 normal) {
    vec3 lookout = (place - level_shift + 2.6 * voxel * normal) * volume_scale + volume_shift;
    return 1.0 - 0.65 * corner_shade * ramp(0.05, 0.6, textureLod(bulk_map, lookout, 0.0).r);
}

float clear_of_bodies(vec3 normal) {
    vec3 from_sun = shadow_lookup(place + normal * shadow_texel);
#ifdef SOFT_SHADOWS
    return sunlit_around(from_sun, TURNED_CORNER * 0.004 * body_size / shadow_width);
#else
    return textureLod(shadow_map, from_sun, 0.0);
#endif
}

// Only the floor that the first actor is on takes the shade of feet.
float contact_on(vec3 normal) {
    float near_floor = 1.0 - ramp(0.4, 0.7, abs(place.y - lawn) / body_size);
    return near_floor * saturate(normal.y) *
           textureLod(contact_map, on_map(to_contact, place.xz), 0.0).r;
}

// A face of one flat colour shows neither its size nor whether feet slide on it, so it gets a faint
// mottle, and a floor gets the joints of paving. Pale colours are held back from glaring.
vec3 dressed(vec3 albedo, vec3 face) {
#ifndef PAINTED
    vec3 at = (place - level_shift) / body_size, size = abs(face);
    vec2 on_face = size.y > 0.6 ? at.xz : size.x > size.z ? at.zy : at.xy;
    vec3 grain = texture(grain_map, 0.55 * on_face).rgb;
    vec2 slabs = 1.75 * at.xz, widths = fwidth(slabs) + 0.012;
    vec2 joints = clamp(1.0 - abs(fract(slabs) - 0.5) / widths, 0.0, 1.0) * 0.012 / widths;
    float paved = ramp(0.8, 0.9, face.y);
    albedo *= (0.8 + 0.25 * grain.g + 0.15 * grain.b);
    albedo *= 1.0 - 0.6 * paved * max(joints.x, joints.y);
#endif
    return albedo / (1.0 + 1.1 * albedo);
}

void main() {
    // Normals that were smoothed round a sharp edge would bend the light over a whole wall.
    vec3 face = normalize(cross(dFdx(place), dFdy(place)));
    vec3 normal = smooth_normal * sign(dot(smooth_normal, face));
    normal = normalize(mix(face, normal, ramp(0.8, 0.9, dot(normal, face))));
    vec3 albedo = dressed(linear(paint() * dye.rgb), face);
    albedo *= (1.0 - 0.7 * cut_away()) * body_brightness;

    float contact = contact_on(normal);
    float sun = saturate(dot(normal, to_sun)) * clear_of_level(place, face) * clear_of_bodies(face);
    sun *= sun_past_contact(contact);
    // The eye adapts to a room, so the light that fills one counts for less in the sun.
    float fill = openness(face) * (1.0 - contact) * (1.0 - 0.7 * sun * saturate(sun_light.g));
    vec3 light = 0.95 * sun_light * sun + level_ambient(normal) * fill;
    pixel = finish(albedo * (light + 2.5 * dye.a), haze_at(place));
}

#else

void main() {
    paint();
    cut_away();
    pixel = vec4(0.85, 0.95, 0.9, 1.0) * 0.25;
}

#endif

#endif
