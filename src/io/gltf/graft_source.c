/* Copies a glTF file's meshes and skins into a document, uncompressed. Only what an accessor
 * gives is copied, and never a buffer as it is. */
#include "io/gltf/grafting.h"

#define LIGHTS_EXTENSION "KHR_lights_punctual"
#define QUANTIZED_EXTENSION "KHR_mesh_quantization"
#define MAX_SETS 8 /* of four influences each */

void amb_copy_labels(const json_t *from, json_t *to) {
    if (text_in(from, "name"))
        copy_member(from, to, "name");
    copy_member(from, to, "extras");
}

bool amb_copy_accessor(Graft *graft, const json_t *from, json_t *to, const char *name, Use use,
                       amble_error *error) {
    int accessor = index_in(from, name);
    if (accessor < 0)
        return true;
    g_autofree char *key = g_strdup_printf("accessor %d %d", accessor, use);
    if (added_as(graft, key) < 0) {
        g_autoptr(Elements) elements = amb_unpack(graft->source, accessor, 0, error);
        if (!elements || !amb_gltf_check_size(graft->gltf, error))
            return false;
        remember(graft, key, amb_gltf_add_elements(graft->gltf, elements, use));
    }
    set_index(to, name, added_as(graft, key));
    return true;
}

/* ---- Meshes ---------------------------------------------------------------------------------- */

static Use use_of(const char *attribute, bool is_offset) {
    if (g_str_equal(attribute, "POSITION"))
        return USE_POSITIONS;
    if (!is_offset && (g_str_equal(attribute, "NORMAL") || g_str_equal(attribute, "TANGENT")))
        return USE_DIRECTIONS;
    return !is_offset && g_str_has_prefix(attribute, "COLOR_") ? USE_COLORS : USE_ATTRIBUTE;
}

static bool copy_attributes(Graft *graft, json_t *from, json_t *to, bool are_offsets,
                            amble_error *error) {
    const char *name;
    json_t *accessor;
    json_object_foreach(from, name, accessor) {
        if (!g_str_has_prefix(name, "JOINTS_") && !g_str_has_prefix(name, "WEIGHTS_") &&
            !amb_copy_accessor(graft, from, to, name, use_of(name, are_offsets), error))
            return FAIL_AT(error, "%s", name);
    }
    return true;
}

typedef struct Sets {
    Elements *joints[MAX_SETS], *weights[MAX_SETS];
    int count;
} Sets;

