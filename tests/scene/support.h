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
    amble_scene_add_cue(walker, time, AMBLE_CUE_DRIVE)->command = (amble_command){speed, turn, 0};
}

static inline amble_cue *cue_on(amble_scene_walker *walker, double time, amble_cue_kind kind,
                                const char *joint) {
    amble_cue *cue = amble_scene_add_cue(walker, time, kind);
    amble_scene_set_text(&cue->joint, joint);
    return cue;
}

/* Two seconds on small hills, for one walker that has no commands yet. */
static inline amble_scene *small_scene(const char *rig) {
    amble_scene *scene = amble_scene_create();
    scene->duration = 2;
    scene->terrain->samples = 65;
    amble_scene_add_walker(scene, rig);
    return scene;
}

/* The mech, given a cue of every kind. */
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
