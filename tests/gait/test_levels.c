/* Walking in levels made of triangles: under roofs, between storeys, and up to walls. */
#include "gait/outings.h"
#include "support/level.h"

#define WALL 5.0f /* legs along Z */

/* A level in a body's legs, which starts with a floor. */
typedef struct {
    Level level;
    const char *body;
    float height; /* of the body, in its legs */
} Site;

static Site *site_for(const char *body) {
    static Site site;
    amble_rig *rig = amble_rig_builtin(body, NULL, NULL);
    site = (Site){.body = body, .height = amble_rig_height(rig) / amble_rig_leg_length(rig)};
    amble_rig_destroy(rig);
    add_slope(&site.level, (amble_vec3){-40, 0, -40}, (amble_vec3){40, 0, 40});
    return &site;
}

static Trial *enter(Site *site, double z, float heading) {
    float leg = leg_length_of(site->body);
    for (int i = 0; i < site->level.count; i++)
        site->level.corners[i] = vec3_from(scaled(vec_from(site->level.corners[i]), leg));
    amble_walker_def def = amble_walker_defaults(NULL);
    def.at = (amble_point){0, 0.01, z * leg};
    def.heading = heading;
    return trial_begin_with(amble_rig_builtin(site->body, NULL, NULL),
                            ground_of_level(&site->level), def);
}

static Trial *walk_in(Site *site, float speed) {
    Trial *trial = enter(site, 0, 0);
    trial_command(trial, speed, 0, 0);
    return trial;
}

static float level_of(const Trial *trial) {
    return (float)trial_state(trial).position.y / trial->leg;
}

/* The furthest that any part of the body is along an axis, in legs. */
static float furthest(const Trial *trial, Vec way) {
    float most = -INFINITY;
    for (int i = 0; i < trial->surface.spot_count; i++)
        most = fmaxf(most, dot(trial->now.points[i], way) / trial->leg);
    return most;
}

static void stay_within(Trial *trial, Vec way, float bound, double beats) {
    for (int frame = 0; frame < beats * trial->beat * AMBLE_TICK_RATE; frame++) {
        trial_frame(trial);
        assert_true(furthest(trial, way) < bound);
    }
}

static void it_walks_under_a_roof_that_it_only_just_fits(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        Site *site = site_for(body);
        float roof = site->height * 1.06f;
        add_box(&site->level, (amble_vec3){-9, roof, 3}, (amble_vec3){9, roof + 0.1f, 8});
        Trial *trial = walk_in(site, 1);
        assert_true(gets_to(trial, 10));
        assert_float_equal(level_of(trial), 0, 0.01);
        finish(trial);
    }
}

/* A sheet, a thick wall, a beam at its head, a rail at its knees, and a post at its shoulder. */
static void add_obstacle(Site *site, int kind) {
    Level *level = &site->level;
    float head = 0.93f * site->height;
    if (kind == 0)
        add_quad(level, (amble_vec3){-40, 0, WALL}, (amble_vec3){40, 0, WALL},
                 (amble_vec3){40, 9, WALL}, (amble_vec3){-40, 9, WALL});
    else if (kind == 1)
        add_box(level, (amble_vec3){-40, 0, WALL}, (amble_vec3){40, 9, WALL + 3});
    else if (kind == 2)
        add_box(level, (amble_vec3){-40, head, WALL}, (amble_vec3){40, head + 0.2f, WALL + 0.02f});
    else if (kind == 3)
        add_box(level, (amble_vec3){-40, 0.4f, WALL}, (amble_vec3){40, 0.42f, WALL + 0.01f});
    else
        add_box(level, (amble_vec3){0.2f, 0, WALL}, (amble_vec3){0.21f, 9, WALL + 0.01f});
}

static void walls_beams_rails_and_posts_stop_it_and_it_can_leave(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (int kind = 0; kind < 5; kind++) {
            Site *site = site_for(body);
            add_obstacle(site, kind);
            Trial *trial = walk_in(site, kind == 0 ? 2 : 1);
            stay_within(trial, (Vec){0, 0, 1}, WALL, 9);
            assert_true(trial_state(trial).blocked && trial_state(trial).standing);
            assert_true(furthest(trial, (Vec){0, 0, 1}) > WALL - 1.3f);
            float stopped_at = progress_of(trial);
            trial_command(trial, -0.6f, 0, 0);
            run_beats(trial, 4);
            assert_true(progress_of(trial) < stopped_at - 0.5f);
            finish(trial);
        }
    }
}

