// A sphere, a line or a bar. On the screen each is a rectangle, perhaps of no size, grown by a
// radius.

VARYING vec2 offset;     // pixels from the rectangle's centre, along its sides
flat VARYING vec4 shape; // its half sides and the radius, in pixels; then the kind
flat VARYING vec4 ink;

const float SPHERE = 0.0, LINE = 1.0, FLAT = 2.0; // as in marks.h

#ifdef VERTEX

layout(location = 0) in vec4 start;  // and the radius
layout(location = 1) in vec4 ending; // and the kind
layout(location = 2) in vec4 color;
layout(location = 3) in float pull;

// In pixels, with the clip space depth of a point `pull` nearer.
vec3 on_screen(vec4 clip) {
    float depth = 1.0 - 2.0 * near / max(clip.w - pull, 1.01 * near);
    return vec3((clip.xy / clip.w * 0.5 + 0.5) * viewport, depth);
}

// Cuts off what is behind the near plane.
vec4 in_front(vec4 end, vec4 other) {
    return end.w < near ? mix(end, other, (near - end.w) / (other.w - end.w)) : end;
}

void main() {
    float kind = ending.w, radius = start.w;
    vec3 from = vec3(start.xy, -1.0), to = vec3(ending.xy, -1.0);
    bool behind = false;
    if (kind <= LINE) {
        vec4 first = world_to_clip * vec4(start.xyz, 1.0);
        vec4 second = world_to_clip * vec4(ending.xyz, 1.0);
        behind = max(first.w, second.w) < near;
        from = on_screen(in_front(first, second));
        to = on_screen(in_front(second, first));
        if (kind == SPHERE)
            radius = max(radius * focal_length / first.w, 1.0);
    }

    vec2 span = to.xy - from.xy, axis = vec2(1.0, 0.0), half_sides = 0.5 * span;
    if (kind != FLAT && length(span) > 0.001) {
        axis = normalize(span);
        half_sides = vec2(0.5 * length(span), 0.0);
    }
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
    offset = corner * (half_sides + radius + 1.0);
    shape = vec4(half_sides, radius, kind);
    ink = color;
    vec2 point = 0.5 * (from.xy + to.xy) + axis * offset.x + vec2(-axis.y, axis.x) * offset.y;
    gl_Position = vec4(point / viewport * 2.0 - 1.0, corner.x < 0.0 ? from.z : to.z, 1.0);
    if (behind)
        gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
}

#else

void main() {
    float outside = length(max(abs(offset) - shape.xy, 0.0));
    vec3 color = ink.rgb;
    if (shape.w == SPHERE) {
        vec2 across = offset / shape.z;
        vec3 normal = vec3(across, sqrt(saturate(1.0 - dot(across, across))));
        float lit = saturate(dot(normal, vec3(-0.35, 0.5, 0.79)));
        color = color * (0.5 + 0.55 * lit) + 0.45 * pow(lit, 40.0);
    }
    pixel = vec4(min(color, 1.0), 1.0) * ink.a * saturate(shape.z + 0.5 - outside);
}

#endif
