/* A link shows its visuals, or its collision shapes where those cannot be had. */
#include "io/urdf/visuals.h"

#include "io/inputs.h"
#include "io/urdf/locate.h"
#include "io/urdf/meshes.h"

#include <math.h>

enum {
    MOST_PIECES = 100000
};

static const double LARGEST_SIZE = 1e6;
static const amble_material UNPAINTED = {
    {0.62f, 0.64f, 0.68f}, .metallic = 0.1f, .roughness = 0.55f};
static const amble_material RUBBER = {{0.13f, 0.13f, 0.14f}, .roughness = 0.9f};

typedef struct {
    Asset *asset;
    MeshFiles *files;
    GHashTable *materials;         /* the first <material> of each name that has a colour */
    int shapes[AMBLE_SHAPE_COUNT]; /* the mesh of each, or -1 */
} Looks;

/* One <visual> or <collision>, on its way to being pieces. */
typedef struct {
    int node;
    amble_matrix origin;
    amble_material material;
    bool is_painted;
} Placing;

/* ---- Colours ---- */

static void note_material(Looks *looks, const Element *material) {
    const char *name = amb_xml_text(material, "name");
    if (name && *name && amb_xml_child(material, "color") &&
        !g_hash_table_contains(looks->materials, name))
        g_hash_table_insert(looks->materials, (char *)name, (Element *)material);
}

static void note_materials(Looks *looks, const Element *robot) {
    FOR_EACH_CHILD (material, robot, "material")
        note_material(looks, material);
    FOR_EACH_CHILD (link, robot, "link")
        FOR_EACH_CHILD (visual, link, "visual")
            note_material(looks, amb_xml_child(visual, "material"));
}

static bool read_paint(const Looks *looks, const Element *visual, Placing *placing,
                       amble_error *error) {
    const Element *material = amb_xml_child(visual, "material");
    const Element *color = amb_xml_child(material, "color");
    const char *name = amb_xml_text(material, "name");
    if (!color && name)
        color = amb_xml_child(g_hash_table_lookup(looks->materials, name), "color");
    placing->material = UNPAINTED;
    placing->is_painted = amb_xml_text(color, "rgba") != NULL;
    double rgba[4] = {0};
    if (!amb_xml_numbers(color, "rgba", rgba, 4, error))
        return false;
    if (placing->is_painted)
        placing->material.color = (amble_color){
            (float)CLAMP(rgba[0], 0, 1), (float)CLAMP(rgba[1], 0, 1), (float)CLAMP(rgba[2], 0, 1)};
    return true;
}

/* ---- Geometry ---- */

static void add_piece(Looks *looks, const Placing *placing, amble_piece piece) {
    piece.joint = placing->node;
    piece.matrix = amble_matrix_multiply(&placing->origin, &piece.matrix);
    g_ptr_array_add(looks->asset->pieces, g_memdup2(&piece, sizeof piece));
}

static bool read_sizes(const Element *shape, const char *attribute, double *sizes, int count,
                       amble_error *error) {
    if (!amb_xml_needed_numbers(shape, attribute, sizes, count, error))
        return false;
    for (int i = 0; i < count; i++)
        if (sizes[i] < 0 || sizes[i] > LARGEST_SIZE)
            return FAIL_IN(shape, error, "%s in <%s> must be from 0 to a million metres", attribute,
                           shape->name);
    return true;
}

/* amble's round shapes lie along Y, and URDF's along Z. One with no volume shows nothing. */
static void add_shape(Looks *looks, const Placing *placing, amble_shape shape,
                      const double size[3]) {
    float x = (float)size[0], y = (float)size[1], z = (float)size[2];
    if (x * y * z == 0)
        return;
    if (looks->shapes[shape] < 0) {
        looks->shapes[shape] = (int)looks->asset->meshes->len;
        g_ptr_array_add(looks->asset->meshes, amb_mesh_of_shape(shape));
    }
    add_piece(looks, placing,
              (amble_piece){.mesh = looks->shapes[shape],
                            .matrix = {{{x, 0, 0, 0}, {0, 0, -y, 0}, {0, z, 0, 0}}},
                            .material = placing->material});
}

static void add_ball(Looks *looks, Placing placing, double radius, double along) {
    amble_matrix shift = amble_matrix_identity();
    shift.m[2][3] = (float)along;
    placing.origin = amble_matrix_multiply(&placing.origin, &shift);
    add_shape(looks, &placing, AMBLE_SHAPE_SPHERE, (double[]){2 * radius, 2 * radius, 2 * radius});
}

