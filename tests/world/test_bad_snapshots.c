/* Snapshots that are cut, altered, foreign or forged. AMBLE_FORGERIES in the environment asks for
 * more of the last, which is worth doing under the sanitizers. */
#include "world/snapshot.h"
#include "world/storm.h"

/* A world that has gone on since its snapshot, which has every kind of part but a posture. */
typedef struct {
    Assets assets;
    amble_world *world;
    Saved saved, present;
    uint64_t appearance;
} Case;

static int open_case(void **state) {
    Case *c = *state = calloc(1, sizeof *c);
    c->assets = load_assets();
    amble_world_def def = storm_world_def(&c->assets);
    c->world = amble_world_create(&def, NULL);
    amble_walker walkers[3];
    for (int i = 0; i < COUNT(walkers); i++) {
        amble_walker_def walker = amble_walker_defaults(c->assets.rigs[i]);
        walker.at.x = i;
        walker.command.speed = 1;
        walkers[i] = amble_walker_add(c->world, &walker, NULL);
    }
    send_on_trip(c->world, walkers[0], c->assets.paths[2]);
    amble_walker_remove(c->world, walkers[1], NULL);
    amble_walker_keep_time(c->world, walkers[2], 1, 0, NULL);
    amble_world_set_avoidance(c->world, true, NULL);
    amble_world_step(c->world, 1.01, NULL);
    c->saved = save(c->world);
    amble_world_step(c->world, 0.5, NULL);
    c->present = save(c->world);
    c->appearance = appearance_of(c->world);
    return 0;
}

static int close_case(void **state) {
    Case *c = *state;
    amble_world_destroy(c->world);
    free_assets(&c->assets);
    free(c->saved.bytes);
    free(c->present.bytes);
    free(c);
    return 0;
}

static void assert_refused(const Case *c, const void *bytes, size_t size, const char *words) {
    amble_error error;
    assert_false(amble_world_restore(c->world, bytes, size, NULL, 0, &error));
    assert_int_equal(error.status, AMBLE_INVALID);
    if (!strstr(error.message, words))
        fail_msg("\"%s\" should say \"%s\"", error.message, words);
}

static void assert_untouched(const Case *c) {
    assert_saves_as(c->world, c->present);
    assert_true(appearance_of(c->world) == c->appearance);
}

static void reseal(Saved saved) {
    uint64_t checksum = amb_digest(saved.bytes, saved.size - CHECKSUM_BYTES, 0);
    memcpy(saved.bytes + saved.size - CHECKSUM_BYTES, &checksum, CHECKSUM_BYTES);
}

/* Each piece ends where its memory does, and so starts at every alignment. */
static void one_that_is_cut_anywhere_is_refused(void **state) {
    const Case *c = *state;
    unsigned char *room = calloc(c->saved.size + 1, 1), *end = room + c->saved.size + 1;
    for (size_t size = 0; size < c->saved.size; size++)
        assert_refused(c, memcpy(end - size, c->saved.bytes, size), size, "cut short");
    assert_refused(c, memcpy(room, c->saved.bytes, c->saved.size), c->saved.size + 1, "runs on");
    assert_untouched(c);
    restore(c->world, (Saved){memcpy(room + 1, c->saved.bytes, c->saved.size), c->saved.size},
            &c->assets);
    free(room);
}

static void one_with_any_byte_altered_is_refused(void **state) {
    const Case *c = *state;
    for (size_t i = 0; i < c->saved.size; i++) {
        unsigned char flip = (unsigned char)(1u << i % 7 | (i % 3 == 0) << 7);
        c->saved.bytes[i] ^= flip;
        assert_refused(c, c->saved.bytes, c->saved.size,
                       i < offsetof(Header, origin) ? "snapshot" : "altered");
        c->saved.bytes[i] ^= flip;
    }
    assert_untouched(c);
}

