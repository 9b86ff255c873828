/* Makes an asset walk: its nodes become a rig's bones, and its pieces move to that rig's joints. */
#include "io/asset/handover.h"
#include "io/asset/loose.h"
#include "model/vectors.h"

static const int FEWEST_BARE_LINKS = 4; /* two thighs and two shins */

/* Writes a piece's vertices as they lie at rest, with the nodes that move them. */
static void add_surface(const amble_piece *piece, const amble_mesh *mesh, const amble_matrix *pose,
                        amble_vec3 *vertices, amble_influence *influences) {
    g_autofree amble_matrix *matrices = amb_piece_matrices(piece, pose);
    for (int i = 0; i < mesh->size.vertices; i++) {
        amble_matrix matrix = matrices[0];
        if (piece->skin) {
            influences[i] = mesh->influences[i];
            matrix = amb_blend_matrices(matrices, &influences[i]);
            for (int k = 0; k < 4; k++)
                influences[i].bones[k] = (uint16_t)piece->skin->joints[influences[i].bones[k]];
        } else {
            influences[i] = (amble_influence){.bones = {(uint16_t)piece->joint}, .weights = {1}};
        }
        vertices[i] = amble_matrix_apply(&matrix, mesh->vertices[i].position);
    }
}

static amble_rig *rig_with_surface(const Asset *asset, amble_skeleton_def def, const bool *is_loose,
                                   amble_error *error) {
    Tally shown;
    if (!amb_tally_asset(asset, &shown, error) ||
        !amb_check_room(shown.vertices * (sizeof(amble_vec3) + sizeof(amble_influence)), error))
        return NULL;
    g_autofree amble_matrix *pose = amb_asset_pose(asset);
    g_autofree amble_vec3 *vertices = NEW_ITEMS(amble_vec3, (size_t)shown.vertices);
    g_autofree amble_influence *influences = NEW_ITEMS(amble_influence, (size_t)shown.vertices);
    int done = 0;
    for (guint i = 0; i < asset->pieces->len; i++) {
        const amble_piece *piece = asset->pieces->pdata[i];
        const amble_mesh *mesh = asset->meshes->pdata[piece->mesh];
        if (is_loose_piece(piece, is_loose))
            continue;
        add_surface(piece, mesh, pose, vertices + done, influences + done);
        done += mesh->size.vertices;
    }
    def.vertex_count = done;
    def.vertices = vertices;
    def.influences = influences;
    return amble_rig_from_skeleton(&def, error);
}

/* With `is_loose`, the loose pieces are not looked at. */
static amble_rig *rig_of(const Asset *asset, const amble_skeleton_def *hints, const bool *is_loose,
                         amble_error *error) {
    int count = (int)asset->nodes->len;
    g_autofree int *parents = NEW_ITEMS(int, count);
    g_autofree amble_transform *transforms = NEW_ITEMS(amble_transform, count);
    g_autofree const char **names = NEW_ITEMS(const char *, count);
    for (int i = 0; i < count; i++) {
        parents[i] = asset_node(asset, i)->parent;
        transforms[i] = asset_node(asset, i)->transform;
        names[i] = asset_node(asset, i)->name;
    }
    g_autofree char *name = amb_asset_name(asset);
    amble_skeleton_def def = hints ? *hints : amble_skeleton_defaults();
    def.name = def.name ? def.name : name;
    def.bone_count = count;
    def.parents = parents;
    def.transforms = transforms;
    def.names = names;
    def.unit = asset->unit;
    def.mechanics = asset->mechanics->len ? asset_mechanics(asset, 0) : NULL;
    def.up = vec3_is_zero(def.up) ? asset->up : def.up;
    def.forward = vec3_is_zero(def.forward) ? asset->forward : def.forward;
    return rig_with_surface(asset, def, is_loose, error);
}

static bool stands_on_loose_nodes(const amble_rig *rig, const bool *is_loose) {
    for (int leg = 0; leg < amble_rig_leg_count(rig); leg++)
        if (!is_loose[amble_rig_leg_hint(rig, leg)->hip])
            return false;
    return true;
}

/* A loose mesh would hide the legs or change the height, so the body is first found without any.
 * But they may be the body themselves, as in a rigid toy with a skinned scarf. */
