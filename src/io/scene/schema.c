#include "io/scene/schema.h"

#include "io/spelling.h"
#include "model/failure.h"

#define SCENE(member) offsetof(amble_scene, member)
#define TERRAIN(member) offsetof(amble_scene_terrain, member)
#define CAMERA(member) offsetof(amble_camera, member)
#define LIGHT(member) offsetof(amble_light, member)
#define WALKER(member) offsetof(amble_scene_walker, member)
#define MIX(member) offsetof(amble_scene_mix, member)
#define PLATFORM(member) offsetof(amble_scene_platform, member)
#define STYLE(member) offsetof(amble_style, member)
#define WAYPOINT(member) offsetof(amble_waypoint, member)
#define CUE(member) offsetof(amble_cue, member)

_Static_assert(sizeof(amble_focus) == sizeof(int) && sizeof(amble_layout) == sizeof(int) &&
                   sizeof(amble_gait) == sizeof(int) && sizeof(amble_up) == sizeof(int) &&
                   sizeof(amble_camera_mode) == sizeof(int) && sizeof(amble_face) == sizeof(int) &&
                   sizeof(amble_terrain_kind) == sizeof(int),
               "a word's index is stored as an int");
_Static_assert(CAMERA(pan_y) == CAMERA(pan_x) + sizeof(float), "the pan is stored as a pair");
_Static_assert(TERRAIN(cell_z) == TERRAIN(cell_x) + sizeof(double) &&
                   TERRAIN(high) == TERRAIN(low) + sizeof(double),
               "so are the cell and the range");

static const char *focus_word(int index) {
    return (const char *[]){"walker", "terrain", NULL}[index];
}

static const char *layout_word(int index) {
    return amble_layout_name((amble_layout)index);
}

static const char *face_word(int index) {
    return amble_face_name((amble_face)index);
}

static const char *terrain_word(int index) {
    return amble_terrain_name((amble_terrain_kind)index);
}

static const char *up_word(int index) {
    return amble_up_name((amble_up)index);
}

static const char *mode_word(int index) {
    return amble_camera_mode_name((amble_camera_mode)index);
}

static const char *gait_word(int index) {
    return amble_gait_name((amble_gait)index);
}

const Field amb_scene_fields[] = {
    {"version", 0, FIELD_APART, .presence = ALWAYS},
    {"duration", SCENE(duration), FIELD_DOUBLE, .presence = ALWAYS},
    {"avoidance", SCENE(avoidance), FIELD_BOOL, .presence = NONZERO},
    {"terrain", 0, FIELD_APART, .presence = ALWAYS},
    {"packages", 0, FIELD_APART, .presence = ALWAYS},
    {"platforms", 0, FIELD_APART, .presence = ALWAYS},
    {"camera", 0, FIELD_APART, .presence = ALWAYS},
    {"light", 0, FIELD_APART, .presence = ALWAYS},
    {"walkers", 0, FIELD_APART, .presence = REQUIRED},
    {"$schema", SCENE(schema), FIELD_TEXT, .presence = NONZERO},
    {0},
};

enum {
    HILLS = KIND(AMBLE_TERRAIN_HILLS),
    STAIRS = KIND(AMBLE_TERRAIN_STAIRS),
    RAMP = KIND(AMBLE_TERRAIN_RAMP),
    COURSE = KIND(AMBLE_TERRAIN_COURSE),
};

