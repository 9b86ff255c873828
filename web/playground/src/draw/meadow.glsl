// One tile of blades, petals and stones, which wraps round the focus and climbs onto the ground.

in vec3 position; // from its root, in body sizes
in vec4 root;     // X and Z in the tile, from 0 to 1; how lush it needs the turf; how far it sways
in vec3 traits;   // shares of sun and of sky, and body sizes to the right as the eye sees it
in vec4 own_color;
out vec4 color;

uniform sampler2D height_map;
uniform vec2 focus;
uniform float cell, tile, time;

const float TUFT_HEIGHT = 0.04, LEAST_PIXELS = 2.5;

float sample_height(ivec2 at) {
    return texelFetch(height_map, at & (textureSize(height_map, 0) - 1), 0).r;
}

// On the triangles that feet stand on.
float ground_height(vec2 place) {
    ivec2 at = ivec2(floor(place / cell));
    vec2 along = place / cell - vec2(at);
    float first = sample_height(at), last = sample_height(at + 1);
    float middle = sample_height(at + (along.x > along.y ? ivec2(1, 0) : ivec2(0, 1)));
    return first + max(along.x, along.y) * (middle - first) + min(along.x, along.y) * (last - middle);
}

void main() {
    vec2 spot = focus + tile * (fract(root.xy - focus / tile) - 0.5);
    vec3 foot = vec3(spot.x, ground_height(spot), spot.y);
    vec4 patches = textureLod(patch_map, on_patches(foot), 0.0);

    float pixels = TUFT_HEIGHT * body_size * focal_length / distance(foot, eye);
    float trodden = trodden_at(spot);
    float scale = body_size * smoothstep(LEAST_PIXELS, 2.0 * LEAST_PIXELS, pixels) *
                  (1.0 - smoothstep(0.25, 0.5, distance(spot, focus) / tile)) *
                  smoothstep(root.z, root.z + 0.15, 1.0 - patches.g);
    float breeze = root.w * sin(1.7 * time + 2.0 * PI * (9.0 * root.x + 4.0 * root.y));
    vec3 place = foot + scale * (position * vec3(1.0, 1.0 - trodden, 1.0) + view_right * traits.z +
                                 vec3(breeze * position.y, 0.0, 0.0));

    color = meadow_color(foot, place, traits.xy, own_color);
    gl_Position = world_to_clip * vec4(place, 1.0);
}
