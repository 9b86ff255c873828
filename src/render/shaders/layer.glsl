// Lays one picture over another, pixel for pixel, with one triangle that covers it all.

void main() {
#ifdef VERTEX
    gl_Position = vec4(vec2(gl_VertexID % 2, gl_VertexID / 2) * 4.0 - 1.0, 0.0, 1.0);
#else
    pixel = texelFetch(layer_map, ivec2(gl_FragCoord.xy), 0);
#endif
}