static void assert_refused_with(const Case *c, size_t offset, const void *value, size_t size,
                                const char *words) {
    Saved copy = {memcpy(malloc(c->saved.size), c->saved.bytes, c->saved.size), c->saved.size};
    memcpy(copy.bytes + offset, value, size);
    reseal(copy);
    assert_refused(c, copy.bytes, copy.size, words);
    assert_untouched(c);
    free(copy.bytes);
}

static void one_from_another_release_or_build_is_refused(void **state) {
    assert_refused_with(*state, offsetof(Header, release), "99.1\n", 6, "release, \"99.1?\"");
    assert_refused_with(*state, offsetof(Header, layout), "other", 5, "another build");
}

static void a_free_list_that_loops_or_holds_a_walker_is_refused(void **state) {
    size_t link = sizeof(Header) + sizeof(Slot) + offsetof(Slot, next_free);
    for (int32_t next = 0; next < 4; next++)
        assert_refused_with(*state, link, &next, sizeof next, "ids");
}

static amble_rig *stilts(float foot_length) {
    amble_builder *builder = amble_builder_create("stilts", NULL);
    amble_vec3 low = {-90, -90, -90}, high = {90, 90, 90};
    amble_add_ball(builder, "pelvis", AMBLE_ROLE_PELVIS, low, high);
    for (int side = 0; side < 2; side++) {
        amble_push(builder);
        amble_translate(builder, side ? -0.1f : 0.1f, 0, 0);
        amble_add_ball(builder, side ? "right hip" : "left hip", AMBLE_ROLE_HIP, low, high);
        amble_translate(builder, 0, -0.9f, 0);
        amble_add_ball(builder, side ? "right foot" : "left foot", AMBLE_ROLE_ANKLE, low, high);
        amble_add_part(builder, AMBLE_SHAPE_BOX, 0.1f, 0.1f, foot_length);
        amble_pop(builder);
    }
    return amble_builder_finish(builder, NULL);
}

/* Its index is never given out again, and so is not on the free list. */
static void avoidance_forgets_a_walker_of_the_last_generation(void **state) {
    const Case *c = *state;
    const uint32_t last = UINT32_MAX;
    memcpy(c->saved.bytes + sizeof(Header) + offsetof(Slot, generation), &last, sizeof last);
    reseal(c->saved);
    restore(c->world, c->saved, &c->assets);
    amble_walker ids[2];
    assert_int_equal(amble_world_walkers(c->world, ids, 2), 2);
    amble_world_step(c->world, 0.2, NULL);
    assert_int_equal(c->world->grid.count, 2);
    assert_true(amble_walker_remove(c->world, ids[0], NULL));
    amble_world_step(c->world, 0.2, NULL);
    assert_int_equal(c->world->grid.count, 1);
}

static void one_for_other_rigs_is_refused(void **state) {
    const Case *c = *state;
    const amble_rig *rigs[] = {stilts(0.2f), stilts(0.2001f), stilts(0.2f)};
    amble_world_def def = amble_world_defaults();
    amble_world *world = amble_world_create(&def, NULL);
    amble_walker_def walker = amble_walker_defaults(rigs[0]);
    amble_walker id = amble_walker_add(world, &walker, NULL);
    Saved saved = save(world);
    assert_refused(c, saved.bytes, saved.size, "other rigs");
    assert_false(amble_world_restore(c->world, saved.bytes, saved.size, &rigs[1], 1, NULL));
    assert_untouched(c);
    assert_true(amble_world_restore(c->world, saved.bytes, saved.size, &rigs[1], 2, NULL));
    assert_ptr_equal(amble_walker_rig(c->world, id), rigs[2]);
    restore(c->world, c->present, &c->assets);
    amble_world_destroy(world);
    for (int i = 0; i < COUNT(rigs); i++)
        amble_rig_destroy((amble_rig *)rigs[i]);
    free(saved.bytes);
}