static amble_rig *find_rig(Asset *asset, const amble_skeleton_def *hints, amble_error *error) {
    amble_error problem = {0};
    amble_rig *whole = rig_of(asset, hints, NULL, &problem);
    g_autofree bool *is_loose = amb_mark_loose_nodes(asset);
    bool is_settled = !is_loose || (whole && stands_on_loose_nodes(whole, is_loose));
    amble_rig *bare = is_settled ? NULL : rig_of(asset, hints, is_loose, NULL);
    bool had_strays = bare && amb_drop_strays(asset, is_loose, &amble_rig_skeleton(bare)->to_body);
    amble_rig_destroy(bare);
    if (had_strays) {
        amble_rig_destroy(whole);
        return rig_of(asset, hints, NULL, error);
    }
    if (!whole && error)
        *error = problem;
    return whole;
}

static bool share_origin(const amble_matrix *a, const amble_matrix *b) {
    return a->m[0][3] == b->m[0][3] && a->m[1][3] == b->m[1][3] && a->m[2][3] == b->m[2][3];
}

/* Two legs turn about two places. In a plain mesh, all nodes that move anything lie at one, or
 * only lead to it. */
static bool lacks_skeleton(const Asset *asset) {
    if (asset->pieces->len == 0 || asset->skins->len > 0 || asset->mechanics->len > 0)
        return false;
    g_autofree amble_matrix *pose = amb_asset_pose(asset);
    g_autofree bool *leads_to_mesh = NEW_ITEMS(bool, asset->nodes->len);
    const amble_piece *first = asset->pieces->pdata[0];
    for (guint i = 0; i < asset->pieces->len; i++) {
        const amble_piece *piece = asset->pieces->pdata[i];
        if (!share_origin(&pose[piece->joint], &pose[first->joint]))
            return false;
        for (int node = piece->joint; node >= 0 && !leads_to_mesh[node];
             node = asset_node(asset, node)->parent)
            leads_to_mesh[node] = true;
    }
    int links = 0; /* of bare chains; a camera or a light may make one */
    for (int i = 0; i < (int)asset->nodes->len; i++)
        links += asset_node(asset, i)->parent >= 0 && !leads_to_mesh[asset_node(asset, i)->parent];
    return links < FEWEST_BARE_LINKS;
}

static bool check_bones(const Asset *asset, amble_error *error) {
    if (asset->nodes->len > AMBLE_MAX_BONES)
        return FAIL(error, AMBLE_LIMIT, "it has %u nodes, and a body may have up to %d",
                    asset->nodes->len, AMBLE_MAX_BONES);
    if (lacks_skeleton(asset))
        return FAIL(error, AMBLE_INVALID,
                    "it is a mesh with no skeleton, so nothing can move its legs; rig it in a "
                    "modelling program such as Blender, and export it with its armature and skin");
    return asset->nodes->len > 0 || FAIL(error, AMBLE_INVALID, "it has no skeleton and no mesh");
}

/* Turns a node, and a matrix that leads to it, into a joint and a matrix that leads to that. */
static void move_to_joint(const amble_rig *rig, int *index, amble_matrix *matrix) {
    const amble_bone *bone = amble_rig_bone(rig, *index);
    *index = MAX(bone->joint, 0); /* a bone without a joint moves no vertex */
    *matrix = amble_matrix_multiply(&bone->matrix, matrix);
}

static amble_skin *skin_on_joints(const amble_rig *rig, const amble_skin *on_nodes) {
    amble_skin *skin = amb_skin_create(on_nodes->count);
    for (int i = 0; i < skin->count; i++) {
        skin->joints[i] = on_nodes->joints[i];
        skin->matrices[i] = on_nodes->matrices[i];
        move_to_joint(rig, &skin->joints[i], &skin->matrices[i]);
    }
    return skin;
}

amble_model *amb_dress_asset(Asset *asset, const amble_skeleton_def *hints, amble_error *error) {
    amble_rig *rig = check_bones(asset, error) ? find_rig(asset, hints, error) : NULL;
    if (!rig) {
        amb_asset_destroy(asset);
        return NULL;
    }
    amble_model *model = amb_hand_over(asset, rig);
    g_autoptr(GHashTable) moved = g_hash_table_new(NULL, NULL);
    model->skin_count = (int)asset->skins->len;
    model->skins = g_new(amble_skin *, model->skin_count);
    for (int i = 0; i < model->skin_count; i++) {
        model->skins[i] = skin_on_joints(rig, asset->skins->pdata[i]);
        g_hash_table_insert(moved, asset->skins->pdata[i], model->skins[i]);
    }
    for (int i = 0; i < model->piece_count; i++) {
        amble_piece *piece = model->pieces[i];
        piece->skin = g_hash_table_lookup(moved, piece->skin);
        move_to_joint(rig, &piece->joint, &piece->matrix);
    }
    amb_model_add_parts(model);
    return model;
}
