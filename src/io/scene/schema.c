#include "io/scene/schema.h"

#include "model/failure.h"

#define SCENE(member) offsetof(amble_scene, member)
#define TERRAIN(member) offsetof(amble_scene_terrain, member)
#define CAMERA(member) offsetof(amble_camera, member)
#define LIGHT(member) offsetof(amble_light, member)
#define WALKER(member) offsetof(amble_scene_walker, member)
#define CUE(member) offsetof(amble_cue, member)

_Static_assert(sizeof(amble_focus) == sizeof(int) && sizeof(amble_layout) == sizeof(int),
               "a word's index is stored as an int");
_Static_assert(CAMERA(pan_y) == CAMERA(pan_x) + sizeof(float), "the pan is stored as a pair");

static const char *const FOCUS_WORDS[] = {"walker", "terrain", NULL};
static const char *const LAYOUT_WORDS[] = {"rows", NULL};

const Field amb_scene_fields[] = {
    {"version", 0, FIELD_APART, ALWAYS, NULL},
    {"duration", SCENE(duration), FIELD_DOUBLE, ALWAYS, NULL},
    {"terrain", 0, FIELD_APART, ALWAYS, NULL},
    {"camera", 0, FIELD_APART, ALWAYS, NULL},
    {"light", 0, FIELD_APART, ALWAYS, NULL},
    {"walkers", 0, FIELD_APART, REQUIRED, NULL},
    {0},
};

const Field amb_terrain_fields[] = {
    {"file", TERRAIN(file), FIELD_PATH, NONZERO, NULL},
    {"seed", TERRAIN(seed), FIELD_SEED, ALWAYS, NULL},
    {"passes", TERRAIN(passes), FIELD_INT, ALWAYS, NULL},
    {"samples", TERRAIN(samples), FIELD_INT, ALWAYS, NULL},
    {"cell", TERRAIN(cell), FIELD_DOUBLE, POSITIVE, NULL},
    {0},
};

const Field amb_camera_fields[] = {
    {"focus", CAMERA(focus), FIELD_WORD, NONZERO, FOCUS_WORDS},
    {"azimuth", CAMERA(azimuth), FIELD_FLOAT, ALWAYS, NULL},
    {"elevation", CAMERA(elevation), FIELD_FLOAT, ALWAYS, NULL},
    {"zoom", CAMERA(zoom), FIELD_FLOAT, ALWAYS, NULL},
    {"pan", CAMERA(pan_x), FIELD_PAIR, NONZERO, NULL},
    {"lock_to_heading", CAMERA(lock_to_heading), FIELD_BOOL, NONZERO, NULL},
    {0},
};

const Field amb_light_fields[] = {
    {"azimuth", LIGHT(azimuth), FIELD_FLOAT, ALWAYS, NULL},
    {"elevation", LIGHT(elevation), FIELD_FLOAT, ALWAYS, NULL},
    {"sun", LIGHT(sun), FIELD_FLOAT, ALWAYS, NULL},
    {"ambient", LIGHT(ambient), FIELD_FLOAT, ALWAYS, NULL},
    {0},
};

const Field amb_walker_fields[] = {
    {"rig", WALKER(rig), FIELD_RIG, REQUIRED, NULL},
    {"height", WALKER(height), FIELD_FLOAT, POSITIVE, NULL},
    {"at", WALKER(at), FIELD_PLACE, ALWAYS, NULL},
    {"heading", WALKER(heading), FIELD_FLOAT, ALWAYS, NULL},
    {"group", 0, FIELD_APART, ALWAYS, NULL},
    {"commands", 0, FIELD_APART, ALWAYS, NULL},
    {"path", 0, FIELD_LATER, ALWAYS, NULL},
    {"speed", 0, FIELD_LATER, ALWAYS, NULL},
    {0},
};

const Field amb_group_fields[] = {
    {"count", WALKER(count), FIELD_INT, REQUIRED, NULL},
    {"layout", WALKER(layout), FIELD_WORD, ALWAYS, LAYOUT_WORDS},
    {"spacing", WALKER(spacing), FIELD_FLOAT, POSITIVE, NULL},
    {0},
};

