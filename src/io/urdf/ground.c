/* The ground as a Wavefront OBJ in URDF's frame, with the very triangles that feet stand on. */
#include "io/bake/text.h"
#include "io/urdf/export.h"

#include <math.h>

enum {
    PLACES = 6,
    MOST_SIDE = 4097, /* of a square grid; it makes 1.5 GB */
};

static void write_vertex(Output *output, GString *line, amble_point place) {
    amble_point turned = in_urdf_frame(place);
    const double numbers[] = {turned.x, turned.y, turned.z};
    g_string_append_c(line, 'v');
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        g_string_append_c(line, ' ');
        amb_append_number(line, numbers[i], PLACES);
    }
    g_string_append_c(line, '\n');
    amb_flush_text(output, line);
}

/* OBJ counts its vertices from 1. */
static void write_face(Output *output, GString *line, int a, int b, int c) {
    g_string_printf(line, "f %d %d %d\n", a, b, c);
    amb_flush_text(output, line);
}

static bool write_grid(const amble_grid *grid, Output *output, GString *line, amble_error *error) {
    int columns = grid->columns, samples = columns * grid->rows, count = 0;
    if (samples > MOST_SIDE * MOST_SIDE)
        return FAIL(error, AMBLE_LIMIT,
                    "an OBJ holds a ground of up to %d x %d samples, and this one has %d x %d",
                    MOST_SIDE, MOST_SIDE, columns, grid->rows);
    int *vertex = g_new0(int, samples); /* of each sample; 0 for a hole */
    for (int i = 0; i < samples && !output->problem; i++) {
        int column = i % columns, row = i / columns;
        if (isnan(grid->heights[i]))
            continue;
        vertex[i] = ++count;
        write_vertex(output, line,
                     (amble_point){(column - (columns - 1) / 2.0) * grid->cell_x, grid->heights[i],
                                   (row - (grid->rows - 1) / 2.0) * grid->cell_z});
    }
    for (int nw = 0; nw + columns + 1 < samples && !output->problem; nw++) {
        int ne = nw + 1, sw = nw + columns, se = sw + 1;
        if (ne % columns == 0 || !vertex[nw] || !vertex[se])
            continue;
        if (vertex[ne])
            write_face(output, line, vertex[nw], vertex[se], vertex[ne]);
        if (vertex[sw])
            write_face(output, line, vertex[nw], vertex[sw], vertex[se]);
    }
    g_free(vertex);
    return true;
}

static bool mirrors(const amble_matrix *matrix) {
    const float(*m)[4] = matrix->m;
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) +
               m[0][1] * (m[1][2] * m[2][0] - m[1][0] * m[2][2]) +
               m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]) <
           0;
}

static void write_level(const amble_model *level, Output *output, GString *line) {
    for (int i = 0, first = 1; i < level->piece_count && !output->problem; i++) {
        const amble_piece *piece = level->pieces[i];
        const amble_mesh *mesh = level->meshes[piece->mesh];
        for (int vertex = 0; vertex < mesh->size.vertices; vertex++) {
            amble_vec3 at = amble_matrix_apply(&piece->matrix, mesh->vertices[vertex].position);
            write_vertex(output, line, (amble_point){at.x, at.y, at.z});
        }
        int second = mirrors(&piece->matrix) ? 2 : 1;
        for (int index = 0; index < mesh->size.indices; index += 3) {
            const uint32_t *corners = mesh->indices + index;
            write_face(output, line, first + (int)corners[0], first + (int)corners[second],
                       first + (int)corners[3 - second]);
        }
        first += mesh->size.vertices;
    }
}

bool amb_write_ground_obj(const amble_grid *grid, const amble_model *level, Output *output,
                          amble_error *error) {
    if (!grid && !level)
        return FAIL(error, AMBLE_INVALID, "the ground is neither a grid nor a level");
    g_autoptr(GString) line = g_string_new("# amble's ground, in metres, with Z up\no ground\n");
    amb_flush_text(output, line);
    if (grid)
        return write_grid(grid, output, line, error);
    write_level(level, output, line);
    return true;
}