static bool add_primitive(Looks *looks, const Placing *placing, const Element *shape,
                          amble_error *error) {
    bool is_ball = g_str_equal(shape->name, "sphere");
    bool is_capsule = g_str_equal(shape->name, "capsule");
    double size[3] = {0}, radius = 0, length = 0;
    if (g_str_equal(shape->name, "box")) {
        if (!read_sizes(shape, "size", size, 3, error))
            return false;
        add_shape(looks, placing, AMBLE_SHAPE_BOX, size);
        return true;
    }
    if (!is_ball && !is_capsule && !g_str_equal(shape->name, "cylinder")) {
        amb_asset_warn(looks->asset, "<%s> is not one of URDF's shapes, and is left out",
                       shape->name);
        return true;
    }
    if (!read_sizes(shape, "radius", &radius, 1, error) ||
        (!is_ball && !read_sizes(shape, "length", &length, 1, error)))
        return false;
    add_shape(looks, placing, AMBLE_SHAPE_CYLINDER, (double[]){2 * radius, 2 * radius, length});
    if (is_ball || is_capsule)
        add_ball(looks, *placing, radius, length / 2);
    if (is_capsule)
        add_ball(looks, *placing, radius, -length / 2);
    return true;
}

/* A mesh's own colours win, as in RViz. STL has none, and OBJ and PLY often have none. */
static bool takes_paint(const Looks *looks, const Placing *placing, const amble_piece *piece,
                        const char *file) {
    const amble_mesh *mesh = looks->asset->meshes->pdata[piece->mesh];
    if (piece->texture || mesh->colors)
        return false;
    return amb_has_extension(file, ".stl") || amb_has_extension(file, ".ply") ||
           (amb_has_extension(file, ".obj") && placing->is_painted);
}

static bool add_mesh(Looks *looks, const Placing *placing, const Element *mesh, bool *is_whole,
                     amble_error *error) {
    const char *file = amb_xml_text(mesh, "filename");
    double scale[3] = {1, 1, 1};
    if (!file)
        return FAIL_IN(mesh, error, "<mesh> has no filename");
    if (!amb_xml_numbers(mesh, "scale", scale, 3, error))
        return false;
    amble_matrix scaling = {0};
    for (int i = 0; i < 3; i++) {
        if (scale[i] == 0 || fabs(scale[i]) > LARGEST_SIZE)
            return FAIL_IN(mesh, error, "scale in <mesh> cannot be zero or over a million");
        scaling.m[i][i] = (float)scale[i];
    }
    const GArray *pieces = amb_mesh_file_pieces(looks->files, file);
    *is_whole = *is_whole && pieces;
    for (guint i = 0; pieces && i < pieces->len; i++) {
        amble_piece piece = g_array_index(pieces, amble_piece, i);
        piece.matrix = amble_matrix_multiply(&scaling, &piece.matrix);
        if (takes_paint(looks, placing, &piece, file))
            piece.material = placing->material;
        add_piece(looks, placing, piece);
    }
    return true;
}

static const Element *shape_of(const Element *holder) {
    const Element *geometry = amb_xml_child(holder, "geometry");
    return geometry ? geometry->first : NULL;
}

/* `holder` is a <visual> or a <collision>. Clears `is_whole` if its mesh cannot be had. */
static bool add_geometry(Looks *looks, Placing placing, const Element *holder, bool *is_whole,
                         amble_error *error) {
    const Element *shape = shape_of(holder);
    amble_transform origin;
    if (!shape)
        return true;
    if (!amb_xml_origin(holder, &origin, error))
        return false;
    if (looks->asset->pieces->len > MOST_PIECES)
        return FAIL(error, AMBLE_LIMIT, "a robot may show up to %d shapes", MOST_PIECES);
    placing.origin = amble_matrix_from_transform(&origin);
    return g_str_equal(shape->name, "mesh") ? add_mesh(looks, &placing, shape, is_whole, error)
                                            : add_primitive(looks, &placing, shape, error);
}

/* ---- Links ---- */

static bool add_visuals(Looks *looks, int node, const Element *link, bool *is_whole,
                        amble_error *error) {
    FOR_EACH_CHILD (visual, link, "visual") {
        Placing placing = {.node = node};
        if (!read_paint(looks, visual, &placing, error) ||
            !add_geometry(looks, placing, visual, is_whole, error))
            return false;
    }
    return true;
}

static bool add_collisions(Looks *looks, int node, const Element *link, amble_error *error) {
    Placing placing = {.node = node};
    bool is_whole = true;
    if (!read_paint(looks, amb_xml_child(link, "visual"), &placing, error))
        return false;
    FOR_EACH_CHILD (collision, link, "collision")
        if (!add_geometry(looks, placing, collision, &is_whole, error))
            return false;
    return true;
}

/* The link that a joint moves, and that this one is fixed to; or the root. */
static int body_of(const Asset *asset, int node) {
    while (node > 0 && asset_mechanics(asset, node)->kind == AMBLE_JOINT_FIXED)
        node = asset_node(asset, node)->parent;
    return node;
}