const Field amb_terrain_fields[] = {
    {"file", TERRAIN(file), FIELD_PATH, .presence = NONZERO},
    {"kind", TERRAIN(kind), FIELD_WORD, NONZERO, .word = terrain_word},
    {"seed", TERRAIN(seed), FIELD_SEED, ALWAYS, .kinds = HILLS | COURSE},
    {"passes", TERRAIN(passes), FIELD_INT, ALWAYS, .kinds = HILLS},
    {"samples", TERRAIN(samples), FIELD_INT, ALWAYS, .kinds = HILLS},
    {"cell", TERRAIN(cell), FIELD_DOUBLE, POSITIVE, .kinds = HILLS},
    {"scale", TERRAIN(scale), FIELD_DOUBLE, POSITIVE, .kinds = STAIRS | RAMP | COURSE},
    {"rise", TERRAIN(rise), FIELD_DOUBLE, POSITIVE, .kinds = STAIRS},
    {"tread", TERRAIN(tread), FIELD_DOUBLE, POSITIVE, .kinds = STAIRS},
    {"count", TERRAIN(count), FIELD_INT, ALWAYS, .kinds = STAIRS},
    {"slope", TERRAIN(slope), FIELD_DOUBLE, ALWAYS, .kinds = RAMP},
    {"length", TERRAIN(length), FIELD_DOUBLE, POSITIVE, .kinds = RAMP},
    {"platform", TERRAIN(platform), FIELD_BOOL, ALWAYS, .kinds = COURSE},
    {0},
};

const Field amb_terrain_file_fields[] = {
    {"file", TERRAIN(file), FIELD_PATH, .presence = REQUIRED},
    {"cell", TERRAIN(cell_x), FIELD_CELL, .presence = POSITIVE},
    {"range", TERRAIN(low), FIELD_SPAN, .presence = NONZERO},
    {"height_scale", TERRAIN(height_scale), FIELD_DOUBLE, .presence = POSITIVE},
    {"smooth", TERRAIN(smooth), FIELD_INT, .presence = NONZERO},
    {"window", TERRAIN(window), FIELD_WINDOW, .presence = NONZERO},
    {"step", TERRAIN(step), FIELD_INT, .presence = POSITIVE},
    {"columns", TERRAIN(columns), FIELD_INT, .presence = POSITIVE},
    {"up", TERRAIN(up), FIELD_WORD, NONZERO, .word = up_word},
    {"scale", TERRAIN(scale), FIELD_DOUBLE, .presence = POSITIVE},
    {0},
};

const Field amb_platform_fields[] = {
    {"size", PLATFORM(size), FIELD_VEC3, .presence = REQUIRED},
    {"at", PLATFORM(at), FIELD_POINT, .presence = REQUIRED},
    {"to", PLATFORM(to), FIELD_POINT, .presence = OPTIONAL},
    {"seconds", PLATFORM(seconds), FIELD_FLOAT, .presence = ALWAYS},
    {"wait", PLATFORM(wait), FIELD_FLOAT, .presence = NONZERO},
    {"heading", PLATFORM(heading), FIELD_FLOAT, .presence = NONZERO},
    {"turn", PLATFORM(turn), FIELD_FLOAT, .presence = NONZERO},
    {0},
};

const Field amb_camera_fields[] = {
    {"mode", CAMERA(mode), FIELD_WORD, NONZERO, .word = mode_word},
    {"orbit_rate", CAMERA(orbit_rate), FIELD_FLOAT, ALWAYS, .kinds = KIND(AMBLE_CAMERA_ORBIT)},
    {"at", CAMERA(at), FIELD_POINT, OPTIONAL, .kinds = KIND(AMBLE_CAMERA_FIXED)},
    {"look_at", CAMERA(look_at), FIELD_POINT, OPTIONAL, .kinds = KIND(AMBLE_CAMERA_FIXED)},
    {"field_of_view", CAMERA(field_of_view), FIELD_FLOAT, .presence = POSITIVE},
    {"focus", CAMERA(focus), FIELD_WORD, NONZERO, .word = focus_word},
    {"azimuth", CAMERA(azimuth), FIELD_FLOAT, .presence = ALWAYS},
    {"elevation", CAMERA(elevation), FIELD_FLOAT, .presence = ALWAYS},
    {"zoom", CAMERA(zoom), FIELD_FLOAT, .presence = ALWAYS},
    {"pan", CAMERA(pan_x), FIELD_PAIR, .presence = NONZERO},
    {"lock_to_heading", CAMERA(lock_to_heading), FIELD_BOOL, .presence = NONZERO},
    {0},
};

