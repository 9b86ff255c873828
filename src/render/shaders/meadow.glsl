// Blades, petals and stones. They are a few pixels each, so they are lit at their vertices.

VARYING vec4 color;

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 traits; // shares of sun and of sky, opacity, and lift above its root
layout(location = 2) in vec4 own_color;

void main() {
    color = meadow_color(position, position, traits.xy, own_color) * traits.z;
    float sunk = trodden_at(position.xz) * traits.w;
    gl_Position = world_to_clip * vec4(position - vec3(0.0, sunk, 0.0), 1.0);
}

#else

void main() {
    pixel = color;
}

#endif
