// Blades, petals and stones. They are a few pixels each, so they are lit at their vertices.

VARYING vec4 color;

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 traits; // shares of sun and of sky, opacity, and lift above its root
layout(location = 2) in vec4 own_color;

void main() {
    vec4 landscape = textureLod(landscape_map, on_map(to_landscape, position.xz), 0.0);
    float dry_patch = textureLod(patch_map, on_patches(position), 0.0).r - 0.5;
    vec3 albedo = mix(grass_color(landscape.b + 0.8 * dry_patch), own_color.rgb, own_color.a);

    vec3 from_sun = shadow_place(position);
    float sun = landscape.r * landscape.r *
                textureLod(shadow_map, vec3(from_sun.xy, min(from_sun.z, 1.0)), 0.0);
    vec3 light = sun_light * sun * traits.x + sky_light * landscape.g * traits.y;
    color = finish(albedo * light, haze_at(position)) * traits.z;
    float trodden = ramp(0.5, 0.8, textureLod(contact_map, on_map(to_contact, position.xz), 0.0).r);
    gl_Position = world_to_clip * vec4(position - vec3(0.0, trodden * traits.w, 0.0), 1.0);
}

#else

void main() {
    pixel = color;
}

#endif
