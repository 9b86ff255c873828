#include "terrain.h"

#include "chunk.h"

static const float TOLERANCE = 1.5f, DRAFT_TOLERANCE = 4; /* pixels that the ground may be off */
static const float EXACT_REACH = 1;                       /* body sizes round the first actor */
static const float PLANE_CELL = 0.25f;                    /* body sizes, for the wireframe */
static const double PATTERN_REPEAT = 29, PATTERN_SLANT = 0.35; /* as in shaders/common.glsl */
static const float LARGEST_CELL = 0.5f;                        /* of its distance */
/* A hem's depth. A crack is as wide as the errors on its two sides, and a neighbour's is about the
 * parent's. */
static const float HEM_ERRORS = 3, HEM_CELLS = 0.1f;
enum {
    MOST_CHUNKS_KEPT = 4096,
    WIDEST_MERGED_STRIDE = 4, /* a larger chunk needs its vertices for the haze */
};

typedef struct Node {
    ChunkPlace place;
    struct Node *children[4];
    float lowest, highest; /* as the grid stores them */
    float error;           /* metres that its triangles may be off the grid's */
    bool has_walls;
    Chunk chunk; /* zero until it is first seen */
} Node;

typedef struct Visible {
    const Chunk *chunk;
    float distance;
    Area area;
} Visible;

struct Terrain {
    Node *root;         /* NULL for an endless plane */
    amble_point origin; /* that the chunks were meshed for */
    int chunks_kept;
    Chunk plane;
    GArray *visible;
};

static double widest_cell(const amble_grid *grid) {
    return fmax(grid->cell_x, grid->cell_z);
}

/* How far a node's triangles are from the corners that its children add. */
static float coarsening_error(const amble_grid *grid, ChunkPlace place) {
    ChunkPlace fine = {place.column, place.row, place.stride / 2};
    float error = 0;
    for (int z = 0; z <= 2 * CHUNK_CELLS; z++)
        for (int x = 0; x <= 2 * CHUNK_CELLS; x++) {
            float exact = chunk_height(grid, fine, x, z);
            float coarse = (chunk_height(grid, fine, x - x % 2, z - z % 2) +
                            chunk_height(grid, fine, x + x % 2, z + z % 2)) /
                           2;
            if (isnan(exact) != isnan(coarse)) /* a hole's rim has moved */
                error = fmaxf(error, (float)(fine.stride * widest_cell(grid)));
            else
                error = fmaxf(error, fabsf(exact - coarse));
        }
    return error;
}

static void measure_leaf(Node *node, const amble_grid *grid) {
    for (int z = 0; z <= CHUNK_CELLS; z++)
        for (int x = 0; x <= CHUNK_CELLS; x++) {
            float height = chunk_height(grid, node->place, x, z);
            node->has_walls |= isnan(height);
            node->lowest = height < node->lowest ? height : node->lowest;
            node->highest = height > node->highest ? height : node->highest;
        }
    node->has_walls |= node->place.column == 0 || node->place.row == 0 ||
                       node->place.column + CHUNK_CELLS >= grid->columns - 1 ||
                       node->place.row + CHUNK_CELLS >= grid->rows - 1;
}

static Node *grow_node(const amble_grid *grid, ChunkPlace place) {
    if (place.column >= grid->columns - 1 || place.row >= grid->rows - 1)
        return NULL;
    Node *node = g_new(Node, 1);
    *node = (Node){.place = place, .lowest = INFINITY, .highest = -INFINITY};
    if (place.stride == 1) {
        measure_leaf(node, grid);
        return node;
    }
    int stride = place.stride / 2, half = stride * CHUNK_CELLS;
    for (int i = 0; i < 4; i++) {
        ChunkPlace quarter = {place.column + i % 2 * half, place.row + i / 2 * half, stride};
        const Node *child = node->children[i] = grow_node(grid, quarter);
        if (!child)
            continue;
        node->lowest = fminf(node->lowest, child->lowest);
        node->highest = fmaxf(node->highest, child->highest);
        node->error = fmaxf(node->error, child->error);
        node->has_walls |= child->has_walls;
    }
    node->error += coarsening_error(grid, place);
    return node;
}

static void drop_chunks(Node *node) {
    if (!node)
        return;
    if (node->chunk.vertex_array)
        amb_chunk_destroy(&node->chunk);
    for (int i = 0; i < 4; i++)
        drop_chunks(node->children[i]);
}