static void it_keeps_out_of_a_wall_that_it_meets_at_a_slant(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (int heading = 30; heading <= 80; heading += 25) {
            Site *site = site_for(body);
            add_obstacle(site, 0);
            Trial *trial = enter(site, WALL - 2.2, (float)heading);
            trial_command(trial, 1, 0, 0);
            stay_within(trial, (Vec){0, 0, 1}, WALL, 16);
            assert_true(trial_state(trial).blocked);
            finish(trial);
        }
    }
}

static void a_long_body_does_not_turn_through_a_corridor_s_walls(void **state) {
    (void)state;
    Site *site = site_for("quadruped");
    add_box(&site->level, (amble_vec3){0.65f, 0, -9}, (amble_vec3){1, 3, 9});
    add_box(&site->level, (amble_vec3){-1, 0, -9}, (amble_vec3){-0.65f, 3, 9});
    Trial *trial = walk_in(site, 1);
    assert_true(gets_to(trial, 3));
    trial_command(trial, 0, 0, 0);
    run_beats(trial, 3);
    trial_command(trial, 0, 30, 0);
    stay_within(trial, (Vec){1, 0, 0}, 0.7f, 6);
    assert_true(trial_state(trial).blocked);
    finish(trial);
}

/* Up to a storey and down again, with the ground floor below and a ceiling that follows it. */
static void add_flights(Site *site, bool stairs) {
    enum {
        STEPS = 18
    };
    const float tread = 0.45f, rise = 0.17f, start = 3, top = STEPS * rise;
    const float up = start + STEPS * tread, down = up + 3, end = down + STEPS * tread;
    for (int i = 0; stairs && i < STEPS; i++) {
        float y = rise * (float)(i + 1), in = tread * (float)i;
        add_box(&site->level, (amble_vec3){-3, y - rise, start + in},
                (amble_vec3){3, y, start + in + tread});
        add_box(&site->level, (amble_vec3){-3, y - rise, end - in - tread},
                (amble_vec3){3, y, end - in});
    }
    for (int sheet = 0; sheet < 2; sheet++) {
        float y = (float)sheet * (site->height + 0.9f);
        add_slope(&site->level, (amble_vec3){-3, y + top, up}, (amble_vec3){3, y + top, down});
        if (stairs && sheet == 0)
            continue;
        add_slope(&site->level, (amble_vec3){-3, y, start}, (amble_vec3){3, y + top, up});
        add_slope(&site->level, (amble_vec3){-3, y + top, down}, (amble_vec3){3, y, end});
    }
}

static void it_climbs_to_a_storey_and_down_under_a_sloping_ceiling(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (int stairs = 0; stairs < 2; stairs++) {
            Site *site = site_for(body);
            add_flights(site, stairs);
            Trial *trial = walk_in(site, 1);
            assert_true(gets_to(trial, 12.6));
            assert_float_equal(level_of(trial), 3.06, 0.1);
            assert_true(gets_to(trial, 24));
            assert_float_equal(level_of(trial), 0, 0.05);
            finish(trial);
        }
    }
}

static void it_passes_under_a_bridge_and_stops_under_a_ramp(void **state) {
    (void)state;
    Site *site = site_for("human");
    add_slope(&site->level, (amble_vec3){-3, 4, 2}, (amble_vec3){3, 0, 14});
    Trial *trial = walk_in(site, 1);
    run_beats(trial, 12);
    assert_true(trial_state(trial).blocked && level_of(trial) < 0.01f);
    assert_true(progress_of(trial) > 6.5f && progress_of(trial) < 14 - 3 * site->height);
    finish(trial);
}

/* Only one foot passes over them, so the way ahead looks smooth. */
static void a_foot_clears_the_corners_of_kerbs_beside_its_way(void **state) {
    (void)state;
    Site *site = site_for("human");
    for (int i = 0; i < 12; i++) {
        float z = 2 + 1.83f * (float)i;
        add_box(&site->level, (amble_vec3){0.09f, 0, z}, (amble_vec3){1, 0.11f, z + 0.04f});
    }
    Trial *trial = walk_in(site, 1);
    assert_true(gets_to(trial, 24));
    finish(trial);
}

