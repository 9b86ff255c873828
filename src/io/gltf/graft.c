/* Makes the pattern of a model's nodes, and stamps copies of it into the document. */
#include "io/gltf/grafting.h"
#include "io/gltf/transform.h"

static void set_transform(json_t *node, amble_transform from) {
    Transform transform = amb_transform_floats(&from);
    amb_set_transform(node, &transform);
}

static json_t *named_node(const char *name) {
    g_autofree char *valid = name && *name ? g_utf8_make_valid(name, -1) : NULL;
    return json_pack("{s:s*}", "name", valid);
}

void amb_graft_add_node(Graft *graft, int parent, json_t *node) {
    json_array_append_new(graft->nodes, node);
    g_array_append_val(graft->parents, parent);
}

static void add_bone(Graft *graft, const char *name, int parent, amble_transform rest) {
    json_t *node = named_node(name);
    set_transform(node, rest);
    amb_graft_add_node(graft, parent, node);
}

static void add_bones(Graft *graft) {
    for (int i = 0; graft->asset && i < (int)graft->asset->nodes->len; i++) {
        const AssetNode *node = asset_node(graft->asset, i);
        add_bone(graft, node->name, node->parent, node->transform);
    }
    for (int i = 0; !graft->asset && i < amble_rig_bone_count(graft->model->rig); i++) {
        const amble_bone *bone = amble_rig_bone(graft->model->rig, i);
        add_bone(graft, bone->name, bone->parent, bone->rest);
    }
}

Graft *amb_graft_create(Gltf *gltf, const amble_model *model, amble_error *error) {
    const Asset *asset = amb_model_asset(model);
    Graft *graft = g_new(Graft, 1);
    *graft = (Graft){.gltf = gltf,
                     .model = model,
                     .asset = asset,
                     .source = asset ? asset->document : NULL,
                     .nodes = json_array(),
                     .parents = g_array_new(FALSE, FALSE, sizeof(int)),
                     .skins = json_array(),
                     .added = json_object(),
                     .placements = g_array_new(FALSE, FALSE, sizeof(int))};
    add_bones(graft);
    if ((!graft->source || amb_graft_source(graft, error)) && amb_graft_pieces(graft, error))
        return graft;
    add_place(error, "%s", asset ? asset->path : amble_rig_name(model->rig));
    amb_graft_destroy(graft);
    return NULL;
}

void amb_graft_destroy(Graft *graft) {
    if (!graft)
        return;
    json_decref(graft->nodes);
    json_decref(graft->skins);
    json_decref(graft->added);
    g_array_unref(graft->parents);
    g_array_unref(graft->placements);
    g_free(graft);
}

/* Gives the first one's index. */
static int stamp_skins(Graft *graft, int first_node) {
    int first = (int)json_array_size(json_object_get(graft->gltf->json, "skins"));
    for (size_t i = 0; i < json_array_size(graft->skins); i++) {
        json_t *skin = json_deep_copy(json_array_get(graft->skins, i));
        json_t *joints = json_object_get(skin, "joints");
        for (size_t k = 0; k < json_array_size(joints); k++)
            json_array_set_new(joints, k, json_integer(first_node + (int)number_at(joints, k, 0)));
        shift_index(skin, "skeleton", first_node);
        amb_gltf_add(graft->gltf, "skins", skin);
    }
    return first;
}

int amb_graft_add(Graft *graft, int parent, const char *name) {
    Gltf *gltf = graft->gltf;
    json_t *holder = named_node(name);
    if (graft->asset && graft->asset->is_frozen) {
        amble_matrix upright = amb_asset_upright(graft->asset);
        set_transform(holder, amble_transform_from_matrix(&upright));
    }
    int placement = amb_gltf_add_node(gltf, parent, holder), first = placement + 1;
    int first_skin = stamp_skins(graft, first), count = (int)graft->parents->len;
    for (int i = 0; i < count; i++) {
        json_t *node = json_deep_copy(json_array_get(graft->nodes, (size_t)i));
        shift_index(node, "skin", first_skin);
        amb_gltf_add(gltf, "nodes", node);
    }
    /* A root's parent of -1 comes out as the placing node. */
    for (int i = 0; i < count; i++)
        amb_gltf_append(amb_gltf_item(gltf, "nodes", first + g_array_index(graft->parents, int, i)),
                        "children", json_integer(first + i));
    g_array_append_val(graft->placements, placement);
    return placement;
}