static void clear_sets(Sets *sets) {
    for (int i = 0; i < MAX_SETS; i++) {
        amb_elements_destroy(sets->joints[i]);
        amb_elements_destroy(sets->weights[i]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sets, clear_sets)

static int set_in(const json_t *attributes, const char *kind, int set) {
    g_autofree char *name = g_strdup_printf("%s_%d", kind, set);
    return index_in(attributes, name);
}

static bool unpack_sets(const Source *source, const json_t *from, Sets *sets, amble_error *error) {
    for (int i = 0; i < MAX_SETS && MIN(set_in(from, "JOINTS", i), set_in(from, "WEIGHTS", i)) >= 0;
         i++, sets->count++) {
        sets->joints[i] = amb_unpack(source, set_in(from, "JOINTS", i), 4, error);
        sets->weights[i] = amb_unpack(source, set_in(from, "WEIGHTS", i), 4, error);
        if (!sets->joints[i] || !sets->weights[i])
            return false;
    }
    return true;
}

/* All sets are mended together, so primitives share the copies only if they share everything. */
static bool copy_influences(Graft *graft, const json_t *from, json_t *to, amble_error *error) {
    g_autofree char *key = json_dumps(from, JSON_COMPACT | JSON_ENCODE_ANY);
    if (!json_object_get(graft->added, key)) {
        g_auto(Sets) sets = {0};
        if (!unpack_sets(graft->source, from, &sets, error))
            return false;
        if (sets.count > 0)
            amb_mend_weights(sets.joints, sets.weights, sets.count);
        json_t *copies = json_object();
        for (int i = 0; i < 2 * sets.count; i++) {
            g_autofree char *name = g_strdup_printf(i % 2 ? "WEIGHTS_%d" : "JOINTS_%d", i / 2);
            Elements *elements = (i % 2 ? sets.weights : sets.joints)[i / 2];
            set_index(copies, name, amb_gltf_add_elements(graft->gltf, elements, USE_ATTRIBUTE));
        }
        json_object_set_new(graft->added, key, copies);
    }
    json_object_update(to, json_object_get(graft->added, key));
    return true;
}

static bool check_counts(const Source *source, json_t *attributes, double vertices,
                         amble_error *error) {
    const char *name;
    json_t *accessor;
    json_object_foreach(attributes, name, accessor) {
        double count = accessor_count(source, index_in(attributes, name));
        if (count != vertices)
            return FAIL(error, AMBLE_INVALID, "%s has %.0f items for %.0f vertices", name, count,
                        vertices);
    }
    return true;
}

static bool copy_primitive(Graft *graft, const json_t *from, json_t *to, const json_t *materials,
                           amble_error *error) {
    json_t *attributes = json_object(), *given = json_object_get(from, "attributes");
    json_object_set_new(to, "attributes", attributes);
    double vertices = accessor_count(graft->source, index_in(given, "POSITION"));
    if (!check_counts(graft->source, given, vertices, error) ||
        !copy_attributes(graft, given, attributes, false, error) ||
        !copy_influences(graft, given, attributes, error) ||
        !amb_copy_accessor(graft, from, to, "indices", USE_INDICES, error))
        return false;
    const json_t *targets = json_object_get(from, "targets");
    for (size_t i = 0; i < json_array_size(targets); i++) {
        json_t *target = json_object();
        amb_gltf_append(to, "targets", target);
        if (!check_counts(graft->source, json_array_get(targets, i), vertices, error) ||
            !copy_attributes(graft, json_array_get(targets, i), target, true, error))
            return FAIL_AT(error, "targets[%zu]", i);
    }
    if (index_in(from, "material") >= 0)
        json_object_set(to, "material",
                        json_array_get(materials, (size_t)index_in(from, "material")));
    copy_member(from, to, "mode");
    copy_member(from, to, "extras");
    return true;
}

/* Gives the copy, or -1 for a mesh that shows nothing. */
static bool copy_mesh(Graft *graft, int index, const json_t *materials, int *copy,
                      amble_error *error) {
    const json_t *from = source_item(graft->source, "meshes", index);
    const json_t *primitives = json_object_get(from, "primitives");
    g_autoptr(json_t) mesh = json_object();
    amb_copy_labels(from, mesh);
    copy_member(from, mesh, "weights");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *given = json_array_get(primitives, i);
        if (index_in(json_object_get(given, "attributes"), "POSITION") < 0)
            continue;
        json_t *primitive = json_object();
        amb_gltf_append(mesh, "primitives", primitive);
        if (!copy_primitive(graft, given, primitive, materials, error))
            return FAIL_AT(error, "meshes[%d].primitives[%zu]", index, i);
    }
    *copy = json_object_get(mesh, "primitives")
                ? amb_gltf_add(graft->gltf, "meshes", json_incref(mesh))
                : -1;
    return true;
}

/* Or -1, also for a node that is not in the scene. */
static int mesh_shown_by(const Graft *graft, int node) {
    int bone = graft->source->bone_of[node];
    if (bone < 0 || asset_node(graft->asset, bone)->is_stray)
        return -1;
    return index_in(source_item(graft->source, "nodes", node), "mesh");
}

/* Those that the scene shows, in their order. */
static bool copy_meshes(Graft *graft, int *copies, amble_error *error) {
    const Source *source = graft->source;
    g_autoptr(json_t) materials = amb_graft_materials(graft);
    g_autofree bool *is_shown = NEW_ITEMS(bool, source_count(source, "meshes"));
    for (int node = 0; node < source_count(source, "nodes"); node++) {
        int mesh = mesh_shown_by(graft, node);
        if (mesh >= 0)
            is_shown[mesh] = true;
    }
    for (int i = 0; i < source_count(source, "meshes"); i++)
        if (is_shown[i] && !copy_mesh(graft, i, materials, &copies[i], error))
            return false;
    return true;
}

/* ---- Skins and nodes ------------------------------------------------------------------------- */

static bool holds_all(const Graft *graft, int root, const amble_skin *skin) {
    for (int i = 0; i < skin->count; i++) {
        int node = skin->joints[i];
        while (node >= 0 && node != root)
            node = asset_node(graft->asset, node)->parent;
        if (node < 0)
            return false;
    }
    return true;
}

static bool copy_skin(Graft *graft, int index, amble_error *error) {
    const json_t *from = source_item(graft->source, "skins", index);
    const amble_skin *skin = graft->asset->skins->pdata[index];
    json_t *to = json_object();
    json_array_append_new(graft->skins, to);
    amb_copy_labels(from, to);
    for (int i = 0; i < skin->count; i++)
        amb_gltf_append(to, "joints", json_integer(skin->joints[i]));
    int root = index_in(from, "skeleton");
    if (source_item(graft->source, "nodes", root) &&
        holds_all(graft, graft->source->bone_of[root], skin))
        set_index(to, "skeleton", graft->source->bone_of[root]);
    return amb_copy_accessor(graft, from, to, "inverseBindMatrices", USE_MATRICES, error);
}

static json_t *object_in(json_t *parent, const char *name) {
    if (!json_object_get(parent, name))
        json_object_set_new(parent, name, json_object());
    return json_object_get(parent, name);
}

/* A bake would have to declare them, and they may point into lists that it does not keep. */
static json_t *without_extensions(const json_t *object) {
    json_t *copy = json_deep_copy(object), *member;
    json_object_del(copy, "extensions");
    const char *name;
    json_object_foreach(copy, name, member) {
        if (!g_str_equal(name, "extras"))
            json_object_del(member, "extensions");
    }
    return copy;
}

static void copy_camera_and_light(Graft *graft, const json_t *from, json_t *node) {
    Gltf *gltf = graft->gltf;
    json_t *camera = source_item(graft->source, "cameras", index_in(from, "camera"));
    if (camera)
        set_index(node, "camera", amb_gltf_add(gltf, "cameras", without_extensions(camera)));
    json_t *light = json_array_get(
        json_object_get(extension_of(graft->source->json, LIGHTS_EXTENSION), "lights"),
        (size_t)index_in(extension_of(from, LIGHTS_EXTENSION), "light"));
    if (light) {
        int index =
            amb_gltf_append(object_in(object_in(gltf->json, "extensions"), LIGHTS_EXTENSION),
                            "lights", without_extensions(light));
        json_object_set_new(node, "extensions",
                            json_pack("{s:{s:i}}", LIGHTS_EXTENSION, "light", index));
        amb_gltf_declare(gltf, "extensionsUsed", LIGHTS_EXTENSION);
    }
}

static bool has_joints(const json_t *mesh) {
    const json_t *primitives = json_object_get(mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++)
        if (index_in(json_object_get(json_array_get(primitives, i), "attributes"), "JOINTS_0") >= 0)
            return true;
    return false;
}

static void dress_node(Graft *graft, int index, const int *meshes) {
    const json_t *from = source_item(graft->source, "nodes", index);
    json_t *node = json_array_get(graft->nodes, (size_t)graft->source->bone_of[index]);
    amb_copy_labels(from, node);
    copy_camera_and_light(graft, from, node);
    int mesh = mesh_shown_by(graft, index);
    if (mesh < 0 || meshes[mesh] < 0)
        return;
    set_index(node, "mesh", meshes[mesh]);
    copy_member(from, node, "weights");
    if (has_joints(amb_gltf_item(graft->gltf, "meshes", meshes[mesh])))
        copy_member(from, node, "skin");
}

/* Its author's credit goes with it. */
static void copy_copyright(Graft *graft) {
    const char *credit = text_in(source_list(graft->source, "asset"), "copyright");
    json_t *asset = json_object_get(graft->gltf->json, "asset");
    const char *others = text_in(asset, "copyright");
    if (credit && !(others && strstr(others, credit)))
        json_object_set_new(asset, "copyright",
                            others ? json_sprintf("%s; %s", others, credit) : json_string(credit));
}

bool amb_graft_source(Graft *graft, amble_error *error) {
    const Source *source = graft->source;
    g_autofree int *meshes = NEW_ITEMS(int, source_count(source, "meshes"));
    if (!copy_meshes(graft, meshes, error))
        return false;
    for (int i = 0; i < source_count(source, "skins"); i++)
        if (!copy_skin(graft, i, error))
            return FAIL_AT(error, "skins[%d]", i);
    for (int i = 0; i < source_count(source, "nodes"); i++)
        if (source->bone_of[i] >= 0)
            dress_node(graft, i, meshes);
    if (amb_gltf_lists(source->json, "extensionsUsed", QUANTIZED_EXTENSION)) {
        amb_gltf_declare(graft->gltf, "extensionsUsed", QUANTIZED_EXTENSION);
        amb_gltf_declare(graft->gltf, "extensionsRequired", QUANTIZED_EXTENSION);
    }
    copy_copyright(graft);
    return true;
}
