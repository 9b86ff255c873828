/* Poses in a caller's buffer, for a skeleton whose bones are turned, scaled and out of order. */
#include "skeleton/subject.h"

#include <amble/amble.h>

enum {
    WALKERS = 3,
    LAST = WALKERS - 1
};

typedef struct {
    Subject subject;
    amble_world *world;
    amble_walker walkers[WALKERS];
    amble_matrix written[WALKERS * MOST_BONES];
} Cast;

static int open_cast(void **state) {
    Cast *cast = *state = calloc(1, sizeof *cast);
    Build build = person();
    build.twists = build.decoys = true;
    Disguise disguise = {.turns_axes = true, .shuffles = true, .scale = 0.5f, .seed = 4};
    cast->subject = found(draw_creature(build), disguise);
    amble_world_def world = amble_world_defaults();
    cast->world = amble_world_create(&world, NULL);
    for (int i = 0; i < WALKERS; i++) {
        amble_walker_def def = amble_walker_defaults(cast->subject.rig);
        def.height = 1.5f + (float)i;
        def.heading = 50 * (float)i;
        def.command.speed = 1;
        cast->walkers[i] = amble_walker_add(cast->world, &def, NULL);
    }
    return !amble_world_step(cast->world, 1.3, NULL);
}

static int close_cast(void **state) {
    Cast *cast = *state;
    amble_world_destroy(cast->world);
    dismiss(cast->subject);
    free(cast);
    return 0;
}

static amble_pose_format_def def_of(const Cast *cast, amble_pose_space space, bool of_bones) {
    amble_pose_format_def def = amble_pose_format_defaults(cast->subject.rig);
    def.space = space;
    def.of_bones = of_bones;
    return def;
}

/* Gives the last walker's. */
static const amble_matrix *written_as(Cast *cast, amble_pose_format_def def) {
    amble_pose_format *format = amble_pose_format_create(&def, NULL);
    size_t bytes = amble_pose_format_bytes(format);
    assert_true(amble_world_write_poses(cast->world, format, cast->walkers, WALKERS, cast->written,
                                        0, WALKERS * bytes, NULL));
    amble_pose_format_destroy(format);
    return cast->written + LAST * bytes / sizeof(amble_matrix);
}

static void assert_alike(amble_matrix a, amble_matrix b) {
    for (int i = 0; i < 12; i++)
        assert_float_equal(a.m[i / 4][i % 4], b.m[i / 4][i % 4], 2e-4f);
}

static void joints_come_in_each_space(void **state) {
    Cast *cast = *state;
    const amble_rig *rig = cast->subject.rig;
    const amble_matrix *joints = amble_walker_matrices(cast->world, cast->walkers[LAST]);
    int count = amble_rig_joint_count(rig);
    assert_memory_equal(written_as(cast, def_of(cast, AMBLE_POSE_WORLD, false)), joints,
                        count * sizeof *joints);
    const amble_matrix *local = written_as(cast, def_of(cast, AMBLE_POSE_LOCAL, false));
    assert_alike(local[0], joints[0]);
    for (int i = 1; i < count; i++)
        assert_alike(amble_matrix_multiply(&joints[amble_rig_joint(rig, i)->parent], &local[i]),
                     joints[i]);
    const amble_matrix *skinning = written_as(cast, def_of(cast, AMBLE_POSE_SKINNING, false));
    for (int i = 0; i < count; i++)
        assert_alike(amble_matrix_multiply(&skinning[i], &amble_rig_joint(rig, i)->rest),
                     joints[i]);
}

static void bones_come_in_each_space(void **state) {
    Cast *cast = *state;
    const amble_skeleton_def *skeleton = &cast->subject.handover->def;
    int count = amble_rig_bone_count(cast->subject.rig);
    amble_transform transforms[MOST_BONES];
    amble_matrix posed[MOST_BONES], rest[MOST_BONES], world[MOST_BONES];
    assert_true(
        amble_walker_get_bones(cast->world, cast->walkers[LAST], NULL, transforms, count, NULL));
    pose_bones(skeleton, NULL, transforms, posed);
    pose_bones(skeleton, NULL, cast->subject.handover->transforms, rest);

    memcpy(world, written_as(cast, def_of(cast, AMBLE_POSE_WORLD, true)), count * sizeof *world);
    for (int i = 0; i < count; i++)
        if (amble_rig_bone(cast->subject.rig, i)->joint >= 0)
            assert_alike(world[i], posed[i]);
    const amble_matrix *local = written_as(cast, def_of(cast, AMBLE_POSE_LOCAL, true));
    for (int i = 0; i < count; i++) {
        int parent = cast->subject.handover->parents[i];
        assert_alike(parent < 0 ? local[i] : amble_matrix_multiply(&world[parent], &local[i]),
                     world[i]);
    }
    const amble_matrix *skinning = written_as(cast, def_of(cast, AMBLE_POSE_SKINNING, true));
    for (int i = 0; i < count; i++)
        assert_alike(amble_matrix_multiply(&skinning[i], &rest[i]), world[i]);
}

