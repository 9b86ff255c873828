/* Writes the pieces and skins of a model that did not come as glTF. */
#include "io/asset/picture.h"
#include "io/asset/surface.h"
#include "io/gltf/grafting.h"
#include "io/gltf/meshes.h"
#include "io/gltf/transform.h"

static const AssetDetails *details_of(const Graft *graft, const amble_mesh *mesh) {
    return graft->asset ? g_hash_table_lookup(graft->asset->details, mesh) : NULL;
}

/* ---- Materials ------------------------------------------------------------------------------- */

static int wrap_of(amble_wrap wrap) {
    return wrap == AMBLE_WRAP_CLAMP    ? GLTF_CLAMP
           : wrap == AMBLE_WRAP_MIRROR ? GLTF_MIRROR
                                       : GLTF_REPEAT;
}

static int add_sampler(Gltf *gltf, const amble_texture *texture) {
    json_t *sampler = json_pack("{s:i, s:i}", "wrapS", wrap_of(texture->wrap_u), "wrapT",
                                wrap_of(texture->wrap_v));
    if (texture->blocky)
        set_index(sampler, "magFilter", GLTF_NEAREST);
    return amb_gltf_add_once(gltf, "samplers", sampler);
}

/* Picks a texture for a material: `texture`, or else a picture that amble does not draw. */
static void pick_texture(Graft *graft, json_t *holder, const char *name,
                         const amble_texture *texture, GBytes *file) {
    if (!texture && !file)
        return;
    g_autofree char *key = g_strdup_printf("texture %p %p", (const void *)texture, (void *)file);
    if (added_as(graft, key) < 0) {
        if (texture && graft->asset)
            file = g_hash_table_lookup(graft->asset->pictures, texture);
        g_autoptr(GBytes) image = file ? g_bytes_ref(file) : amb_encode_texture(texture);
        if (!image)
            return;
        json_t *json = json_pack("{s:i}", "source", amb_gltf_add_image(graft->gltf, image));
        if (texture)
            set_index(json, "sampler", add_sampler(graft->gltf, texture));
        remember(graft, key, amb_gltf_add(graft->gltf, "textures", json));
    }
    json_object_set_new(holder, name, json_pack("{s:i}", "index", added_as(graft, key)));
}

static void add_details(Graft *graft, const AssetDetails *details, json_t *material, json_t *base) {
    if (details->material)
        json_object_set_new(material, "name", json_string(details->material));
    pick_texture(graft, material, "normalTexture", NULL, details->normal_map);
    pick_texture(graft, material, "emissiveTexture", NULL, details->glow_map);
    if (details->glow_map)
        json_object_set_new(material, "emissiveFactor", json_pack("[i,i,i]", 1, 1, 1));
    if (details->opacity < 1 && !json_object_get(material, "alphaMode")) {
        json_array_set_new(json_object_get(base, "baseColorFactor"), 3,
                           json_real(details->opacity));
        json_object_set_new(material, "alphaMode", json_string("BLEND"));
    }
}

static int add_material(Graft *graft, const amble_piece *piece, const amble_mesh *mesh) {
    json_t *material = amb_gltf_material(piece->material);
    json_t *base = json_object_get(material, "pbrMetallicRoughness");
    if (mesh->uvs)
        pick_texture(graft, base, "baseColorTexture", piece->texture, NULL);
    if (piece->two_sided)
        json_object_set_new(material, "doubleSided", json_true());
    if (piece->cutoff > 0)
        json_object_update_new(
            material, json_pack("{s:s, s:f}", "alphaMode", "MASK", "alphaCutoff", piece->cutoff));
    if (details_of(graft, mesh))
        add_details(graft, details_of(graft, mesh), material, base);
    return amb_gltf_add_once(graft->gltf, "materials", material);
}

/* ---- Meshes ---------------------------------------------------------------------------------- */

static void add_colors(Gltf *gltf, const amble_mesh *mesh, json_t *attributes) {
    g_autofree amble_color *linear = NEW_ITEMS(amble_color, mesh->size.vertices);
    for (int i = 0; i < mesh->size.vertices; i++) {
        amble_color c = mesh->colors[i];
        linear[i] = (amble_color){linear_of(c.r), linear_of(c.g), linear_of(c.b)};
    }
    set_index(
        attributes, "COLOR_0",
        amb_gltf_add_floats(gltf, linear, sizeof *linear, 3, mesh->size.vertices, USE_COLORS));
}

