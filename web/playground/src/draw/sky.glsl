// The sky's vertex stage, over a mesh. The desktop's is a strip, which three.js cannot draw.

in vec3 position;
out vec3 ray, clear_sky, cloud_color;

void main() {
    vec2 slope = position.xy * viewport * 0.5 / focal_length;
    ray = view_forward + view_right * slope.x + view_up * slope.y;
    vec3 sky = sky_color(normalize(ray));
    clear_sky = develop(sky);
    cloud_color = develop(0.45 * sky + 0.6 * horizon_color + 0.4 * sun_light);
    gl_Position = vec4(position.xy, 1.0, 1.0);
}
