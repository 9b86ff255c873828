#include "io/asset/surface.h"
#include "model/vectors.h"

#include <stdlib.h>

static const float MAX_COORDINATE = 1e12f; /* whose cube a float still holds */
static const uint32_t UNUSED = UINT32_MAX;
static const guint HASHED_STREAMS = 4; /* all of a mesh's own, but not its many morphs */

/* One of the arrays that have an item for each vertex. */
typedef struct Stream {
    void **items;
    size_t item_size;
} Stream;

static void add_stream(GArray *streams, void *field, size_t item_size) {
    Stream stream = {field, item_size};
    if (*stream.items)
        g_array_append_val(streams, stream);
}

static GArray *streams_of(amble_mesh *mesh, GArray *morphs) {
    GArray *streams = g_array_new(FALSE, FALSE, sizeof(Stream));
    add_stream(streams, &mesh->vertices, sizeof *mesh->vertices);
    add_stream(streams, &mesh->uvs, sizeof *mesh->uvs);
    add_stream(streams, &mesh->colors, sizeof *mesh->colors);
    add_stream(streams, &mesh->influences, sizeof *mesh->influences);
    for (guint i = 0; morphs && i < morphs->len; i++)
        add_stream(streams, &g_array_index(morphs, AssetMorph, i).offsets, sizeof(amble_vertex));
    return streams;
}

static const char *item_of(const Stream *stream, uint32_t vertex) {
    return (const char *)*stream->items + vertex * stream->item_size;
}

/* Vertex i becomes what vertex `from[i]` was. */
static void gather(amble_mesh *mesh, GArray *morphs, const uint32_t *from, int count) {
    g_autoptr(GArray) streams = streams_of(mesh, morphs);
    for (guint s = 0; s < streams->len; s++) {
        const Stream *stream = &g_array_index(streams, Stream, s);
        char *items = g_malloc_n((size_t)count, stream->item_size);
        for (int i = 0; i < count; i++)
            memcpy(items + i * stream->item_size, item_of(stream, from[i]), stream->item_size);
        g_free(*stream->items);
        *stream->items = items;
    }
    mesh->size.vertices = count;
}

static void drop_unused(amble_mesh *mesh, GArray *morphs) {
    g_autofree uint32_t *renamed = NEW_ITEMS(uint32_t, mesh->size.vertices);
    g_autofree uint32_t *from = NEW_ITEMS(uint32_t, mesh->size.vertices);
    memset(renamed, 0xFF, (size_t)mesh->size.vertices * sizeof *renamed);
    for (int i = 0; i < mesh->size.indices; i++)
        renamed[mesh->indices[i]] = 0;
    int count = 0;
    for (int i = 0; i < mesh->size.vertices; i++) {
        if (renamed[i] == UNUSED)
            continue;
        renamed[i] = (uint32_t)count;
        from[count++] = (uint32_t)i;
    }
    if (count == mesh->size.vertices)
        return;
    for (int i = 0; i < mesh->size.indices; i++)
        mesh->indices[i] = renamed[mesh->indices[i]];
    gather(mesh, morphs, from, count);
}

static bool split_corners(amble_mesh *mesh, GArray *morphs, amble_error *error) {
    g_autoptr(GArray) streams = streams_of(mesh, morphs);
    double bytes = 0;
    for (guint s = 0; s < streams->len; s++)
        bytes += (double)g_array_index(streams, Stream, s).item_size * mesh->size.indices;
    if (!amb_check_room(bytes, error))
        return false;
    gather(mesh, morphs, mesh->indices, mesh->size.indices);
    for (int i = 0; i < mesh->size.indices; i++)
        mesh->indices[i] = (uint32_t)i;
    return true;
}

/* Zero for a vector with no direction. */
static amble_vec3 direction_of(double x, double y, double z) {
    double size = sqrt(x * x + y * y + z * z);
    if (!(size > 0 && isfinite(size)))
        return (amble_vec3){0};
    return (amble_vec3){(float)(x / size), (float)(y / size), (float)(z / size)};
}

static amble_vec3 face_normal(const amble_mesh *mesh, const uint32_t *corners) {
    amble_vec3 a = mesh->vertices[corners[0]].position, b = mesh->vertices[corners[1]].position,
               c = mesh->vertices[corners[2]].position;
    double u[] = {b.x - a.x, b.y - a.y, b.z - a.z}, v[] = {c.x - a.x, c.y - a.y, c.z - a.z};
    amble_vec3 normal = direction_of(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                                     u[0] * v[1] - u[1] * v[0]);
    return vec3_is_zero(normal) ? (amble_vec3){0, 1, 0} : normal;
}

static bool mend_normals(amble_mesh *mesh, GArray *morphs, amble_error *error) {
    int missing = 0;
    for (int i = 0; i < mesh->size.vertices; i++) {
        amble_vec3 *normal = &mesh->vertices[i].normal;
        *normal = direction_of(normal->x, normal->y, normal->z);
        missing += vec3_is_zero(*normal);
    }
    if (missing == mesh->size.vertices && mesh->size.vertices < mesh->size.indices &&
        !split_corners(mesh, morphs, error))
        return false;
    for (int i = 0; missing > 0 && i < mesh->size.indices; i++) {
        amble_vec3 *normal = &mesh->vertices[mesh->indices[i]].normal;
        if (vec3_is_zero(*normal))
            *normal = face_normal(mesh, &mesh->indices[i - i % 3]);
    }
    return true;
}

