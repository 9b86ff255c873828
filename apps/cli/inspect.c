#include "../common/extensions.h"
#include "inspect_ground.h"
#include "inspect_rig.h"
#include "inspect_scene.h"
#include "job_terrain.h"
#include "terminal.h"
#include "values.h"

// clang-format off
#define BODY_FLAGS                                                                                 \
    {"all", NULL, "List every joint and bone of a model"},                                         \
    {"height", "METRES", "Describe or export the body at this height"},                            \
    {"export", "FILE.json", "Write a rig file to start from"}
// clang-format on

typedef enum Subject {
    BODY,
    GROUND,
    SCENE,
} Subject;

static const char *body_flag(const Arguments *arguments) {
    static const Flag FLAGS[] = {BODY_FLAGS, {0}};
    return first_flag_given(arguments, FLAGS);
}

static bool is_only_a_name(const char *name) {
    return !amble_scene_rig_is_file(name) &&
           (find_word(name, amble_builtin_name) >= 0 || !g_file_test(name, G_FILE_TEST_IS_REGULAR));
}

/* A model may be a body or a level. The flags say which, or else its content does. */
static Subject subject_of(const Arguments *arguments) {
    const char *name = arguments_operand(arguments);
    if (has_extension(name, ".json"))
        return amble_is_rig_file(name) ? BODY : SCENE;
    if (body_flag(arguments) || is_only_a_name(name))
        return BODY;
    if (!has_extension(name, RIG_EXTENSIONS))
        return GROUND;
    if (!amble_is_level_file(name))
        return BODY;
    return terrain_file_flag(arguments) || amble_is_scenery_file(name) ? GROUND : BODY;
}

/* A rig file with a slip in its JSON is taken for a scene, and needs to be told of that first. */
static bool refuse_for_scene(const char *flag, const char *path, amble_error *error) {
    g_autoptr(amble_scene) scene = amble_read_scene(path, error);
    return scene && fail(error, "--%s: it goes with a body, and %s is a scene", flag, path);
}

static bool check_flags(const Arguments *arguments, Subject subject, amble_error *error) {
    if (subject == SCENE && body_flag(arguments))
        return refuse_for_scene(body_flag(arguments), arguments_operand(arguments), error);
    const char *flag = terrain_file_flag(arguments);
    if (!flag || subject == GROUND)
        return true;
    if (body_flag(arguments))
        return fail(error, "--%s: it goes with a terrain file, and --%s with a body", flag,
                    body_flag(arguments));
    return fail(error, "--%s: it goes with a terrain file, and %s is not one", flag,
                arguments_operand(arguments));
}

static bool inspect(const Arguments *arguments, amble_error *error) {
    Subject subject = subject_of(arguments);
    if (!check_flags(arguments, subject, error))
        return false;
    if (subject == BODY)
        return inspect_rig(arguments, error);
    return subject == SCENE ? inspect_scene(arguments, error) : inspect_ground(arguments, error);
}

const Command inspect_command = {
    .name = "inspect",
    .summary = "Describe a body, a terrain file or a scene",
    .operand = "FILE|RIG",
    .flags =
        (const Flag[]){
            {"json", NULL, "Print the description as JSON"},
            BODY_FLAGS,
            PACKAGE_FLAG,
            TERRAIN_FILE_FLAGS,
            {0},
        },
    .examples = "  amble inspect mech\n"
                "  amble inspect Fox.glb --height 0.6 --export fox.json\n"
                "  amble inspect valley.tif --json",
    .run = inspect,
};
