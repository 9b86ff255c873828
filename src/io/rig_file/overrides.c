/* A model, and what a rig file says in place of what would be found in it. */
#include "io/rig_file/rig_file.h"
#include "io/rig_file/values.h"
#include "model/vectors.h"

#include <math.h>

static const size_t MOST_BONE_HINTS = 4096; /* each is looked for among all the bones */
static const float MOST_CROUCH = 0.5f, FURTHEST_STANCE = 1, HALF_TURN = 180;

static const Field LEG_FIELDS[] = {
    {"hip", 0, FIELD_APART, .presence = REQUIRED},
    {"ankle", .type = FIELD_APART},
    {"toe", .type = FIELD_APART},
    {"foot", .type = FIELD_APART},
    {"knee", .type = FIELD_APART},
    {"stance", offsetof(amble_leg_hint, stance), .type = FIELD_VEC3},
    {"note", .type = FIELD_APART},
    {0},
};

static const Field BONE_FIELDS[] = {
    {"bone", 0, FIELD_APART, .presence = REQUIRED},
    {"role", offsetof(amble_bone_hint, role), FIELD_WORD, .word = amb_role_word},
    {"limits", .type = FIELD_APART},
    {"note", .type = FIELD_APART},
    {0},
};

/* ---- Bones, by name or by index -------------------------------------------------------------- */

static bool refuse_unknown(const Reader *reader, const Place *place, const Asset *asset) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < asset->nodes->len; i++)
        if (asset_node(asset, (int)i)->name)
            g_ptr_array_add(names, asset_node(asset, (int)i)->name);
    return amb_refuse_name(reader, place, "bone", json_string_value(place->value), names);
}

/* A robot's link also goes by the name of the joint that moves it. */
static bool find_named(const Reader *reader, const Place *place, const Asset *asset, int *bone) {
    const char *name = json_string_value(place->value);
    *bone = -1;
    for (int i = 0; i < (int)asset->nodes->len; i++) {
        if (g_strcmp0(asset_node(asset, i)->name, name) != 0)
            continue;
        if (*bone >= 0)
            return amb_refuse(reader, place,
                              "bones %d and %d are both called \"%.64s\"; give the number of the "
                              "one that is meant, without quotes",
                              *bone, i, name);
        *bone = i;
    }
    for (int i = 0; *bone < 0 && i < (int)asset->joint_names->len; i++)
        if (g_strcmp0(asset->joint_names->pdata[i], name) == 0)
            *bone = i;
    return *bone >= 0 || refuse_unknown(reader, place, asset);
}

static bool read_bone(const Reader *reader, const Place *object, const char *field,
                      const Asset *asset, int *bone) {
    Place place = amb_member(object, field);
    if (!place.value)
        return true;
    if (json_is_string(place.value))
        return find_named(reader, &place, asset, bone);
    if (!json_is_number(place.value))
        return amb_refuse_type(reader, &place, "a bone's name or number");
    return amb_read_field(reader, &place, &(Field){.type = FIELD_INT}, bone) &&
           ((*bone >= 0 && *bone < (int)asset->nodes->len) ||
            amb_refuse(reader, &place, "there is no bone %d; the model has %u, counted from 0",
                       *bone, asset->nodes->len));
}

/* ---- Legs and roles -------------------------------------------------------------------------- */

static bool read_leg(const Reader *reader, const Place *place, const Asset *asset,
                     amble_leg_hint *leg) {
    Place knee = amb_member(place, "knee"), stance = amb_member(place, "stance");
    *leg = (amble_leg_hint){.ankle = -1, .toe = -1, .foot = -1};
    if (!amb_read_fields(reader, place, LEG_FIELDS, leg))
        return false;
    if (vec3_length(leg->stance) > FURTHEST_STANCE)
        return amb_refuse(reader, &stance,
                          "it is in leg lengths, and may move a sole by %g at most",
                          FURTHEST_STANCE);
    return read_bone(reader, place, "hip", asset, &leg->hip) &&
           read_bone(reader, place, "ankle", asset, &leg->ankle) &&
           read_bone(reader, place, "toe", asset, &leg->toe) &&
           read_bone(reader, place, "foot", asset, &leg->foot) &&
           amb_read_direction(reader, &knee, BODY_WORDS, &leg->knee);
}

static bool read_legs(const Reader *reader, const Place *top, const Asset *asset,
                      amble_leg_hint *legs, int *count) {
    Place list = amb_member(top, "legs");
    size_t size = json_array_size(list.value);
    if (list.value && (size < 2 || size > AMBLE_MAX_LEGS))
        return amb_refuse_type(reader, &list, "a list of all its legs, from two to eight");
    for (*count = 0; *count < (int)size; ++*count) {
        Place leg = amb_item(&list, (size_t)*count);
        if (!read_leg(reader, &leg, asset, &legs[*count]))
            return false;
    }
    return true;
}

static bool read_bone_hint(const Reader *reader, const Place *place, const Asset *asset,
                           amble_bone_hint *hint) {
    Place limits = amb_member(place, "limits");
    *hint = (amble_bone_hint){.has_role = json_object_get(place->value, "role") != NULL,
                              .has_limits = limits.value != NULL,
                              .low = {-HALF_TURN, -HALF_TURN, -HALF_TURN},
                              .high = {HALF_TURN, HALF_TURN, HALF_TURN}};
    return amb_read_fields(reader, place, BONE_FIELDS, hint) &&
           read_bone(reader, place, "bone", asset, &hint->bone) &&
           amb_read_limits(reader, &limits, &hint->low, &hint->high);
}