static void a_start_inside_a_slab_is_not_on_its_underside(void **state) {
    (void)state;
    const double starts[] = {2.9, 3.2, 3.5, 9}, floors[] = {0, 0, 3.5, 3.5};
    for (int i = 0; i < 4; i++) {
        Site *site = site_for("human");
        add_box(&site->level, (amble_vec3){-9, 3, -9}, (amble_vec3){9, 3.5f, 9});
        amble_walker_def def = amble_walker_defaults(NULL);
        def.at.y = starts[i];
        Trial *trial = trial_begin_with(amble_rig_builtin("human", NULL, NULL),
                                        ground_of_level(&site->level), def);
        assert_float_equal(trial_state(trial).position.y, floors[i], 0.01);
        finish(trial);
    }
}

static void a_footfall_gives_the_tag_of_its_triangle(void **state) {
    (void)state;
    Level level = {0};
    add_slope(&level, (amble_vec3){-9, 0, -9}, (amble_vec3){9, 0, 2});
    add_slope(&level, (amble_vec3){-9, 0, 2}, (amble_vec3){9, 0, 9});
    amble_mesh_ground_def def = amble_mesh_ground_defaults();
    def.vertices = level.corners;
    def.vertex_count = level.count;
    def.triangle_count = 4;
    def.tags = (uint32_t[]){7, 7, 8, 8};
    Trial *trial = set_off("human", amble_mesh_ground_create(&def, NULL), FORWARD, 1);
    assert_int_equal(next_footfall(trial).tag, 7);
    assert_true(gets_to(trial, 3));
    assert_int_equal(next_footfall(trial).tag, 8);
    finish(trial);
}

static void it_does_not_jump_into_a_ceiling(void **state) {
    (void)state;
    for (int low = 0; low < 2; low++) {
        Site *site = site_for("human");
        float roof = site->height + (low ? 0.1f : 2);
        add_slope(&site->level, (amble_vec3){-9, roof, -9}, (amble_vec3){9, roof, 9});
        Trial *trial = enter(site, 0, 0);
        assert_true(amble_walker_jump(trial->world, trial->walker, 0.4f, NULL));
        float highest = 0;
        for (int frame = 0; frame < 2 * AMBLE_TICK_RATE; frame++) {
            trial_frame(trial);
            highest = fmaxf(highest, furthest(trial, (Vec){0, 1, 0}));
        }
        assert_true((highest > site->height + 0.1f) == !low);
        trial_end(trial);
    }
}

static void a_shove_does_not_send_it_through_a_wall(void **state) {
    (void)state;
    Site *site = site_for("human");
    add_obstacle(site, 0);
    Trial *trial = enter(site, WALL - 1, 0);
    assert_true(amble_walker_shove(trial->world, trial->walker, (amble_vec3){0, 0, 4}, NULL));
    stay_within(trial, (Vec){0, 0, 1}, WALL, 4);
    assert_true(progress_of(trial) > WALL - 0.9f);
    trial_end(trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_walks_under_a_roof_that_it_only_just_fits),
        cmocka_unit_test(walls_beams_rails_and_posts_stop_it_and_it_can_leave),
        cmocka_unit_test(it_keeps_out_of_a_wall_that_it_meets_at_a_slant),
        cmocka_unit_test(a_long_body_does_not_turn_through_a_corridor_s_walls),
        cmocka_unit_test(it_climbs_to_a_storey_and_down_under_a_sloping_ceiling),
        cmocka_unit_test(it_passes_under_a_bridge_and_stops_under_a_ramp),
        cmocka_unit_test(a_foot_clears_the_corners_of_kerbs_beside_its_way),
        cmocka_unit_test(a_start_inside_a_slab_is_not_on_its_underside),
        cmocka_unit_test(a_footfall_gives_the_tag_of_its_triangle),
        cmocka_unit_test(it_does_not_jump_into_a_ceiling),
        cmocka_unit_test(a_shove_does_not_send_it_through_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
