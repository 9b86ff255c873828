// Stands in for the attributes that body.glsl takes from each instance. Here an instance is a whole
// walker, so a piece's matrix comes from the palette and its material from its vertices.

in vec4 walker; // the Y of its feet, its height, its first entry in the palette, and 1 if it leads
in vec3 own_color, own_material;
in vec4 own_entries, own_weights;
in float picked;
uniform float own_cutoff;
uniform mat4 body_to_bulk;

const vec4 HIGHLIGHT = vec4(1.0, 0.08, 0.55, 1.0);

mat3x4 palette_entry(float entry) {
    int width = textureSize(palette_map, 0).x, first = 3 * int(entry);
    ivec2 at = ivec2(first % width, first / width);
    return mat3x4(texelFetch(palette_map, at, 0), texelFetch(palette_map, at + ivec2(1, 0), 0),
                  texelFetch(palette_map, at + ivec2(2, 0), 0));
}

mat3x4 posed_from(float first) {
    mat3x4 sum = own_weights[0] * palette_entry(first + own_entries[0]);
#ifdef BLENDED
    for (int i = 1; i < 4; i++)
        sum += own_weights[i] * palette_entry(first + own_entries[i]);
#endif
    return sum;
}

#define to_world posed_from(walker.z)
// The palette starts with the body at rest.
#define to_bulk mat3x4(mat4(posed_from(0.0)) * transpose(body_to_bulk))
#define piece_color vec4(own_color, own_cutoff)
#define vertex_color vec3(1.0)
#define piece_material vec4(own_material, 0.0)
#define piece_tint (HIGHLIGHT * picked * walker.w)
// No hill is steep enough to hide this sun.
#define piece_walker vec4(walker.xy, -1e6, 0.0)