static bool read_bone_hints(const Reader *reader, const Place *top, const Asset *asset,
                            GArray *hints) {
    json_t *kept = json_object();
    json_object_set_new(asset->overrides, "bones", kept);
    Place list = amb_member(top, "bones");
    if (!amb_check_list(reader, &list))
        return false;
    if (json_array_size(list.value) > MOST_BONE_HINTS)
        return amb_refuse(reader, &list, "it lists at most %zu bones", MOST_BONE_HINTS);
    for (size_t i = 0; i < json_array_size(list.value); i++) {
        Place place = amb_item(&list, i);
        amble_bone_hint hint;
        if (!read_bone_hint(reader, &place, asset, &hint))
            return false;
        g_autofree char *key = g_strdup_printf("%d", hint.bone);
        if (json_object_get(kept, key))
            return amb_refuse(reader, &place, "this bone is listed twice; say it all in one place");
        json_object_set(kept, key, place.value);
        g_array_append_val(hints, hint);
    }
    return true;
}

/* ---- The model ------------------------------------------------------------------------------- */

static bool read_pose(const Reader *reader, const Place *top, amble_skeleton_def *def) {
    Place up = amb_member(top, "up"), forward = amb_member(top, "forward"),
          crouch = amb_member(top, "crouch"), keep_pose = amb_member(top, "keep_pose");
    return amb_read_direction(reader, &up, AXIS_WORDS, &def->up) &&
           amb_read_direction(reader, &forward, AXIS_WORDS, &def->forward) &&
           amb_read_range(reader, &crouch, 0, MOST_CROUCH, &def->crouch) &&
           (!keep_pose.value ||
            amb_read_field(reader, &keep_pose, &(Field){.type = FIELD_BOOL}, &def->keep_pose));
}

static void add_folders(GPtrArray *all, const char *const *folders) {
    for (; folders && *folders; folders++)
        g_ptr_array_add(all, (void *)*folders);
}

/* The file's own package folders come before the caller's. */
static Asset *read_asset(const Reader *reader, const Place *top, const char *path,
                         const char *const *packages) {
    Place list = amb_member(top, "packages");
    g_auto(GStrv) listed = NULL;
    if (!amb_read_folders(reader, &list, &listed))
        return NULL;
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    add_folders(folders, (const char *const *)listed);
    add_folders(folders, packages);
    g_ptr_array_add(folders, NULL);
    Asset *asset = amb_read_body_asset(path, (const char *const *)folders->pdata, reader->error);
    if (!asset) {
        Place model = amb_member(top, "model");
        add_place(reader->error, "model: %s", path);
        amb_add_line(reader, &model);
        return NULL;
    }
    /* For an export, which gives back what the rig cannot tell. Folders are kept ready to open, and
     * bones by their numbers. */
    asset->overrides = json_copy(top->value);
    json_t *own = json_array();
    for (char **folder = listed; folder && *folder; folder++)
        json_array_append_new(own, json_string_nocheck(*folder));
    json_object_set_new(asset->overrides, "packages", own);
    return asset;
}

static void note_bone(GHashTable *named, const Asset *asset, int bone, json_t *object) {
    const char *name = asset_node(asset, bone)->name;
    if (name)
        g_hash_table_insert(named, g_strdup(name), object);
}

/* Takes the asset over. */
static amble_model *dress(const Reader *reader, const Place *top, const char *path, Asset *asset,
                          const amble_skeleton_def *def) {
    Place whole = amb_member(top, "model"), legs = amb_member(top, "legs"),
          bones = amb_member(top, "bones");
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < def->leg_count; i++)
        note_bone(named, asset, def->legs[i].hip, json_array_get(legs.value, (size_t)i));
    for (int i = 0; i < def->bone_hint_count; i++)
        note_bone(named, asset, def->bone_hints[i].bone, json_array_get(bones.value, (size_t)i));
    amble_model *model = amb_dress_asset(asset, def, reader->error);
    if (!model) {
        add_place(reader->error, "model: %s", path);
        amb_add_line_of_named(reader, &whole, named);
    }
    return model;
}

amble_model *amb_read_overridden(const Reader *reader, const Place *top, const RigHeader *header,
                                 const char *const *packages, float scale) {
    g_autoptr(Asset) asset = read_asset(reader, top, header->model, packages);
    g_autoptr(GArray) hints = g_array_new(FALSE, FALSE, sizeof(amble_bone_hint));
    amble_leg_hint legs[AMBLE_MAX_LEGS] = {0};
    amble_skeleton_def def = amble_skeleton_defaults();
    if (!asset || !read_pose(reader, top, &def) ||
        !read_legs(reader, top, asset, legs, &def.leg_count) ||
        !read_bone_hints(reader, top, asset, hints))
        return NULL;
    def.name = header->name;
    def.is_true_size = header->height > 0;
    def.legs = legs;
    def.bone_hint_count = (int)hints->len;
    def.bone_hints = (const void *)hints->data;
    def.style = json_object_get(top->value, "style") ? &header->style : NULL;
    asset->unit *= scale;
    return dress(reader, top, header->model, g_steal_pointer(&asset), &def);
}
