/* A caller's callback as the ground. */
#include "posture/stage.h"

/* A floor at Y = 0, and over it a roof slab from 3 to 3.5. */
typedef struct {
    int calls, largest_batch;
} House;

static void look_in_house(void *context, amble_point origin, const amble_vec3 *offsets,
                          amble_hit *hits, int count) {
    House *house = context;
    house->calls++;
    house->largest_batch = count > house->largest_batch ? count : house->largest_batch;
    for (int i = 0; i < count; i++) {
        assert_true(isfinite(offsets[i].x) && isfinite(offsets[i].y) && isfinite(offsets[i].z));
        bool on_roof = origin.y + offsets[i].y >= 3;
        if (origin.x + offsets[i].x < 1000)
            hits[i] = (amble_hit){
                (float)((on_roof ? 3.5 : 0) - origin.y), {0, 1, 0}, on_roof ? 7 : 2, on_roof};
    }
}

static amble_ground *ground_of(amble_ground_callback look_down, void *context) {
    amble_callback_ground_def def = amble_callback_ground_defaults(look_down, context);
    amble_ground *ground = amble_callback_ground_create(&def, NULL);
    assert_non_null(ground);
    return ground;
}

static void the_height_of_the_question_picks_the_storey(void **state) {
    (void)state;
    House house = {0};
    amble_ground *ground = ground_of(look_in_house, &house);
    assert_true(amble_ground_height(ground, (amble_point){0, 2, 0}, NULL) == 0);
    assert_true(amble_ground_height(ground, (amble_point){0, 3.2, 0}, NULL) == 3.5);
    assert_true(amble_ground_height(ground, (amble_point){0, INFINITY, 0}, NULL) == 3.5);
    assert_true(isnan(amble_ground_height(ground, (amble_point){2000, 2, 0}, NULL)));
    assert_null(amble_ground_grid(ground));
    amble_ground_destroy(ground);
}

static void many_points_are_asked_in_batches(void **state) {
    (void)state;
    enum {
        COUNT = 3 * AMBLE_GROUND_BATCH + 5,
        NOWHERE = 70
    };
    House house = {0};
    amble_ground *ground = ground_of(look_in_house, &house);
    amble_vec3 offsets[COUNT];
    amble_hit hits[COUNT];
    for (int i = 0; i < COUNT; i++)
        offsets[i] = (amble_vec3){i == NOWHERE ? NAN : 0, i % 3 ? 0 : 9, 0};
    assert_true(amble_ground_query(ground, (amble_point){0, 1, 0}, offsets, hits, COUNT, NULL));
    assert_int_equal(house.calls, 4);
    assert_int_equal(house.largest_batch, AMBLE_GROUND_BATCH);
    for (int i = 0; i < COUNT; i++) {
        assert_true(i == NOWHERE ? isnan(hits[i].height) : hits[i].height == (i % 3 ? -1 : 2.5f));
        assert_int_equal(hits[i].tag, i == NOWHERE ? 0 : i % 3 ? 2 : 7);
        assert_int_equal(hits[i].support, i % 3 == 0);
    }
    amble_ground_destroy(ground);
}

static void answer_the_same(void *context, amble_point origin, const amble_vec3 *offsets,
                            amble_hit *hits, int count) {
    (void)origin, (void)offsets;
    for (int i = 0; i < count; i++)
        hits[i] = *(const amble_hit *)context;
}

static amble_hit heard_for(amble_hit said) {
    amble_ground *ground = ground_of(answer_the_same, &said);
    amble_hit heard;
    assert_true(amble_ground_query(ground, (amble_point){0}, &(amble_vec3){0}, &heard, 1, NULL));
    amble_ground_destroy(ground);
    return heard;
}

static void nonsense_is_made_sound(void **state) {
    (void)state;
    const float heights[] = {INFINITY, -INFINITY, NAN, 3e38f, -3e38f};
    for (int i = 0; i < 5; i++)
        assert_true(isnan(heard_for((amble_hit){.height = heights[i]}).height));
    const amble_vec3 normals[] = {{0, 0, 0}, {NAN, 1, 0}, {0, INFINITY, 0}, {3e38f, 3e38f, 0}};
    for (int i = 0; i < 4; i++)
        assert_at(vec_from(heard_for((amble_hit){.normal = normals[i]}).normal), 0, 1, 0);
    assert_at(vec_from(heard_for((amble_hit){.normal = {30, -40, 0}}).normal), -0.6f, 0.8f, 0);
    assert_true(heard_for((amble_hit){.normal = {1, 0, 0}}).normal.y > 0);

    amble_error error;
    amble_callback_ground_def def = amble_callback_ground_defaults(NULL, NULL);
    assert_null(amble_callback_ground_create(&def, &error));
    assert_non_null(strstr(error.message, "callback"));
    assert_null(amble_callback_ground_create(NULL, NULL));
}

static void a_walker_keeps_to_the_floor_under_a_roof(void **state) {
    (void)state;
    House house = {0};
    amble_ground *ground = ground_of(look_in_house, &house);
    Stage stage = stage_with(amble_rig_builtin("human", NULL, NULL), ground, 0, 1);
    assert_true(frame_of(stage, 0).origin.y > 4); /* it came from above everything */
    amble_walker_def def = amble_walker_defaults(stage.rig);
    def.at.y = 1;
    def.command.speed = 1.3f;
    stage.walker = amble_walker_add(stage.world, &def, NULL);
    for (int tick = 0; tick < 5 * AMBLE_TICK_RATE; tick++) {
        wait_for(stage, TICK);
        assert_true(absolute(frame_of(stage, 0).origin.y - 0.95f) < 0.15f);
    }
    assert_true(frame_of(stage, 0).origin.z > 5);
    strike(stage);
    amble_ground_destroy(ground);
}

/* Level ground, with a wild answer to one question in seven. */
static void answer_wildly(void *context, amble_point origin, const amble_vec3 *offsets,
                          amble_hit *hits, int count) {
    (void)offsets;
    static const float wild[] = {INFINITY, -INFINITY, NAN, 3e38f, 9e8f, -9e8f};
    int *asked = context;
    for (int i = 0; i < count; i++) {
        hits[i] = (amble_hit){.height = (float)-origin.y};
        if (*asked >= 0 && ++*asked % 7 == 0)
            hits[i].height = hits[i].normal.x = wild[*asked / 7 % 6];
    }
}

static void wild_answers_never_spoil_a_pose(void **state) {
    (void)state;
    for (int body = 0; amble_builtin_name(body); body++) {
        int asked = -1;
        amble_ground *ground = ground_of(answer_wildly, &asked);
        Stage stage =
            stage_with(amble_rig_builtin(amble_builtin_name(body), NULL, NULL), ground, 0, 1);
        wait_for(stage, 1);
        asked = 0;
        for (int tick = 0; tick < 10 * AMBLE_TICK_RATE; tick++) {
            wait_for(stage, TICK);
            for (int i = 0; i < stage.joint_count; i++)
                assert_true(isfinite(length(placed(frame_of(stage, i), (Vec){1, 1, 1}))));
        }
        assert_true(asked > 7);
        strike(stage);
        amble_ground_destroy(ground);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_height_of_the_question_picks_the_storey),
        cmocka_unit_test(many_points_are_asked_in_batches),
        cmocka_unit_test(nonsense_is_made_sound),
        cmocka_unit_test(a_walker_keeps_to_the_floor_under_a_roof),
        cmocka_unit_test(wild_answers_never_spoil_a_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