static void misuse_gets_a_message(void **state) {
    const Case *c = *state;
    amble_error error;
    const amble_rig *no_rig = NULL;
    assert_int_equal(amble_world_snapshot_size(NULL), 0);
    assert_int_equal(amble_world_walkers(NULL, NULL, 0), 0);
    assert_int_equal(amble_world_save(NULL, c->saved.bytes, c->saved.size, NULL), 0);
    assert_int_equal(amble_world_save(c->world, NULL, c->present.size, NULL), 0);
    assert_int_equal(amble_world_save(c->world, c->present.bytes, c->present.size - 1, &error), 0);
    assert_non_null(strstr(error.message, "has room for"));
    assert_refused(c, NULL, c->saved.size, "null");
    assert_refused(c, "{\"walkers\": []}", 15, "not a snapshot");
    assert_false(amble_world_restore(NULL, c->saved.bytes, c->saved.size, NULL, 0, NULL));
    assert_false(amble_world_restore(c->world, c->saved.bytes, c->saved.size, NULL, 1, NULL));
    assert_false(amble_world_restore(c->world, c->saved.bytes, c->saved.size, &no_rig, 1, NULL));
    assert_false(amble_world_restore(c->world, c->saved.bytes, c->saved.size, &no_rig, -1, NULL));
    assert_untouched(c);
}

/* As integers, as floats, and as the upper halves of doubles. */
static void forge(Saved saved, Dice *dice) {
    static const uint32_t WORDS[] = {0,          1,          2,          3,          7,
                                     0x100,      0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x7F800000,
                                     0xFF800000, 0x7F7FFFFF, 0x7FF00000, 0x5F000000, 0xDF000000,
                                     0x43000000, 0xC3000000, 0x00800000, 0xBF800000, 0x4B000000};
    int words = (int)(saved.size / sizeof *WORDS), at = roll_below(dice, words);
    for (int changes = 1 + roll_below(dice, 4); changes > 0; changes--) {
        memcpy(saved.bytes + (size_t)at * sizeof *WORDS, &WORDS[roll_below(dice, COUNT(WORDS))],
               sizeof *WORDS);
        at = (at + roll_below(dice, roll(dice) < 0 ? 8 : 400)) % words;
    }
    reseal(saved);
}

static void a_forgery_is_refused_or_harmless(void **state) {
    const Case *c = *state;
    const char *asked = getenv("AMBLE_FORGERIES");
    long count = asked ? strtol(asked, NULL, 10) : 600, accepted = 0;
    Dice storm = {5, 0};
    Saved base = save(c->world);
    for (long i = 0; i < count; i++) {
        if (i % 100 == 99) { /* on to another honest state */
            restore(c->world, i % 2000 == 1999 ? c->saved : base, &c->assets);
            for (int blows = 0; blows < 5; blows++)
                blow(c->world, &c->assets, &storm);
            free(base.bytes);
            base = save(c->world);
        }
        Dice dice = {(uint32_t)i, 0};
        Saved forged = {memcpy(malloc(base.size), base.bytes, base.size), base.size};
        forge(forged, &dice);
        if (amble_world_restore(c->world, forged.bytes, forged.size, c->assets.rigs, STORM_RIGS,
                                NULL)) {
            accepted++;
            assert_true(amble_world_step(c->world, 0.7, NULL));
            add_to_storm(c->world, &c->assets, &dice);
            (void)amble_world_snapshot_size(c->world);
        }
        free(forged.bytes);
    }
    assert_true(accepted > count / 4 && accepted < count - count / 20);
    restore(c->world, c->present, &c->assets);
    assert_untouched(c);
    free(base.bytes);
}

#define CASE_TEST(name) cmocka_unit_test_setup_teardown(name, open_case, close_case)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE_TEST(one_that_is_cut_anywhere_is_refused),
        CASE_TEST(one_with_any_byte_altered_is_refused),
        CASE_TEST(one_from_another_release_or_build_is_refused),
        CASE_TEST(a_free_list_that_loops_or_holds_a_walker_is_refused),
        CASE_TEST(avoidance_forgets_a_walker_of_the_last_generation),
        CASE_TEST(one_for_other_rigs_is_refused),
        CASE_TEST(misuse_gets_a_message),
        CASE_TEST(a_forgery_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