/* Whether a link is part of the last body of a limb, as a foot is. */
static bool ends_limb(const Asset *asset, int node) {
    int body = body_of(asset, node);
    for (int other = 1; other < (int)asset->nodes->len; other++)
        if (body_of(asset, other) == other &&
            body_of(asset, asset_node(asset, other)->parent) == body)
            return false;
    return body > 0;
}

/* How far a piece goes along a direction of its link. */
static float reach_of(const Asset *asset, const amble_piece *piece, amble_vec3 way) {
    const amble_mesh *mesh = asset->meshes->pdata[piece->mesh];
    float furthest = -INFINITY;
    for (int i = 0; i < mesh->size.vertices; i++) {
        amble_vec3 at = amble_matrix_apply(&piece->matrix, mesh->vertices[i].position);
        furthest = fmaxf(furthest, at.x * way.x + at.y * way.y + at.z * way.z);
    }
    return furthest;
}

/* Whether the newest piece stands out of all else that its link shows, along some axis. */
static bool stands_proud(const Asset *asset) {
    static const amble_vec3 WAYS[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                      {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    static const float NOTICEABLE = 0.0005f; /* metres */
    const amble_piece *newest = asset->pieces->pdata[asset->pieces->len - 1];
    for (size_t way = 0; way < G_N_ELEMENTS(WAYS); way++) {
        float others = -INFINITY;
        for (guint i = 0; i + 1 < asset->pieces->len; i++) {
            const amble_piece *piece = asset->pieces->pdata[i];
            if (piece->joint == newest->joint)
                others = fmaxf(others, reach_of(asset, piece, WAYS[way]));
        }
        if (reach_of(asset, newest, WAYS[way]) > others + NOTICEABLE)
            return true;
    }
    return false;
}

/* A simulator stands a robot on the balls of its feet, which the visuals often leave out. */
static bool add_foot_balls(Looks *looks, int node, const Element *link, amble_error *error) {
    enum {
        MOST_BALLS = 16
    };
    GPtrArray *pieces = looks->asset->pieces;
    int tried = 0;
    FOR_EACH_CHILD (collision, link, "collision") {
        const Element *shape = shape_of(collision);
        if (!shape || !g_str_equal(shape->name, "sphere"))
            continue;
        if (tried++ == MOST_BALLS || !ends_limb(looks->asset, node))
            break;
        guint before = pieces->len;
        bool is_whole = true;
        if (!add_geometry(looks, (Placing){.node = node, .material = RUBBER}, collision, &is_whole,
                          error))
            return false;
        if (pieces->len > before && !stands_proud(looks->asset))
            g_ptr_array_remove_index(pieces, before);
    }
    return true;
}

/* Most are never read, and no output may replace them all the same. */
static void note_collision_meshes(const Looks *looks, const Element *link) {
    FOR_EACH_CHILD (collision, link, "collision") {
        const char *name = amb_xml_text(shape_of(collision), "filename");
        g_autofree char *path =
            name ? amb_locate_resource(name, looks->asset->path, looks->files->packages) : NULL;
        amb_note_input(path);
    }
}

static bool add_links(Looks *looks, const Element *const *links, amble_error *error) {
    int count = (int)looks->asset->nodes->len;
    bool is_whole[AMBLE_MAX_JOINTS];
    bool is_robot_whole = true;
    for (int node = 0; node < count; node++) {
        is_whole[node] = true;
        note_collision_meshes(looks, links[node]);
        if (!add_visuals(looks, node, links[node], &is_whole[node], error))
            return false;
        is_robot_whole = is_robot_whole && is_whole[node];
    }
    /* A link with no visual of its own lies inside another's mesh, if that is there. */
    is_robot_whole = is_robot_whole && looks->asset->pieces->len > 0;
    for (int node = 0; node < count; node++) {
        bool is_shown = amb_xml_child(links[node], "visual") ? is_whole[node] : is_robot_whole;
        if (!(is_shown ? add_foot_balls : add_collisions)(looks, node, links[node], error))
            return false;
    }
    return true;
}

bool amb_read_visuals(Asset *asset, const Element *const *links, const char *const *packages,
                      amble_error *error) {
    g_auto(MeshFiles) files = amb_mesh_files(asset, packages);
    g_autoptr(GHashTable) materials = g_hash_table_new(g_str_hash, g_str_equal);
    Looks looks = {.asset = asset, .files = &files, .materials = materials};
    for (int shape = 0; shape < AMBLE_SHAPE_COUNT; shape++)
        looks.shapes[shape] = -1;
    note_materials(&looks, links[0]->parent);
    if (!add_links(&looks, links, error))
        return false;
    amb_mesh_files_warn(&files);
    return true;
}