const Field amb_light_fields[] = {
    {"azimuth", LIGHT(azimuth), FIELD_FLOAT, .presence = ALWAYS},
    {"elevation", LIGHT(elevation), FIELD_FLOAT, .presence = ALWAYS},
    {"sun", LIGHT(sun), FIELD_FLOAT, .presence = ALWAYS},
    {"ambient", LIGHT(ambient), FIELD_FLOAT, .presence = ALWAYS},
    {0},
};

const Field amb_style_fields[] = {
    {"preset", 0, FIELD_APART, .presence = ALWAYS},
    {"stride", STYLE(stride), FIELD_FLOAT, .presence = ALWAYS},
    {"step_height", STYLE(step_height), FIELD_FLOAT, .presence = ALWAYS},
    {"stance_width", STYLE(stance_width), FIELD_FLOAT, .presence = ALWAYS},
    {"crouch", STYLE(crouch), FIELD_FLOAT, .presence = ALWAYS},
    {"bounce", STYLE(bounce), FIELD_FLOAT, .presence = ALWAYS},
    {"sway", STYLE(sway), FIELD_FLOAT, .presence = ALWAYS},
    {"lean", STYLE(lean), FIELD_FLOAT, .presence = ALWAYS},
    {"arm_swing", STYLE(arm_swing), FIELD_FLOAT, .presence = ALWAYS},
    {"asymmetry", STYLE(asymmetry), FIELD_FLOAT, .presence = ALWAYS},
    {"idle", STYLE(idle), FIELD_FLOAT, .presence = ALWAYS},
    {0},
};

static const Field LIMITS_FIELDS[] = {
    {"step_up", WALKER(limits.step_up), FIELD_FLOAT, .presence = POSITIVE},
    {"drop", WALKER(limits.drop), FIELD_FLOAT, .presence = POSITIVE},
    {"slope", WALKER(limits.slope), FIELD_FLOAT, .presence = POSITIVE},
    {0},
};

static const Field VARY_FIELDS[] = {
    {"size", WALKER(vary_size), FIELD_FLOAT, .presence = NONZERO},
    {"style", WALKER(vary_style), FIELD_FLOAT, .presence = NONZERO},
    {"phase", WALKER(vary_phase), FIELD_FLOAT, .presence = NONZERO},
    {0},
};

const Field amb_group_fields[] = {
    {"count", WALKER(count), FIELD_INT, .presence = ALWAYS},
    {"layout", WALKER(layout), FIELD_WORD, NONZERO, .word = layout_word},
    {"spacing", WALKER(spacing), FIELD_FLOAT, .presence = POSITIVE},
    {"columns", WALKER(columns), FIELD_INT, .presence = POSITIVE},
    {"radius", WALKER(radius), FIELD_FLOAT, .presence = POSITIVE},
    {"face", WALKER(face), FIELD_WORD, NONZERO, .word = face_word},
    {"in_step", WALKER(in_step), FIELD_BOOL, .presence = NONZERO},
    {"cadence", WALKER(cadence), FIELD_FLOAT, .presence = POSITIVE},
    {"vary", 0, FIELD_OBJECT, NONZERO, .fields = VARY_FIELDS},
    {"mix", 0, FIELD_APART, .presence = ALWAYS},
    {"matrices", 0, FIELD_APART, .presence = ALWAYS},
    {0},
};

const Field amb_mix_fields[] = {
    {"rig", MIX(rig), FIELD_RIG, .presence = REQUIRED},
    {"share", MIX(share), FIELD_FLOAT, .presence = REQUIRED},
    {"height", MIX(height), FIELD_FLOAT, .presence = POSITIVE},
    {"style", MIX(style), FIELD_STYLE, ALWAYS, .kinds = KIND(true)}, /* by has_style */
    {0},
};

