/* How time is cut into frames does not change the walk. */
#include "world/script.h"

static amble_ground *hills_for(const char *body) {
    amble_hills_def hills = amble_hills_defaults();
    hills.samples = 129;
    hills.passes = 15;
    hills.cell = leg_length_of(body) / 2.7;
    return amble_hills_create(&hills, NULL);
}

/* A second of frames at a rate, where 2 a second is a hitch on every frame. */
static void step_a_second(const Trial *trial, int rate) {
    for (int frame = 0; frame < rate; frame++)
        assert_true(amble_world_step(trial->world, 1.0 / rate, NULL));
}

static void any_frame_rate_gives_the_same_bits(void **body) {
    const int rates[] = {15, 240, 2, 7, 144};
    for (int i = 0; i < COUNT(rates); i++) {
        Trial *usual = trial_begin(*body, hills_for(*body)),
              *other = trial_begin(*body, hills_for(*body));
        Dice dice = {(uint32_t)i, 0}, same_dice = dice;
        for (int second = 0; second < 20; second++) {
            give_order(usual->world, usual->walker, &dice, 1);
            give_order(other->world, other->walker, &same_dice, 1);
            /* A controller is known only at the ends of frames, so it is left out. */
            trial_command(usual, (float)(second % 4), 20, 0);
            trial_command(other, (float)(second % 4), 20, 0);
            step_a_second(usual, AMBLE_TICK_RATE);
            step_a_second(other, rates[i]);
            assert_same_bits(usual->world, usual->walker, other->world, other->walker);
        }
        trial_end(usual);
        trial_end(other);
    }
}

static void poses_between_ticks_keep_the_feet_planted(void **body) {
    const double rates[] = {240, 47};
    for (int i = 0; i < COUNT(rates); i++) {
        Trial *trial = trial_begin(*body, hills_for(*body));
        trial->frame_time = 1 / rates[i];
        trial_command(trial, 1, 15, 0);
        run_beats(trial, 5);
        trial_command(trial, 0, 0, 0);
        run_beats(trial, 2);
        assert_between(steps_taken(trial), 4 * trial->leg_count, 1000);
        conclude(trial, usual_limits());
    }
}

static void ten_kilometres_out_it_walks_as_at_the_origin(void **body) {
    amble_walker_def def = amble_walker_defaults(NULL);
    def.at.x = def.at.z = 1e4;
    Trial *far = trial_begin_with(amble_rig_builtin(*body, NULL, NULL), NULL, def);
    Trial *near = trial_begin(*body, NULL);
    trial_command(far, 1, 10, 0);
    trial_command(near, 1, 10, 0);
    run_beats(far, 8);
    run_beats(near, 8);
    for (int joint = 0; joint < amble_rig_joint_count(far->rig); joint++)
        assert_true(is_near(far->now.joints[joint].origin, near->now.joints[joint].origin, 1e-5f));
    trial_end(near);
    conclude(far, usual_limits());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOR_ALL(any_frame_rate_gives_the_same_bits),
        FOR_ALL(poses_between_ticks_keep_the_feet_planted),
        FOR_ALL(ten_kilometres_out_it_walks_as_at_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