static void a_skin_lists_its_own_entries_and_binds(void **state) {
    Cast *cast = *state;
    const int entries[] = {5, 2, 5};
    amble_matrix binds[3];
    for (int i = 0; i < 3; i++)
        binds[i] = matrix_from((Frame){random_turn(1, i), {(float)i, 2, -1}});
    amble_pose_format_def def = def_of(cast, AMBLE_POSE_SKINNING, false);
    def.count = 3;
    def.entries = entries;
    def.inverse_binds = binds;
    const amble_matrix *skinning = written_as(cast, def);
    const amble_matrix *joints = amble_walker_matrices(cast->world, cast->walkers[LAST]);
    for (int i = 0; i < 3; i++)
        assert_alike(skinning[i], amble_matrix_multiply(&joints[entries[i]], &binds[i]));
}

static void columns_go_anywhere_and_leave_the_gaps_alone(void **state) {
    enum {
        POSE = sizeof(float[4][4]),
        STRIDE = POSE + 3,
        UNTOUCHED = 0x5A
    };
    Cast *cast = *state;
    amble_pose_format_def def = def_of(cast, AMBLE_POSE_WORLD, false);
    def.layout = AMBLE_MATRIX_COLUMNS_4X4;
    def.count = 1;
    def.entries = (const int[]){4};
    amble_pose_format *format = amble_pose_format_create(&def, NULL);
    unsigned char buffer[WALKERS][STRIDE];
    memset(buffer, UNTOUCHED, sizeof buffer);
    assert_true(amble_world_write_poses(cast->world, format, cast->walkers, WALKERS, buffer, STRIDE,
                                        LAST * STRIDE + POSE, NULL));
    for (int i = 0; i < WALKERS; i++) {
        float columns[4][4];
        memcpy(columns, buffer[i], POSE);
        const amble_matrix *joint = &amble_walker_matrices(cast->world, cast->walkers[i])[4];
        for (int n = 0; n < 16; n++)
            assert_true(columns[n / 4][n % 4] == (n % 4 < 3 ? joint->m[n % 4][n / 4] : n == 15));
        assert_int_equal(buffer[i][POSE], UNTOUCHED);
    }
    amble_pose_format_destroy(format);
}

static void assert_says(const amble_error *error, const char *words) {
    if (!strstr(error->message, words))
        fail_msg("wanted \"%s\", and got \"%s\"", words, error->message);
}

static void a_bad_format_is_refused(void **state) {
    amble_error error = {AMBLE_OK, ""};
    amble_pose_format_def def = def_of(*state, AMBLE_POSE_SKINNING, true);
    def.inverse_binds = &(amble_matrix){0};
    assert_null(amble_pose_format_create(&def, &error));
    assert_says(&error, "bones, not 0");
    def.count = 1;
    def.entries = (const int[]){MOST_BONES};
    assert_null(amble_pose_format_create(&def, &error));
    assert_says(&error, "has no bone");
    def.space = AMBLE_POSE_LOCAL;
    assert_null(amble_pose_format_create(&def, &error));
    assert_says(&error, "for skinning");
    def.rig = NULL;
    assert_null(amble_pose_format_create(&def, &error));
    assert_says(&error, "the rig is null");
}

static void a_bad_list_or_buffer_gets_nothing_written(void **state) {
    Cast *cast = *state;
    amble_pose_format_def def = def_of(cast, AMBLE_POSE_WORLD, false);
    amble_pose_format *format = amble_pose_format_create(&def, NULL);
    amble_rig *other = amble_rig_builtin("human", NULL, NULL);
    amble_walker_def other_def = amble_walker_defaults(other);
    amble_walker stranger = amble_walker_add(cast->world, &other_def, NULL);
    size_t bytes = amble_pose_format_bytes(format);
    const struct {
        amble_walker second;
        size_t stride, room;
        const char *words;
    } cases[] = {{cast->walkers[1], 0, 2 * bytes - 1, "do not hold 2 poses"},
                 {cast->walkers[1], SIZE_MAX, 2 * bytes, "do not hold 2 poses"},
                 {cast->walkers[1], bytes - 1, 2 * bytes, "stride"},
                 {0, 0, 2 * bytes, "walker 1 of the list was removed"},
                 {stranger, 0, 2 * bytes, "\"human\""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        amble_error error = {AMBLE_OK, ""};
        amble_walker list[] = {cast->walkers[0], cases[i].second};
        assert_false(amble_world_write_poses(cast->world, format, list, 2, cast->written,
                                             cases[i].stride, cases[i].room, &error));
        assert_says(&error, cases[i].words);
        assert_memory_equal(cast->written, &(amble_matrix){0}, sizeof(amble_matrix));
    }
    assert_true(amble_walker_remove(cast->world, stranger, NULL));
    amble_rig_destroy(other);
    amble_pose_format_destroy(format);
}

#define WITH_CAST(test) cmocka_unit_test_setup_teardown(test, open_cast, close_cast)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_CAST(joints_come_in_each_space),
        WITH_CAST(bones_come_in_each_space),
        WITH_CAST(a_skin_lists_its_own_entries_and_binds),
        WITH_CAST(columns_go_anywhere_and_leave_the_gaps_alone),
        WITH_CAST(a_bad_format_is_refused),
        WITH_CAST(a_bad_list_or_buffer_gets_nothing_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
