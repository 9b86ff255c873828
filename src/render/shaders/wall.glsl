// Where the ground ends it is cut like a block: soil over beds of rock.

VARYING vec3 place;
VARYING vec3 light;
VARYING vec4 haze;
VARYING float buried; // metres under the surface

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 wall; // the surface's Y, then the normal's X and Z

void main() {
    place = position;
    buried = wall.x - position.y;
    light = sun_light * max(dot(wall.yz, to_sun.xz), 0.0) + 0.6 * sky_light + 2.0 * bounce_light;
    haze = haze_at(position);
    gl_Position = world_to_clip * vec4(position, 1.0);
}

#else

const vec3 SOIL = vec3(0.08, 0.05, 0.03);
const vec3 DARK_BED = vec3(0.15, 0.10, 0.07), PALE_BED = vec3(0.27, 0.195, 0.125);

void main() {
    float across = place.x + place.z;
    float height = (place.y - block_base) / block_thickness;
    float depth = buried / block_thickness;
    vec2 bedding = vec2(across / block_thickness, 12.0 * (height - depth));
    float beds = texture(patch_map, 0.008 * bedding).r;
    vec2 grain = texture(grain_map, vec2(across, 1.5 * place.y) / (2.5 * body_size)).gb;
    vec3 albedo = mix(DARK_BED, PALE_BED, smoothstep(0.35, 0.65, beds));
    albedo = mix(SOIL, albedo, smoothstep(0.03, 0.14, depth));
    albedo *= 0.15 + 1.2 * grain.x + 0.7 * grain.y;
    pixel = finish(albedo * light * (0.5 + 0.5 * saturate(height)), haze);
}

#endif