static void free_node(Node *node) {
    for (int i = 0; node && i < 4; i++)
        free_node(node->children[i]);
    g_free(node);
}

Terrain *amb_terrain_create(const Land *land) {
    Terrain *terrain = g_new0(Terrain, 1);
    terrain->visible = g_array_new(false, false, sizeof(Visible));
    if (land->grid) {
        int stride = 1;
        while (stride * CHUNK_CELLS < MAX(land->grid->columns, land->grid->rows) - 1)
            stride *= 2;
        terrain->root = grow_node(land->grid, (ChunkPlace){0, 0, stride});
    }
    return terrain;
}

void amb_terrain_destroy(Terrain *terrain) {
    drop_chunks(terrain->root);
    free_node(terrain->root);
    amb_chunk_destroy(&terrain->plane);
    g_array_unref(terrain->visible);
    g_free(terrain);
}

static void set_uniforms(Frame *frame) {
    const Land *land = &frame->land;
    double cell_x = land->grid ? land->grid->cell_x : PLANE_CELL * frame->lead.size;
    double cell_z = land->grid ? land->grid->cell_z : cell_x;
    frame->uniforms.to_cells =
        (vec4s){{(float)(1 / cell_x), (float)(1 / cell_z), (float)fmod(-land->corner.x / cell_x, 1),
                 (float)fmod(-land->corner.z / cell_z, 1)}};
    double repeat = PATTERN_REPEAT * frame->lead.size;
    double slant = PATTERN_SLANT * land->origin.y;
    frame->uniforms.pattern_shift = (vec2s){
        {(float)fmod(land->origin.x + slant, repeat), (float)fmod(land->origin.z + slant, repeat)}};
    frame->uniforms.block_base = land->base;
    frame->uniforms.block_thickness = land->bounds.low.y - land->base;
}

static Box node_bounds(const Node *node, const Land *land) {
    const amble_grid *grid = land->grid;
    int span = node->place.stride * CHUNK_CELLS;
    Box box = {vec((float)(land->corner.x + node->place.column * grid->cell_x),
                   (float)(land->corner.y + node->lowest),
                   (float)(land->corner.z + node->place.row * grid->cell_z)),
               vec((float)(land->corner.x + (node->place.column + span) * grid->cell_x),
                   (float)(land->corner.y + node->highest),
                   (float)(land->corner.z + (node->place.row + span) * grid->cell_z))};
    box.high = glms_vec3_minv(box.high, land->bounds.high);
    return box;
}

static float distance_to(Box box, vec3s point) {
    return glms_vec3_distance(point, glms_vec3_minv(glms_vec3_maxv(point, box.low), box.high));
}

static bool is_too_coarse(const Node *node, Box bounds, float distance, const Frame *frame) {
    float tolerance = frame->def.draft ? DRAFT_TOLERANCE : TOLERANCE;
    bool underfoot = distance_to(bounds, frame->lead.feet) < EXACT_REACH * frame->lead.size;
    /* Haze is worked out at the vertices, so even level ground needs some. */
    float cell = (float)(node->place.stride * widest_cell(frame->land.grid));
    return node->error * pixels_a_metre(frame, distance) > (underfoot ? 0 : tolerance) ||
           cell > LARGEST_CELL * fmaxf(distance, frame->focus_distance);
}

static void choose_chunks(Terrain *terrain, Node *node, float parent_error, const Frame *frame) {
    if (!node || node->lowest > node->highest)
        return;
    Box surface = node_bounds(node, &frame->land), solid = surface;
    if (node->has_walls)
        solid.low.y = frame->land.base;
    if (!amb_frame_sees_box(frame, solid))
        return;

    float distance = distance_to(surface, frame->uniforms.eye);
    if (node->place.stride > 1 && is_too_coarse(node, surface, distance, frame)) {
        for (int i = 0; i < 4; i++)
            choose_chunks(terrain, node->children[i], node->error, frame);
        return;
    }
    if (!node->chunk.vertex_array) {
        float hem = HEM_ERRORS * parent_error + HEM_CELLS * (float)widest_cell(frame->land.grid);
        bool only_creases = frame->built && node->place.stride <= WIDEST_MERGED_STRIDE;
        node->chunk = amb_chunk_create(&frame->land, node->place, hem, only_creases);
        terrain->chunks_kept++;
    }
    Visible visible = {&node->chunk, distance, amb_frame_area(frame, surface)};
    g_array_append_val(terrain->visible, visible);
}