static void add_influences(Gltf *gltf, const amble_mesh *mesh, json_t *attributes) {
    int count = mesh->size.vertices;
    g_autofree double *joints = NEW_ITEMS(double, 4 * count);
    for (int i = 0; i < count; i++)
        for (int k = 0; k < 4; k++)
            joints[4 * i + k] = mesh->influences[i].bones[k];
    set_index(attributes, "JOINTS_0",
              amb_gltf_add_elements(gltf, &(Elements){GLTF_UNSIGNED_SHORT, 4, count, false, joints},
                                    USE_ATTRIBUTE));
    set_index(attributes, "WEIGHTS_0",
              amb_gltf_add_floats(gltf, mesh->influences->weights, sizeof *mesh->influences, 4,
                                  count, USE_ATTRIBUTE));
}

static void add_morphs(Gltf *gltf, const GArray *morphs, int count, json_t *primitive) {
    for (guint i = 0; i < morphs->len; i++) {
        const amble_vertex *offsets = g_array_index(morphs, AssetMorph, i).offsets;
        int positions =
            amb_gltf_add_floats(gltf, &offsets->position, sizeof *offsets, 3, count, USE_POSITIONS);
        int normals =
            amb_gltf_add_floats(gltf, &offsets->normal, sizeof *offsets, 3, count, USE_ATTRIBUTE);
        amb_gltf_append(primitive, "targets",
                        json_pack("{s:i, s:i}", "POSITION", positions, "NORMAL", normals));
    }
}

/* With no material. A shear has no transform, so a piece with one gets vertices of its own. */
static json_t *primitive_of(Graft *graft, const amble_piece *piece, const amble_mesh *mesh) {
    Gltf *gltf = graft->gltf;
    bool is_sheared = !piece->skin && amb_is_sheared(&piece->matrix);
    g_autofree char *key = g_strdup_printf("geometry %d %d", piece->mesh, piece->skin != NULL);
    if (!is_sheared && json_object_get(graft->added, key))
        return json_copy(json_object_get(graft->added, key));
    json_t *primitive = amb_gltf_add_geometry(gltf, mesh, is_sheared ? &piece->matrix : NULL);
    json_t *attributes = json_object_get(primitive, "attributes");
    if (mesh->uvs)
        set_index(attributes, "TEXCOORD_0",
                  amb_gltf_add_floats(gltf, mesh->uvs, sizeof *mesh->uvs, 2, mesh->size.vertices,
                                      USE_ATTRIBUTE));
    if (mesh->colors)
        add_colors(gltf, mesh, attributes);
    if (piece->skin)
        add_influences(gltf, mesh, attributes);
    if (is_sheared)
        return primitive;
    if (details_of(graft, mesh))
        add_morphs(gltf, details_of(graft, mesh)->morphs, mesh->size.vertices, primitive);
    json_object_set_new(graft->added, key, json_copy(primitive));
    return primitive;
}

static json_t *start_mesh(const Graft *graft, const amble_mesh *mesh, const json_t *primitive) {
    json_t *json = json_pack("{s:s*}", "name", mesh->name);
    if (!json_object_get(primitive, "targets"))
        return json;
    const GArray *morphs = details_of(graft, mesh)->morphs;
    json_t *extras = json_object();
    for (guint i = 0; i < morphs->len; i++)
        amb_gltf_append(extras, "targetNames",
                        json_string(g_array_index(morphs, AssetMorph, i).name));
    json_object_set_new(json, "extras", extras);
    return json;
}

/* ---- Nodes ----------------------------------------------------------------------------------- */

static bool is_identity(const amble_matrix *matrix) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            if (matrix->m[row][column] != (float)(row == column))
                return false;
    return true;
}

static size_t morph_count(const json_t *primitive) {
    return json_array_size(json_object_get(primitive, "targets"));
}

/* A node has one mesh and one skin, and all of a mesh's primitives morph together. */
static bool has_room(const json_t *node, const json_t *primitive, int skin) {
    const json_t *first =
        json_array_get(json_object_get(json_object_get(node, "mesh"), "primitives"), 0);
    return !json_object_get(node, "mesh") || (first && index_in(node, "skin") == skin &&
                                              morph_count(first) == morph_count(primitive));
}

static json_t *hang_node(Graft *graft, const amble_piece *piece) {
    const char *parent = text_in(json_array_get(graft->nodes, (size_t)piece->joint), "name");
    g_autofree char *key = g_strdup_printf("parts %d", piece->joint);
    int number = remember(graft, key, MAX(added_as(graft, key), 0) + 1);
    json_t *node =
        json_pack("{s:o}", "name", json_sprintf("%s_part%d", parent ? parent : "bone", number));
    if (!piece->skin && !amb_is_sheared(&piece->matrix)) {
        Transform transform = amb_decompose(&piece->matrix);
        amb_set_transform(node, &transform);
    }
    amb_graft_add_node(graft, piece->joint, node);
    return node;
}

