// Blades, petals and stones. They are a few pixels each, so they are lit at their vertices.

VARYING vec4 color;

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 exposure; // to the sun and to the sky; then its opacity
layout(location = 2) in vec4 own_color;

void main() {
    vec4 landscape = textureLod(landscape_map, on_map(to_landscape, position.xz), 0.0);
    float dry_patch = textureLod(patch_map, on_patches(position.xz), 0.0).r - 0.5;
    vec3 albedo = mix(grass_color(landscape.b + 0.8 * dry_patch), own_color.rgb, own_color.a);

    vec3 from_sun = shadow_place(position);
    float sun = landscape.r * landscape.r *
                textureLod(shadow_map, vec3(from_sun.xy, min(from_sun.z, 1.0)), 0.0);
    vec3 light = sun_light * sun * exposure.x + sky_light * landscape.g * exposure.y;
    color = finish(albedo * light, haze_at(position)) * exposure.z;
    gl_Position = world_to_clip * vec4(position, 1.0);
}

#else

void main() {
    pixel = color;
}

#endif