const Field amb_walker_fields[] = {
    {"rig", WALKER(rig), FIELD_RIG, .presence = REQUIRED},
    {"height", WALKER(height), FIELD_FLOAT, .presence = POSITIVE},
    {"at", WALKER(at), FIELD_PLACE, .presence = ALWAYS},
    {"heading", WALKER(heading), FIELD_FLOAT, .presence = ALWAYS},
    {"seed", WALKER(seed), FIELD_SEED, .presence = NONZERO},
    {"gait", WALKER(gait), FIELD_WORD, NONZERO, .word = gait_word},
    {"style", WALKER(style), FIELD_STYLE, .presence = NONZERO},
    {"limits", 0, FIELD_OBJECT, NONZERO, .fields = LIMITS_FIELDS},
    {"group", 0, FIELD_APART, .presence = ALWAYS},
    {"commands", 0, FIELD_APART, .presence = ALWAYS},
    {"path", 0, FIELD_APART, .presence = ALWAYS},
    {"goal", WALKER(goal), FIELD_PLACE, .presence = OPTIONAL},
    {"speed", WALKER(speed), FIELD_FLOAT, .presence = POSITIVE},
    {"arrive", WALKER(arrive), FIELD_DOUBLE, .presence = POSITIVE},
    {"facing", WALKER(facing), FIELD_FLOAT, .presence = OPTIONAL},
    {0},
};

const Field amb_waypoint_fields[] = {
    {"at", WAYPOINT(at), FIELD_PLACE, .presence = REQUIRED},
    {"speed", WAYPOINT(speed), FIELD_FLOAT, .presence = POSITIVE},
    {"pause", WAYPOINT(pause), FIELD_FLOAT, .presence = NONZERO},
    {0},
};

static const Field GO_FIELDS[] = {
    {"goal", CUE(target), FIELD_PLACE, .presence = REQUIRED},
    {"speed", CUE(command.speed), FIELD_FLOAT, .presence = POSITIVE},
    {"facing", CUE(heading), FIELD_FLOAT, .presence = OPTIONAL},
    {0},
};

static const Field POSE_FIELDS[] = {
    {"joint", CUE(joint), FIELD_TEXT, .presence = REQUIRED},
    {"angles", CUE(angles), FIELD_VEC3, .presence = REQUIRED},
    {"seconds", CUE(seconds), FIELD_FLOAT, .presence = ALWAYS},
    {0},
};

static const Field AIM_FIELDS[] = {
    {"joint", CUE(joint), FIELD_TEXT, .presence = NONZERO},
    {"target", CUE(target), FIELD_POINT, .presence = REQUIRED},
    {"seconds", CUE(seconds), FIELD_FLOAT, .presence = ALWAYS},
    {0},
};

static const Field RELEASE_FIELDS[] = {
    {"joint", CUE(joint), FIELD_TEXT, .presence = NONZERO},
    {"seconds", CUE(seconds), FIELD_FLOAT, .presence = ALWAYS},
    {0},
};

static const Field EDIT_FIELDS[] = {
    {"joint", CUE(joint), FIELD_TEXT, .presence = REQUIRED},
    {"translation", CUE(edit.translation), FIELD_VEC3, .presence = NONZERO},
    {"rotation", CUE(edit.rotation), FIELD_VEC3, .presence = NONZERO},
    {"scale", CUE(edit.scale), FIELD_VEC3, .presence = ALWAYS},
    {0},
};

static const Field LOOK_FIELDS[] = {
    {"target", CUE(target), FIELD_POINT, .presence = REQUIRED},
    {"seconds", CUE(seconds), FIELD_FLOAT, .presence = ALWAYS},
    {0},
};

static const Field JUMP_FIELDS[] = {
    {"height", CUE(height), FIELD_FLOAT, .presence = POSITIVE},
    {0},
};

static const Field SHOVE_FIELDS[] = {
    {"velocity", CUE(velocity), FIELD_LEVEL, .presence = REQUIRED},
    {0},
};

