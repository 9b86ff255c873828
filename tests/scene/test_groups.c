/* Groups: how they are placed and mixed, and how they march, wheel and gather. */
#include "scene/support.h"
#include "support/level.h"

enum {
    MOST_MEMBERS = 64
};

static amble_scene *group_scene(int count, int passes) {
    amble_scene *scene = small_scene("human");
    scene->terrain->samples = 257;
    scene->terrain->passes = passes;
    scene->walkers[0]->count = count;
    return scene;
}

static void finish(amble_player *player, amble_scene *scene) {
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

static double distance_from(const amble_player *player, int member, amble_point place) {
    amble_point own = state_of(player, member).position;
    return hypot(own.x - place.x, own.z - place.z);
}

static double least_spacing(const amble_player *player) {
    double least = INFINITY;
    for (int i = 0; i < amble_player_actor_count(player); i++)
        for (int j = 0; j < i; j++)
            least = fmin(least, distance_from(player, i, state_of(player, j).position));
    return least;
}

TEST(rings_and_a_scatter_keep_their_spacing_and_radius) {
    amble_scene *scene = group_scene(60, 0);
    amble_scene_walker *group = scene->walkers[0];
    group->layout = AMBLE_LAYOUT_RINGS;
    group->spacing = 1;
    group->radius = 6;
    group->face = AMBLE_FACE_IN;
    amble_player *player = player_of(scene, NULL);
    assert_near(least_spacing(player), 1, 0.02);
    assert_near(distance_from(player, 36, group->at), 6, 1e-4);
    assert_near(distance_from(player, 37, group->at), 7, 1e-4);
    assert_near(fabsf(state_of(player, 0).heading), 180, 1e-3);
    amble_player_destroy(player);

    group->layout = AMBLE_LAYOUT_SCATTER;
    group->radius = 9;
    player = player_of(scene, NULL);
    assert_true(least_spacing(player) >= 1);
    for (int i = 0; i < group->count; i++)
        assert_true(distance_from(player, i, group->at) <= 9);
    group->radius = 3;
    assert_refused(amble_player_create(scene, NULL, &error),
                   "group.radius: 60 walkers 1 m apart need a radius of 5.6 m");
    finish(player, scene);
}

TEST(a_matrix_places_turns_and_scales_a_member) {
    amble_scene *scene = group_scene(2, 0);
    amble_scene_walker *group = scene->walkers[0];
    group->layout = AMBLE_LAYOUT_MATRICES;
    group->at.x = 10;
    group->heading = 90;
    amble_scene_add_matrix(group, NULL);
    *amble_scene_add_matrix(group, NULL) =
        (amble_matrix){{{0, 0, -2, 1}, {0, 2, 0, 0}, {2, 0, 0, 5}}};
    amble_player *player = player_of(scene, NULL);
    assert_near(distance_from(player, 1, (amble_point){15, 0, -1}), 0, 1e-4);
    assert_near(state_of(player, 1).heading, 0, 1e-3);
    assert_near(state_of(player, 1).scale, 2, 1e-5);
    finish(player, scene);
}

TEST(a_mix_gets_its_shares_and_members_vary) {
    amble_scene *scene = group_scene(40, 0);
    amble_scene_walker *group = scene->walkers[0];
    amble_scene_add_mix(group, "robot", 0.25f, NULL);
    group->vary_size = 0.2f;
    group->vary_style = 1;
    cue_on(group, 0.1, AMBLE_CUE_LOOK, NULL)->target = (amble_point){9, 2, 9};
    amble_player *player = player_of(scene, NULL);
    assert_done(amble_player_play_to(player, 0.2, &error));
    int robots = 0, in_front = 0, leaning = 0;
    float least = 1, most = 1;
    for (int i = 0; i < group->count; i++) {
        const amble_actor *actor = amble_player_actor(player, i);
        bool is_robot = strcmp(amble_rig_name(actor->model->rig), "robot") == 0;
        amble_style style = amble_style_defaults();
        assert_done(
            amble_walker_get_style(amble_player_world(player), actor->walker, &style, &error));
        robots += is_robot;
        in_front += is_robot && i < 20;
        leaning += style.lean > 1;
        least = fminf(least, state_of(player, i).scale);
        most = fmaxf(most, state_of(player, i).scale);
    }
    assert_int_equal(robots, 10);
    assert_in_range(in_front, 2, 8);
    assert_in_range(leaning, 8, 30);
    assert_true(least >= 0.8f && least < 0.87f && most > 1.13f && most <= 1.2f);
    amble_scene_add_mix(group, "hexapod", 0.1f, NULL);
    group->gait = AMBLE_GAIT_RUN;
    assert_refused(amble_player_create(scene, NULL, &error), "hexapod has no gait \"run\"");
    finish(player, scene);
}

/* The share of left footfalls, from 3 s on, that are within two ticks of one of the first member's.
 */
static double share_in_step(const amble_scene *scene) {
    enum {
        TICKS = 12 * AMBLE_TICK_RATE,
        NEAR = 2
    };
    amble_player *player = player_of(scene, NULL);
    int footfalls[TICKS] = {0}, all = 0, together = 0;
    bool planted[MOST_MEMBERS] = {false}, on_beat[TICKS] = {false};
    for (int tick = NEAR; tick < TICKS - NEAR; tick++) {
        assert_done(amble_player_play_to(player, (double)tick / AMBLE_TICK_RATE, &error));
        for (int i = 0; i < amble_player_actor_count(player); i++) {
            amble_step step = {.size = sizeof step};
            assert_done(amble_walker_get_step(amble_player_world(player),
                                              amble_player_actor(player, i)->walker, 0, &step,
                                              &error));
            bool lands = step.planted && !planted[i];
            planted[i] = step.planted;
            footfalls[tick] += lands && i > 0;
            for (int off = -NEAR; lands && i == 0 && off <= NEAR; off++)
                on_beat[tick + off] = true;
        }
    }
    for (int tick = 3 * AMBLE_TICK_RATE; tick < TICKS - 3 * NEAR; tick++) {
        all += footfalls[tick];
        together += on_beat[tick] ? footfalls[tick] : 0;
    }
    amble_player_destroy(player);
    print_message("%d of %d footfalls are together\n", together, all);
    return (double)together / all;
}

TEST(mixed_sizes_keep_in_step_over_hills_or_do_not) {
    amble_scene *scene = group_scene(MOST_MEMBERS, 40);
    amble_scene_walker *group = scene->walkers[0];
    amble_scene_add_mix(group, "robot", 0.3f, NULL);
    group->vary_size = 0.15f;
    drive(group, 0.5, 1.3f, 0);
    drive(group, 7, 1, 5);
    assert_true(share_in_step(scene) < 0.25);
    group->in_step = true;
    assert_true(share_in_step(scene) > 0.95);
    group->vary_phase = 0.5f;
    assert_true(share_in_step(scene) < 0.4);
    amble_scene_destroy(scene);
}

TEST(ranks_stay_dressed_through_a_corner) {
    amble_scene *scene = group_scene(20, 30);
    amble_scene_walker *group = scene->walkers[0];
    group->columns = 5;
    group->spacing = 1.4f;
    group->heading = 170;
    amble_scene_add_waypoint(group, -1, (amble_point){0, NAN, 0}, NULL);
    amble_scene_add_waypoint(group, -1, (amble_point){3.47296, NAN, -19.69616}, NULL);
    amble_scene_add_waypoint(group, -1, (amble_point){33, NAN, -15}, NULL);
    amble_player *player = player_of(scene, NULL);
    double worst = 0;
    for (int second = 4; second <= 42; second++) {
        assert_done(amble_player_play_to(player, second, &error));
        amble_walker_state middle = state_of(player, 5);
        double heading = middle.heading * acos(-1) / 180;
        for (int i = 6; i < 10; i++) {
            amble_point own = state_of(player, i).position;
            double ahead = (own.x - middle.position.x) * sin(heading) +
                           (own.z - middle.position.z) * cos(heading);
            worst = fmax(worst, fabs(ahead));
        }
    }
    print_message("a rank is out of line by %.2f m at most\n", worst);
    assert_true(worst < group->spacing / 2);
    assert_near(distance_from(player, 0, group->path[2]->at), 0, 0.05);
    assert_near(least_spacing(player), 1.4, 0.05);
    finish(player, scene);
}

static void assert_gathered(const amble_player *player, amble_point goal, double radius) {
    for (int i = 0; i < amble_player_actor_count(player); i++)
        assert_true(state_of(player, i).standing && distance_from(player, i, goal) < radius);
    assert_true(least_spacing(player) > 0.55);
}

TEST(a_group_gathers_round_its_goal) {
    amble_scene *scene = group_scene(60, 30);
    amble_scene_walker *group = scene->walkers[0];
    group->spacing = 1.2f;
    group->goal = (amble_point){9, NAN, 14};
    amble_player *player = player_of(scene, NULL);
    assert_done(amble_player_play_to(player, 28, &error));
    assert_gathered(player, group->goal, 4 * 1.2 + 0.1);
    assert_near(least_spacing(player), 1.2, 0.1);
    finish(player, scene);
}

static amble_ground *load_rooms(void *context, const amble_scene_terrain *terrain,
                                amble_model **model, amble_error *failure) {
    (void)context, (void)terrain, (void)model, (void)failure;
    static Level level;
    level.count = 0;
    add_box(&level, (amble_vec3){-12, -1, -12}, (amble_vec3){12, 0, 14});
    add_box(&level, (amble_vec3){-12, 0, 4}, (amble_vec3){4, 3, 4.3f});
    add_box(&level, (amble_vec3){7, 0, 4}, (amble_vec3){12, 3, 4.3f});
    return ground_of_level(&level);
}

TEST(one_route_takes_a_group_through_a_gate) {
    amble_scene *scene = group_scene(16, 0);
    amble_scene_set_text(&scene->terrain->file, "rooms.glb", NULL);
    scene->avoidance = true;
    scene->walkers[0]->goal = (amble_point){-3, NAN, 9};
    amble_player *player =
        player_of(scene, &(amble_loader){.size = sizeof(amble_loader), .load_ground = load_rooms});
    assert_done(amble_player_play_to(player, 60, &error));
    assert_gathered(player, scene->walkers[0]->goal, 4.5);
    finish(player, scene);
}

TEST(a_member_with_no_ground_is_named) {
    amble_scene *scene = group_scene(900, 0);
    amble_scene_set_text(&scene->terrain->file, "rooms.glb", NULL);
    amble_loader loader = {.size = sizeof loader, .load_ground = load_rooms};
    assert_refused(amble_player_create(scene, &loader, &error),
                   "walkers[0].group: member 20 of 900: there is no ground");
    assert_says("make it smaller");
    amble_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rings_and_a_scatter_keep_their_spacing_and_radius),
        cmocka_unit_test(a_matrix_places_turns_and_scales_a_member),
        cmocka_unit_test(a_mix_gets_its_shares_and_members_vary),
        cmocka_unit_test(mixed_sizes_keep_in_step_over_hills_or_do_not),
        cmocka_unit_test(ranks_stay_dressed_through_a_corner),
        cmocka_unit_test(a_group_gathers_round_its_goal),
        cmocka_unit_test(one_route_takes_a_group_through_a_gate),
        cmocka_unit_test(a_member_with_no_ground_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
