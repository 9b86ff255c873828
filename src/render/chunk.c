#include "chunk.h"

enum {
    CORNERS = CHUNK_CELLS + 1,
    MOST_WALLS = 3 * CORNERS * CORNERS, /* one on every edge */
};

static const float STRAIGHT = 1e-4f; /* the change of slope that is only rounding */

typedef struct Vertex {
    vec3s position;
    float surface; /* the Y of the ground above a wall's vertex */
    vec2s outward; /* a wall's normal, in X and Z */
} Vertex;

typedef struct Corner {
    int x, z;
} Corner;

typedef struct Mesher {
    const Land *land;
    ChunkPlace place;
    float hem;
    /* The chunk's lines that have vertices, along X and along Z, with one more beyond each end. */
    int lines[2][CORNERS + 2];
    Corner cells;
    Vertex vertices[CORNERS * CORNERS + 4 * MOST_WALLS];
    uint16_t indices[6 * (CORNERS * CORNERS + MOST_WALLS)], walls[6 * MOST_WALLS];
    int vertex_count, index_count, wall_count;
} Mesher;

static uint16_t corner_index(const Mesher *mesher, Corner corner) {
    return (uint16_t)(corner.z * (mesher->cells.x + 1) + corner.x);
}

/* From the mesh's own corners to the chunk's. */
static Corner on_chunk(const Mesher *mesher, Corner corner) {
    return (Corner){mesher->lines[0][corner.x + 1], mesher->lines[1][corner.z + 1]};
}

/* A cell's two triangles, counter-clockwise from above. Each starts along the diagonal. */
static const Corner TRIANGLES[2][3] = {{{1, 1}, {0, 0}, {0, 1}}, {{0, 0}, {1, 1}, {1, 0}}};
/* The cell across each of those edges, whose other triangle shares it. */
static const Corner ACROSS[2][3] = {{{0, 0}, {-1, 0}, {0, 1}}, {{0, 0}, {1, 0}, {0, -1}}};

static Corner moved(Corner corner, Corner by) {
    return (Corner){corner.x + by.x, corner.z + by.z};
}

static bool has_triangle(const Mesher *mesher, Corner cell, int half) {
    const amble_grid *grid = mesher->land->grid;
    int column = mesher->place.column + on_chunk(mesher, cell).x * mesher->place.stride;
    int row = mesher->place.row + on_chunk(mesher, cell).z * mesher->place.stride;
    if (column < 0 || row < 0 || column >= grid->columns - 1 || row >= grid->rows - 1)
        return false;
    for (int i = 0; i < 3; i++) {
        Corner corner = on_chunk(mesher, moved(cell, TRIANGLES[half][i]));
        if (isnan(chunk_height(grid, mesher->place, corner.x, corner.z)))
            return false;
    }
    return true;
}

/* Hangs a quad from an edge, down to a wall's foot or a hem's. */
static void hang(Mesher *mesher, Corner from, Corner to, bool wall) {
    vec3s ends[2] = {mesher->vertices[corner_index(mesher, from)].position,
                     mesher->vertices[corner_index(mesher, to)].position};
    vec2s outward = glms_vec2_normalize((vec2s){{ends[0].z - ends[1].z, ends[1].x - ends[0].x}});
    int first = mesher->vertex_count;
    for (int i = 0; i < 2; i++) {
        float base = mesher->land->base;
        vec3s foot = vec(ends[i].x, wall ? base : fmaxf(ends[i].y - mesher->hem, base), ends[i].z);
        mesher->vertices[mesher->vertex_count++] = (Vertex){ends[i], ends[i].y, outward};
        mesher->vertices[mesher->vertex_count++] = (Vertex){foot, ends[i].y, outward};
    }
    static const int QUAD[] = {0, 1, 2, 2, 1, 3};
    uint16_t *indices = wall ? mesher->walls : mesher->indices;
    int *count = wall ? &mesher->wall_count : &mesher->index_count;
    for (int i = 0; i < 6; i++)
        indices[(*count)++] = (uint16_t)(first + QUAD[i]);
}

static void add_triangle(Mesher *mesher, Corner cell, int half) {
    for (int i = 0; i < 3; i++)
        mesher->indices[mesher->index_count++] =
            corner_index(mesher, moved(cell, TRIANGLES[half][i]));
}

static void close_triangle(Mesher *mesher, Corner cell, int half) {
    for (int i = 0; i < 3; i++) {
        Corner next = moved(cell, ACROSS[half][i]);
        bool ends = !has_triangle(mesher, next, 1 - half);
        bool leaves =
            MIN(next.x, next.z) < 0 || next.x >= mesher->cells.x || next.z >= mesher->cells.z;
        if (ends || leaves)
            hang(mesher, moved(cell, TRIANGLES[half][i]), moved(cell, TRIANGLES[half][(i + 1) % 3]),
                 ends);
    }
}

static void for_each_triangle(Mesher *mesher, void (*visit)(Mesher *, Corner, int)) {
    for (int z = 0; z < mesher->cells.z; z++)
        for (int x = 0; x < mesher->cells.x; x++)
            for (int half = 0; half < 2; half++)
                if (!mesher->land->grid || has_triangle(mesher, (Corner){x, z}, half))
                    visit(mesher, (Corner){x, z}, half);
}