static bool is_in_range(amble_vec3 v) {
    return fabsf(v.x) <= MAX_COORDINATE && fabsf(v.y) <= MAX_COORDINATE &&
           fabsf(v.z) <= MAX_COORDINATE;
}

int amb_compare_indices(const void *one, const void *other) {
    uint32_t a = *(const uint32_t *)one, b = *(const uint32_t *)other;
    return (a > b) - (a < b);
}

uint32_t *amb_pick_vertices(amble_mesh *mesh) {
    size_t corners = (size_t)mesh->size.indices, count = 0;
    if (mesh->size.vertices <= mesh->size.indices)
        return NULL;
    uint32_t *used = g_memdup2(mesh->indices, corners * sizeof *used);
    qsort(used, corners, sizeof *used, amb_compare_indices);
    for (size_t i = 0; i < corners; i++)
        if (count == 0 || used[i] != used[count - 1])
            used[count++] = used[i];
    for (size_t i = 0; i < corners; i++) {
        uint32_t *found =
            bsearch(&mesh->indices[i], used, count, sizeof *used, amb_compare_indices);
        mesh->indices[i] = (uint32_t)(found - used);
    }
    mesh->size.vertices = (int)count;
    return used;
}

bool amb_tidy_mesh(amble_mesh *mesh, GArray *morphs, amble_error *error) {
    for (int i = 0; i < mesh->size.indices; i++) {
        uint32_t vertex = mesh->indices[i];
        if (!is_in_range(mesh->vertices[vertex].position))
            return FAIL(error, AMBLE_INVALID, "vertex %u is not a number, or lies beyond %g",
                        vertex, MAX_COORDINATE);
    }
    drop_unused(mesh, morphs);
    if (!mend_normals(mesh, morphs, error))
        return false;
    for (int i = 0; mesh->uvs && i < mesh->size.vertices; i++)
        if (!isfinite(mesh->uvs[i].u) || !isfinite(mesh->uvs[i].v))
            mesh->uvs[i] = (amble_uv){0};
    return true;
}

/* ---- Welding --------------------------------------------------------------------------------- */

typedef struct Vertex {
    const GArray *streams;
    uint32_t index;
} Vertex;

static guint hash_vertex(const void *key) {
    const Vertex *vertex = key;
    uint32_t hash = 0, word;
    for (guint s = 0; s < MIN(vertex->streams->len, HASHED_STREAMS); s++) {
        const Stream *stream = &g_array_index(vertex->streams, Stream, s);
        for (size_t at = 0; at < stream->item_size; at += sizeof word) {
            memcpy(&word, item_of(stream, vertex->index) + at, sizeof word);
            hash = (hash ^ hash >> 15 ^ word) * 2654435761u;
        }
    }
    return hash;
}

static gboolean are_alike(const void *one, const void *other) {
    const Vertex *a = one, *b = other;
    for (guint s = 0; s < a->streams->len; s++) {
        const Stream *stream = &g_array_index(a->streams, Stream, s);
        if (memcmp(item_of(stream, a->index), item_of(stream, b->index), stream->item_size) != 0)
            return FALSE;
    }
    return TRUE;
}

void amb_weld_mesh(amble_mesh *mesh, GArray *morphs) {
    g_autoptr(GArray) streams = streams_of(mesh, morphs);
    g_autofree Vertex *vertices = NEW_ITEMS(Vertex, mesh->size.vertices);
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_vertex, are_alike);
    for (int i = 0; i < mesh->size.indices; i++) {
        Vertex *vertex = &vertices[mesh->indices[i]];
        *vertex = (Vertex){streams, mesh->indices[i]};
        const Vertex *first = g_hash_table_lookup(seen, vertex);
        if (first)
            mesh->indices[i] = first->index;
        else
            g_hash_table_add(seen, vertex);
    }
    drop_unused(mesh, morphs);
}

/* ---- Influences ------------------------------------------------------------------------------ */

void amb_add_influence(amble_influence *influence, int entry, float weight) {
    if (!(weight > 0 && isfinite(weight)))
        return;
    int place = 0;
    while (place < 3 && influence->bones[place] != entry)
        place++;
    if (influence->bones[place] == entry)
        weight += influence->weights[place];
    else if (weight <= influence->weights[place])
        return;
    for (; place > 0 && influence->weights[place - 1] < weight; place--) {
        influence->bones[place] = influence->bones[place - 1];
        influence->weights[place] = influence->weights[place - 1];
    }
    influence->bones[place] = (uint16_t)entry;
    influence->weights[place] = weight;
}

void amb_balance_influence(amble_influence *influence) {
    float *weights = influence->weights;
    double sum = (double)weights[0] + weights[1] + weights[2] + weights[3];
    bool is_usable = sum > 0 && isfinite(sum);
    for (int i = 0; i < 4; i++)
        weights[i] = is_usable ? (float)(weights[i] / sum) : (float)(i == 0);
}