static int nearest_first(const void *a, const void *b) {
    float first = ((const Visible *)a)->distance, second = ((const Visible *)b)->distance;
    return (first > second) - (first < second);
}

static void choose_plane(Terrain *terrain, const Frame *frame) {
    amb_chunk_destroy(&terrain->plane);
    terrain->plane =
        amb_chunk_create_plane(&frame->land, frame->uniforms.eye, frame->focus_distance);
    Visible visible = {&terrain->plane, 0, frame->whole};
    g_array_append_val(terrain->visible, visible);
}

void amb_terrain_prepare(Terrain *terrain, Frame *frame) {
    set_uniforms(frame);
    amble_point origin = frame->land.origin;
    if (terrain->chunks_kept > MOST_CHUNKS_KEPT || origin.x != terrain->origin.x ||
        origin.y != terrain->origin.y || origin.z != terrain->origin.z) {
        drop_chunks(terrain->root);
        terrain->chunks_kept = 0;
        terrain->origin = origin;
    }
    g_array_set_size(terrain->visible, 0);
    if (terrain->root)
        choose_chunks(terrain, terrain->root, 0, frame);
    else
        choose_plane(terrain, frame);
    g_array_sort(terrain->visible, nearest_first); /* so that hidden ground is not shaded */
}

static const Visible *visible_at(const Terrain *terrain, guint index) {
    return &g_array_index(terrain->visible, Visible, index);
}

static void draw_surfaces(const Terrain *terrain, Program program, Area area, float reach,
                          Frame *frame) {
    use_program(frame, program);
    draw_within(frame, area);
    for (guint i = 0; i < terrain->visible->len && visible_at(terrain, i)->distance < reach; i++)
        if (area_pixels(area_overlap(visible_at(terrain, i)->area, area)) > 0)
            amb_chunk_draw_surface(visible_at(terrain, i)->chunk, frame);
}

static void draw_walls(const Terrain *terrain, Program program, float reach, Frame *frame) {
    use_program(frame, program);
    for (guint i = 0; i < terrain->visible->len && visible_at(terrain, i)->distance < reach; i++)
        amb_chunk_draw_walls(visible_at(terrain, i)->chunk, frame);
}

/* The programs for one kind of ground, by how they show the bodies' shadows. */
typedef struct Looks {
    Program unshaded, sharp, soft;
} Looks;

static const Looks GROWN = {PROGRAM_GROUND, PROGRAM_GROUND_SHARP_SHADOWS,
                            PROGRAM_GROUND_SOFT_SHADOWS};
static const Looks BUILT = {PROGRAM_BUILT, PROGRAM_BUILT_SHARP_SHADOWS, PROGRAM_BUILT_SOFT_SHADOWS};

void amb_terrain_draw(const Terrain *terrain, Frame *frame) {
    Area whole = frame->whole, shade = frame->shade_area;
    Area around[] = {{0, 0, whole.right, shade.bottom},
                     {0, shade.bottom, shade.left, shade.top},
                     {shade.right, shade.bottom, whole.right, shade.top},
                     {0, shade.top, whole.right, whole.top}};
    const Looks *looks = frame->built ? &BUILT : &GROWN;
    for (size_t i = 0; i < G_N_ELEMENTS(around); i++)
        draw_surfaces(terrain, looks->unshaded, around[i], INFINITY, frame);
    draw_surfaces(terrain, is_quick(frame) ? looks->sharp : looks->soft, shade, INFINITY, frame);
    draw_within(frame, whole);
    draw_walls(terrain, PROGRAM_WALL, INFINITY, frame);
    if (frame->def.wireframe) {
        glEnable(GL_BLEND);
        draw_surfaces(terrain, PROGRAM_GROUND_EDGES, frame->whole, INFINITY, frame);
        glDisable(GL_BLEND);
    }
}

void amb_terrain_draw_depth(const Terrain *terrain, Area area, float reach, Frame *frame) {
    write_color(false);
    draw_surfaces(terrain, PROGRAM_GROUND_DEPTH, area, reach, frame);
    draw_walls(terrain, PROGRAM_GROUND_DEPTH, reach, frame);
    write_color(true);
}