const Field amb_command_fields[] = {
    {"t", CUE(time), FIELD_DOUBLE, REQUIRED, NULL},
    {"speed", CUE(command.speed), FIELD_FLOAT, ALWAYS, NULL},
    {"turn", CUE(command.turn), FIELD_FLOAT, ALWAYS, NULL},
    {"strafe", CUE(command.strafe), FIELD_FLOAT, NONZERO, NULL},
    {"pose", 0, FIELD_APART, ALWAYS, NULL},
    {"aim", 0, FIELD_APART, ALWAYS, NULL},
    {"release", 0, FIELD_APART, ALWAYS, NULL},
    {"edit", 0, FIELD_APART, ALWAYS, NULL},
    {0},
};

static const Field POSE_FIELDS[] = {
    {"joint", CUE(joint), FIELD_TEXT, REQUIRED, NULL},
    {"angles", CUE(angles), FIELD_VEC3, REQUIRED, NULL},
    {"seconds", CUE(seconds), FIELD_FLOAT, ALWAYS, NULL},
    {0},
};

static const Field AIM_FIELDS[] = {
    {"joint", CUE(joint), FIELD_TEXT, NONZERO, NULL},
    {"target", CUE(target), FIELD_POINT, REQUIRED, NULL},
    {"seconds", CUE(seconds), FIELD_FLOAT, ALWAYS, NULL},
    {0},
};

static const Field RELEASE_FIELDS[] = {
    {"joint", CUE(joint), FIELD_TEXT, NONZERO, NULL},
    {"seconds", CUE(seconds), FIELD_FLOAT, ALWAYS, NULL},
    {0},
};

static const Field EDIT_FIELDS[] = {
    {"joint", CUE(joint), FIELD_TEXT, REQUIRED, NULL},
    {"translation", CUE(edit.translation), FIELD_VEC3, NONZERO, NULL},
    {"rotation", CUE(edit.rotation), FIELD_VEC3, NONZERO, NULL},
    {"scale", CUE(edit.scale), FIELD_VEC3, ALWAYS, NULL},
    {0},
};

const Action amb_actions[] = {
    {"pose", AMBLE_CUE_POSE, POSE_FIELDS},
    {"aim", AMBLE_CUE_AIM, AIM_FIELDS},
    {"release", AMBLE_CUE_RELEASE, RELEASE_FIELDS},
    {"edit", AMBLE_CUE_EDIT, EDIT_FIELDS},
    {0},
};

bool amb_check_scene_size(size_t bytes, amble_error *error) {
    const size_t megabyte = 1 << 20, most = 32;
    return bytes <= most * megabyte ||
           FAIL(error, AMBLE_LIMIT, "a scene holds at most %zu MB", most);
}

enum {
    LONGEST_NAME = 24, /* that is compared */
    LETTERS_PER_SLIP = 3,
};

/* How many letters must be added, dropped, changed or swapped to turn one word into the other. */
static int slips_between(const char *typed, const char *meant) {
    int rows = (int)strnlen(typed, LONGEST_NAME), columns = (int)strnlen(meant, LONGEST_NAME);
    int slips[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            int best = i + j;
            if (i > 0 && j > 0)
                best = MIN(MIN(slips[i - 1][j], slips[i][j - 1]) + 1,
                           slips[i - 1][j - 1] + (typed[i - 1] != meant[j - 1]));
            if (i > 1 && j > 1 && typed[i - 1] == meant[j - 2] && typed[i - 2] == meant[j - 1])
                best = MIN(best, slips[i - 2][j - 2] + 1);
            slips[i][j] = best;
        }
    }
    return slips[rows][columns];
}

const char *amb_nearest_field(const Field *fields, const char *name) {
    g_autofree char *typed = g_ascii_strdown(name, -1);
    const char *nearest = NULL;
    int fewest = (int)strnlen(typed, LONGEST_NAME) / LETTERS_PER_SLIP + 1;
    for (const Field *field = fields; field->name; field++) {
        int slips = slips_between(typed, field->name);
        if (slips < fewest && field->type != FIELD_LATER) {
            fewest = slips;
            nearest = field->name;
        }
    }
    return nearest;
}