/* The piece leads to a node. Until the end, a node holds its mesh's JSON and not its index. */
static void add_piece(Graft *graft, const amble_piece *piece) {
    const amble_mesh *mesh = graft->model->meshes[piece->mesh];
    json_t *primitive = primitive_of(graft, piece, mesh);
    set_index(primitive, "material", add_material(graft, piece, mesh));
    guint found;
    int skin =
        piece->skin && g_ptr_array_find(graft->asset->skins, piece->skin, &found) ? (int)found : -1;
    json_t *node = json_array_get(graft->nodes, (size_t)piece->joint);
    if (!is_identity(&piece->matrix) || !has_room(node, primitive, skin))
        node = hang_node(graft, piece);
    if (!json_object_get(node, "mesh"))
        json_object_set_new(node, "mesh", start_mesh(graft, mesh, primitive));
    amb_gltf_append(json_object_get(node, "mesh"), "primitives", primitive);
    if (skin >= 0)
        set_index(node, "skin", skin);
}

static void add_meshes(Graft *graft) {
    size_t i;
    json_t *node;
    json_array_foreach(graft->nodes, i, node) {
        json_t *mesh = json_object_get(node, "mesh");
        if (!json_is_object(mesh))
            continue;
        g_autofree char *key = json_dumps(mesh, JSON_COMPACT);
        if (added_as(graft, key) < 0)
            remember(graft, key, amb_gltf_add(graft->gltf, "meshes", json_incref(mesh)));
        set_index(node, "mesh", added_as(graft, key));
    }
}

static void add_skin(Graft *graft, const amble_skin *skin) {
    json_t *json = json_object();
    g_autofree double *columns = NEW_ITEMS(double, (size_t)skin->count *GLTF_MATRIX_WIDTH);
    for (int i = 0; i < skin->count; i++) {
        amb_gltf_append(json, "joints", json_integer(skin->joints[i]));
        for (int k = 0; k < GLTF_MATRIX_WIDTH; k++)
            if (k % 4 < 3)
                columns[i * GLTF_MATRIX_WIDTH + k] = skin->matrices[i].m[k % 4][k / 4];
    }
    Elements binds = {GLTF_FLOAT, GLTF_MATRIX_WIDTH, skin->count, false, columns};
    set_index(json, "inverseBindMatrices",
              amb_gltf_add_elements(graft->gltf, &binds, USE_MATRICES));
    json_array_append_new(graft->skins, json);
}

static int bone_on(const amble_rig *rig, int joint) {
    int own = amble_rig_joint(rig, joint)->bone;
    if (own >= 0 && amble_rig_bone(rig, own)->joint == joint)
        return own;
    for (int i = 0; i < amble_rig_bone_count(rig); i++)
        if (amble_rig_bone(rig, i)->joint == joint)
            return i;
    return -1;
}

/* A part on a joint that amble added goes with the nearest bone above, or else with the first. */
static amble_piece on_its_bone(const amble_rig *rig, amble_piece part) {
    int joint = part.joint;
    while (joint > 0 && bone_on(rig, joint) < 0)
        joint = amble_rig_joint(rig, joint)->parent;
    int index = bone_on(rig, joint);
    while (index < 0 && joint + 1 < amble_rig_joint_count(rig))
        index = bone_on(rig, ++joint);
    if (joint != part.joint) {
        amble_matrix across = amb_relative_to(&amble_rig_joint(rig, joint)->rest,
                                              &amble_rig_joint(rig, part.joint)->rest);
        part.matrix = amble_matrix_multiply(&across, &part.matrix);
    }
    part.joint = MAX(index, 0);
    part.matrix = amb_relative_to(&amble_rig_bone(rig, part.joint)->matrix, &part.matrix);
    part.skin = NULL;
    return part;
}

bool amb_graft_pieces(Graft *graft, amble_error *error) {
    const Asset *asset = graft->asset;
    int of_asset = asset ? (int)asset->pieces->len : 0;
    for (guint i = 0; asset && !graft->source && i < asset->skins->len; i++)
        add_skin(graft, asset->skins->pdata[i]);
    for (int i = graft->source ? of_asset : 0; i < graft->model->piece_count; i++) {
        amble_piece piece = i < of_asset ? *(const amble_piece *)asset->pieces->pdata[i]
                                         : on_its_bone(graft->model->rig, *graft->model->pieces[i]);
        add_piece(graft, &piece);
        if (!amb_gltf_check_size(graft->gltf, error))
            return false;
    }
    add_meshes(graft);
    return true;
}