static const Field TELEPORT_FIELDS[] = {
    {"at", CUE(target), FIELD_PLACE, .presence = REQUIRED},
    {"heading", CUE(heading), FIELD_FLOAT, .presence = OPTIONAL},
    {0},
};

static const Field REACH_FIELDS[] = {
    {"leg", CUE(leg), FIELD_INT, .presence = REQUIRED},
    {"target", CUE(target), FIELD_POINT, .presence = REQUIRED},
    {"seconds", CUE(seconds), FIELD_FLOAT, .presence = ALWAYS},
    {0},
};

static const Field LEG_FIELDS[] = {
    {"leg", CUE(leg), FIELD_INT, .presence = REQUIRED},
    {0},
};

const Field amb_command_fields[] = {
    {"t", CUE(time), FIELD_DOUBLE, .presence = REQUIRED},
    {"speed", CUE(command.speed), FIELD_FLOAT, ALWAYS, .kinds = KIND(AMBLE_CUE_DRIVE)},
    {"turn", CUE(command.turn), FIELD_FLOAT, ALWAYS, .kinds = KIND(AMBLE_CUE_DRIVE)},
    {"strafe", CUE(command.strafe), FIELD_FLOAT, NONZERO, .kinds = KIND(AMBLE_CUE_DRIVE)},
    {"gait", CUE(gait), FIELD_WORD, ALWAYS, KIND(AMBLE_CUE_GAIT), .word = gait_word},
    {"style", CUE(style), FIELD_STYLE, ALWAYS, .kinds = KIND(AMBLE_CUE_STYLE)},
    {"go", 0, FIELD_OBJECT, ALWAYS, KIND(AMBLE_CUE_GO), .fields = GO_FIELDS},
    {"jump", 0, FIELD_OBJECT, ALWAYS, KIND(AMBLE_CUE_JUMP), .fields = JUMP_FIELDS},
    {"shove", 0, FIELD_OBJECT, ALWAYS, KIND(AMBLE_CUE_SHOVE), .fields = SHOVE_FIELDS},
    {"teleport", 0, FIELD_OBJECT, ALWAYS, KIND(AMBLE_CUE_TELEPORT), .fields = TELEPORT_FIELDS},
    {"reach", 0, FIELD_OBJECT, ALWAYS, KIND(AMBLE_CUE_REACH), .fields = REACH_FIELDS},
    {"disable", 0, FIELD_OBJECT, ALWAYS, KIND(AMBLE_CUE_DISABLE), .fields = LEG_FIELDS},
    {"restore", 0, FIELD_OBJECT, ALWAYS, KIND(AMBLE_CUE_RESTORE), .fields = LEG_FIELDS},
    {"pose", 0, FIELD_OBJECT, ALWAYS, KIND(AMBLE_CUE_POSE), .fields = POSE_FIELDS},
    {"aim", 0, FIELD_OBJECT, ALWAYS, KIND(AMBLE_CUE_AIM), .fields = AIM_FIELDS},
    {"look", 0, FIELD_OBJECT, ALWAYS, KIND(AMBLE_CUE_LOOK), .fields = LOOK_FIELDS},
    {"release", 0, FIELD_OBJECT, ALWAYS, KIND(AMBLE_CUE_RELEASE), .fields = RELEASE_FIELDS},
    {"edit", 0, FIELD_OBJECT, ALWAYS, KIND(AMBLE_CUE_EDIT), .fields = EDIT_FIELDS},
    {0},
};

const Field *amb_find_field(const Field *fields, const char *name) {
    for (const Field *field = fields; field && field->name; field++)
        if (g_str_equal(field->name, name))
            return field;
    return NULL;
}

const char *amb_nearest_field(const Field *fields, const char *name) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Field *field = fields; field->name; field++)
        g_ptr_array_add(names, (void *)field->name);
    return amb_nearest_name(names, name);
}
