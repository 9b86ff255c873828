// The sky, as a grid over the whole picture. Its gradient is worked out at the vertices alone.

VARYING vec3 ray;
VARYING vec3 clear_sky;
VARYING vec3 cloud_color;

#ifdef VERTEX

#ifdef FROM_MESH // for three.js, which cannot draw strips

in vec3 position;

vec2 grid_corner() {
    return position.xy;
}

#else

const vec2 CELLS = vec2(12.0, 32.0); // as in passes.c

vec2 grid_corner() {
    return vec2(gl_VertexID / 2, gl_InstanceID + 1 - gl_VertexID % 2) / CELLS * 2.0 - 1.0;
}

#endif

void main() {
    vec2 corner = grid_corner();
    vec2 slope = corner * viewport * 0.5 / focal_length;
    ray = view_forward + view_right * slope.x + view_up * slope.y;
    vec3 sky = sky_color(normalize(ray));
    clear_sky = develop(sky);
    cloud_color = develop(0.45 * sky + 0.6 * horizon_color + 0.4 * sun_light);
    gl_Position = vec4(corner, 1.0, 1.0);
}

#else

const float SUN_RADIUS = 0.014; // radians, as are the heights of the ranges
const vec3 RANGE_HEIGHTS = vec3(0.115, 0.09, 0.07);
const vec3 RANGE_FEET = vec3(-0.012, -0.025, -0.04);

// One layer of cloud overhead, and a sea of it below the ground.
vec3 with_clouds(vec3 color, vec3 direction) {
    vec2 level = direction.xz / (abs(direction.y) + 0.16);
    float density = textureLod(patch_map, level * (direction.y > 0.0 ? 0.085 : 0.2), 0.0).a;
    float above = smoothstep(0.5, 0.7, density) * ramp(0.015, 0.1, direction.y);
    float below = smoothstep(0.3, 0.8, density) * ramp(0.02, 0.2, -direction.y);
    vec3 cloud = mix(cloud_color, clear_sky, ramp(0.68, 1.0, density));
    return mix(color, cloud, 0.95 * above + 0.8 * below);
}

// Three far ranges, each darkest high up and lost in mist at its foot.
vec3 with_ranges(vec3 color, vec3 direction) {
    float around = atan(direction.x, direction.z) / (2.0 * PI);
    vec3 crests = textureLod(skyline_map, vec2(around, 0.5), 0.0).rgb * RANGE_HEIGHTS + RANGE_FEET;
    vec3 cover = clamp((crests - direction.y) * focal_length * 0.6, 0.0, 1.0);
    vec3 clarity = clamp((direction.y - RANGE_FEET + 0.012) * 15.0, 0.0, 1.0);
    vec3 shade = clarity * vec3(0.36, 0.56, 0.85);
    vec3 rock = clear_sky * vec3(0.5, 0.62, 0.76), sky = color;
    for (int i = 0; i < 3; i++)
        color = mix(color, mix(direction.y > 0.0 ? clear_sky : sky, rock, shade[i]), cover[i]);
    return color;
}

void main() {
    vec3 direction = normalize(ray);
#ifdef MIST
    pixel = vec4(with_clouds(clear_sky, direction), 1.0);
#else
    float sun = saturate(2.5 - 2.0 * distance(direction, to_sun) / SUN_RADIUS);
    pixel = vec4(with_ranges(with_clouds(clear_sky + sun * sun_light, direction), direction), 1.0);
#endif
    pixel.rgb *= 1.0 - gloom * ramp(0.03, 0.15, -direction.y);
}

#endif