static float height_across(const Mesher *mesher, int axis, int line, int along) {
    return chunk_height(mesher->land->grid, mesher->place, axis ? along : line,
                        axis ? line : along);
}

/* Whether the ground runs straight through a line, with no hole at it or just past its ends. */
static bool is_straight_at(const Mesher *mesher, int axis, int line) {
    float tolerance = STRAIGHT * (float)mesher->land->grid->cell_x;
    bool starts_grid = (axis ? mesher->place.column : mesher->place.row) == 0;
    for (int along = starts_grid ? 0 : -1; along <= CORNERS; along++) {
        float bend = height_across(mesher, axis, line - 1, along) +
                     height_across(mesher, axis, line + 1, along) -
                     2 * height_across(mesher, axis, line, along);
        if (!(fabsf(bend) < tolerance))
            return false;
    }
    return true;
}

/* Gives the number of cells between them. */
static int choose_lines(Mesher *mesher, int axis, bool only_creases) {
    int count = 0;
    for (int line = -1; line <= CORNERS; line++)
        if (!only_creases || line <= 0 || line >= CHUNK_CELLS ||
            !is_straight_at(mesher, axis, line))
            mesher->lines[axis][count++] = line;
    return count - 3;
}

static Mesher *start_mesh(const Land *land, ChunkPlace place, bool only_creases) {
    Mesher *mesher = g_new(Mesher, 1);
    mesher->land = land;
    mesher->place = place;
    mesher->cells.x = choose_lines(mesher, 0, only_creases);
    mesher->cells.z = choose_lines(mesher, 1, only_creases);
    mesher->vertex_count = mesher->index_count = mesher->wall_count = 0;
    return mesher;
}

static Chunk finish_mesh(Mesher *mesher) {
    Chunk chunk = {.surface_indices = mesher->index_count, .wall_indices = mesher->wall_count};
    memcpy(mesher->indices + mesher->index_count, mesher->walls,
           sizeof(uint16_t) * mesher->wall_count);
    chunk.vertex_array = amb_vertex_array_create(
        chunk.buffers, mesher->vertices, sizeof(Vertex) * mesher->vertex_count, mesher->indices,
        sizeof(uint16_t) * (mesher->index_count + mesher->wall_count));
    amb_attribute(0, 3, sizeof(Vertex), offsetof(Vertex, position), 0);
    amb_attribute(1, 3, sizeof(Vertex), offsetof(Vertex, surface), 0);
    g_free(mesher);
    return chunk;
}

Chunk amb_chunk_create(const Land *land, ChunkPlace place, float hem, bool only_creases) {
    const amble_grid *grid = land->grid;
    Mesher *mesher = start_mesh(land, place, only_creases);
    mesher->hem = hem;
    for (int z = 0; z <= mesher->cells.z; z++)
        for (int x = 0; x <= mesher->cells.x; x++) {
            Corner at = on_chunk(mesher, (Corner){x, z});
            int column = MIN(place.column + at.x * place.stride, grid->columns - 1);
            int row = MIN(place.row + at.z * place.stride, grid->rows - 1);
            mesher->vertices[mesher->vertex_count++] =
                (Vertex){.position = land_sample(land, column, row)};
        }
    for_each_triangle(mesher, add_triangle);
    for_each_triangle(mesher, close_triangle);
    return finish_mesh(mesher);
}

/* Each line of the sheet is three times as far out as the last. */
static float plane_line(int index) {
    int out = index - CHUNK_CELLS / 2;
    return out == 0 ? 0 : copysignf(powf(3, (float)abs(out) - 2), (float)out);
}

Chunk amb_chunk_create_plane(const Land *land, vec3s center, float scale) {
    Mesher *mesher = start_mesh(land, (ChunkPlace){0}, false);
    for (int z = 0; z < CORNERS; z++)
        for (int x = 0; x < CORNERS; x++)
            mesher->vertices[mesher->vertex_count++] =
                (Vertex){.position = vec(center.x + plane_line(x) * scale, land->base,
                                         center.z + plane_line(z) * scale)};
    for_each_triangle(mesher, add_triangle);
    return finish_mesh(mesher);
}

void amb_chunk_destroy(Chunk *chunk) {
    glDeleteVertexArrays(1, &chunk->vertex_array);
    glDeleteBuffers(2, chunk->buffers);
    *chunk = (Chunk){0};
}

static void draw_range(const Chunk *chunk, int first, int count, Frame *frame) {
    if (count == 0)
        return;
    glBindVertexArray(chunk->vertex_array);
    glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_SHORT,
                   GSIZE_TO_POINTER(first * sizeof(uint16_t)));
    count_draw(frame, count / 3);
}

void amb_chunk_draw_surface(const Chunk *chunk, Frame *frame) {
    draw_range(chunk, 0, chunk->surface_indices, frame);
}

void amb_chunk_draw_walls(const Chunk *chunk, Frame *frame) {
    draw_range(chunk, chunk->surface_indices, chunk->wall_indices, frame);
}
