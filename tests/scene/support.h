/* What the tests of scenes and of files share. */
#ifndef AMBLE_TESTS_SCENE_SUPPORT_H
#define AMBLE_TESTS_SCENE_SUPPORT_H

#include <amble/scene.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define TEST(name) static void name(__attribute__((unused)) void **state)

static amble_error error;

#define assert_done(call)                                                                          \
    do {                                                                                           \
        if (!(call))                                                                               \
            fail_msg("%s", error.message);                                                         \
    } while (0)

#define assert_says(text)                                                                          \
    do {                                                                                           \
        if (!strstr(error.message, text))                                                          \
            fail_msg("'%s' is not in '%s'", text, error.message);                                  \
    } while (0)

#define assert_refused(call, text)                                                                 \
    do {                                                                                           \
        error = (amble_error){0};                                                                  \
        if (call)                                                                                  \
            fail_msg("accepted, instead of '%s'", text);                                           \
        assert_int_not_equal(error.status, AMBLE_OK);                                              \
        assert_says(text);                                                                         \
    } while (0)

#define assert_near(value, wanted, tolerance)                                                      \
    do {                                                                                           \
        if (!(fabs((double)(value) - (wanted)) <= (tolerance)))                                    \
            fail_msg("%s is %.9g, not %.9g", #value, (double)(value), (double)(wanted));           \
    } while (0)

static inline void drive(amble_scene_walker *walker, double time, float speed, float turn) {
    amble_scene_add_cue(walker, time, AMBLE_CUE_DRIVE, NULL)->command =
        (amble_command){speed, turn, 0};
}

static inline amble_cue *cue_on(amble_scene_walker *walker, double time, amble_cue_kind kind,
                                const char *joint) {
    amble_cue *cue = amble_scene_add_cue(walker, time, kind, NULL);
    amble_scene_set_text(&cue->joint, joint, NULL);
    return cue;
}

/* Two seconds on small hills, for one walker that has no commands yet. */
static inline amble_scene *small_scene(const char *rig) {
    amble_scene *scene = amble_scene_create();
    scene->duration = 2;
    scene->terrain->samples = 65;
    amble_scene_add_walker(scene, rig, NULL);
    return scene;
}

/* The mech, driven and posed. */
static inline amble_scene *busy_scene(void) {
    amble_scene *scene = small_scene("mech");
    amble_scene_walker *walker = scene->walkers[0];
    drive(walker, 0, 1.1f, 0);
    drive(walker, 0.71, 0.7f, 20);
    amble_cue *pose = cue_on(walker, 0.3, AMBLE_CUE_POSE, "torso");
    pose->angles = (amble_vec3){5, 30, 0};
    pose->seconds = 0.4f;
    amble_cue *aim = cue_on(walker, 0.9, AMBLE_CUE_AIM, NULL);
    aim->target = (amble_point){-8.1, 3, 12};
    aim->seconds = 0.2f;
    cue_on(walker, 1.2, AMBLE_CUE_EDIT, "launcher")->edit =
        (amble_edit){{0, 0.1f, 0}, {0, 0, 15}, {1, 1.5f, 2}};
    cue_on(walker, 1.5, AMBLE_CUE_RELEASE, NULL)->seconds = 0.3f;
    return scene;
}

/* A lift that also slides and turns, with its top 1 m over the origin at time 0. */
static inline amble_scene_platform *add_lift(amble_scene *scene) {
    amble_scene_platform *lift = amble_scene_add_platform(scene, NULL);
    *lift = (amble_scene_platform){.size = {8, 0.25f, 12},
                                   .at = {0, 1, 0},
                                   .to = {3, 2, 1},
                                   .seconds = 2,
                                   .wait = 0.5f,
                                   .turn = 20};
    return lift;
}

/* The human on a lift over level ground, given every cue that busy_scene leaves out. */
static inline amble_scene *lively_scene(void) {
    amble_scene *scene = small_scene("human");
    scene->duration = 6;
    scene->terrain->passes = 0;
    add_lift(scene);
    amble_scene_walker *walker = scene->walkers[0];
    walker->seed = 7;
    walker->gait = AMBLE_GAIT_WALK;
    walker->style.lean = 5;
    walker->limits.slope = 30;
    drive(walker, 0, 0.6f, 0);
    cue_on(walker, 0.2, AMBLE_CUE_LOOK, NULL)->target = (amble_point){5, 2, 5};
    amble_cue *style = cue_on(walker, 0.4, AMBLE_CUE_STYLE, NULL);
    assert_done(amble_style_preset("sneak", &style->style, &error));
    cue_on(walker, 0.6, AMBLE_CUE_GAIT, NULL)->gait = AMBLE_GAIT_AUTO;
    cue_on(walker, 0.9, AMBLE_CUE_SHOVE, NULL)->velocity = (amble_vec3){0.5f, 0, -0.25f};
    cue_on(walker, 1.5, AMBLE_CUE_JUMP, NULL);
    cue_on(walker, 3, AMBLE_CUE_TELEPORT, NULL)->target = (amble_point){3, NAN, 1};
    amble_cue *reach = cue_on(walker, 3.5, AMBLE_CUE_REACH, NULL);
    reach->leg = 1;
    reach->target = (amble_point){3, 2.2, 1.5};
    reach->seconds = 0.3f;
    cue_on(walker, 4, AMBLE_CUE_RESTORE, NULL)->leg = 1;
    cue_on(walker, 5, AMBLE_CUE_DISABLE, NULL);
    return scene;
}

static inline amble_walker_state state_of(const amble_player *player, int actor) {
    amble_walker_state state = {.size = sizeof state};
    assert_done(amble_walker_get_state(amble_player_world(player),
                                       amble_player_actor(player, actor)->walker, &state, &error));
    return state;
}

static inline const amble_grid *grid_of(const amble_player *player) {
    return amble_ground_grid(amble_player_terrain(player));
}

static inline amble_player *player_of(const amble_scene *scene, const amble_loader *loader) {
    amble_player *player = amble_player_create(scene, loader, &error);
    assert_done(player);
    return player;
}

static inline const amble_matrix *matrices_of(const amble_player *player, int actor) {
    return amble_walker_matrices(amble_player_world(player),
                                 amble_player_actor(player, actor)->walker);
}

#endif
