#include "misuse/spoil.h"

#include <float.h>
#include <limits.h>
#include <stdlib.h>

amble_rig *rig;
amble_world *world;
amble_walker walker;
static amble_walker removed;

typedef struct {
    unsigned char *bytes;
    size_t size;
} Snapshot;

/* One making of the call. Rounds come in pairs: with an amble_error, and then without. */
static struct {
    const char *file;
    int line, number;
    int ways_passed;    /* of spoiling it, that this round has met so far */
    const char *spoilt; /* or NULL on the last round, which is sound */
    int way;
    bool may_work, has_error, is_judged;
    amble_status status; /* the one that it should fail with; or AMBLE_OK for INVALID or LIMIT */
    amble_error error;
    Snapshot before;
} turn;
static int complaints;

static void complain(const char *text) {
    print_error("%s:%d: with %s (way %d), %s %s\n", turn.file, turn.line,
                turn.spoilt ? turn.spoilt : "nothing spoilt", turn.way, text, turn.error.message);
    complaints++;
}

static Snapshot snapshot(void) {
    size_t size = amble_world_snapshot_size(world);
    Snapshot taken = {malloc(size), size};
    assert_int_equal(amble_world_save(world, taken.bytes, size, NULL), size);
    return taken;
}

static bool world_has_changed(void) {
    Snapshot now = snapshot();
    bool differs =
        now.size != turn.before.size || memcmp(now.bytes, turn.before.bytes, now.size) != 0;
    free(now.bytes);
    return differs;
}

static bool world_still_walks(void) {
    bool is_sound = amble_world_step(world, 0.25, NULL);
    const amble_matrix *joints = amble_walker_matrices(world, walker);
    for (int i = 0; joints && i < amble_rig_joint_count(rig); i++)
        for (int cell = 0; cell < 12; cell++)
            is_sound = is_sound && isfinite(joints[i].m[cell / 4][cell % 4]);
    return is_sound;
}

void misuses_begin(const char *file, int line) {
    turn.file = file;
    turn.line = line;
    turn.number = -1;
}

bool misuses_next(void) {
    if (turn.number >= 0 && !turn.is_judged)
        complain("nothing was judged");
    if (turn.number == 0 && !turn.spoilt)
        complain("there was nothing to spoil");
    free(turn.before.bytes);
    turn.before.bytes = NULL;
    if (turn.number >= 0 && !turn.spoilt) {
        turn.file = NULL;
        return false;
    }
    turn.number++;
    turn.ways_passed = turn.way = 0;
    turn.spoilt = NULL;
    turn.may_work = turn.has_error = turn.is_judged = false;
    turn.status = turn.error.status = AMBLE_OK;
    turn.error.message[0] = 0;
    turn.before = snapshot();
    return true;
}

amble_error *misuse_error(void) {
    turn.has_error = turn.number % 2 == 0;
    return turn.has_error ? &turn.error : NULL;
}

static bool is_explained(void) {
    amble_status status = turn.error.status;
    bool is_usual = status == AMBLE_INVALID || status == AMBLE_LIMIT;
    return turn.error.message[0] &&
           (turn.status ? status == turn.status : is_usual || turn.may_work);
}

void misuse_judge(bool worked) {
    turn.is_judged = true;
    if (!turn.spoilt) {
        if (!worked)
            complain("it failed:");
    } else if (worked) {
        if (!turn.may_work)
            complain("it passed in silence");
        else if (!world_still_walks())
            complain("it passed, and left a pose that is not finite");
        assert_true(amble_world_restore(world, turn.before.bytes, turn.before.size,
                                        (const amble_rig *[]){rig}, 1, NULL));
    } else {
        if (turn.has_error && !is_explained())
            complain("it gave the wrong status, or no message:");
        if (world_has_changed())
            complain("it changed the world, though it failed:");
    }
}

void *misuse_judge_made(void *made) {
    misuse_judge(made != NULL);
    return made;
}

int spoil(const char *what, int ways) {
    int way = turn.number / 2 - turn.ways_passed + 1;
    turn.ways_passed += ways;
    if (way < 1 || way > ways)
        return 0;
    turn.spoilt = what;
    turn.way = way;
    return way;
}

double spoil_number(const char *what, double good, bool is_nan_bad) {
    const double values[] = {good, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, NAN};
    int way = spoil(what, is_nan_bad ? 5 : 4);
    turn.may_work = turn.may_work || (way && isfinite(values[way]));
    return values[way];
}

int spoil_index(const char *what, int good, int start, int end) {
    const int values[] = {good, start - 1, end, INT_MIN, INT_MAX};
    return values[spoil(what, 4)];
}

amble_walker spoil_id(amble_walker good) {
    const amble_walker values[] = {good, removed, 0, UINT64_MAX};
    int way = spoil("the id", 3);
    turn.status = way ? AMBLE_STALE : turn.status;
    return values[way];
}

size_t spoil_size(size_t good) {
    const size_t word = sizeof good;
    const size_t values[] = {good, 0, word, word + word / 2, good + word, SIZE_MAX};
    return values[spoil("the size", 5)];
}

static void *allocate_nothing(void *context, size_t bytes) {
    (void)context, (void)bytes;
    return NULL;
}

static void release_nothing(void *context, void *memory) {
    (void)context, (void)memory;
    fail_msg("an allocator was given memory that it never gave");
}

amble_allocator spoil_allocator(void) {
    const amble_allocator values[] = {{NULL, NULL, NULL},
                                      {allocate_nothing, release_nothing, NULL},
                                      {NULL, release_nothing, NULL}};
    int way = spoil("the allocator", 2);
    turn.status = way ? AMBLE_OUT_OF_MEMORY : turn.status;
    return values[way];
}

int misuse_set_up(void **state) {
    (void)state;
    amble_world_def world_def = amble_world_defaults();
    world_def.max_events = 1;
    world = amble_world_create(&world_def, NULL);
    rig = amble_rig_builtin("mech", NULL, NULL);
    amble_walker_def def = amble_walker_defaults(rig);
    def.command.speed = 1;
    /* The live walker takes the removed one's slot, so that only the generation tells them apart.
     */
    removed = amble_walker_add(world, &def, NULL);
    amble_walker_remove(world, removed, NULL);
    walker = amble_walker_add(world, &def, NULL);
    complaints = 0;
    turn.file = NULL;
    return !walker || !amble_world_step(world, 3, NULL);
}

int misuse_tear_down(void **state) {
    (void)state;
    if (turn.file)
        complain("it never came back");
    amble_world_destroy(world);
    amble_rig_destroy(rig);
    return complaints;
}
