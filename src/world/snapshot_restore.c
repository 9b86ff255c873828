/* Restoring a snapshot, in two passes. The first checks each walker and makes room for it, and can
 * be undone. The second overwrites the world, and cannot fail. */
#include "base/error.h"
#include "base/memory.h"
#include "rig/rig.h"
#include "world/posture_state.h"
#include "world/snapshot.h"

typedef struct {
    amble_world *world;
    const amble_rig *const *rigs;
    int rig_count;
    Contents contents;
    Holdings paths;
    Holdings spares; /* pilots and postures, in the order in which walkers will take them */
    int spares_taken;
} Restoration;

/* ---- What both passes ask -------------------------------------------------------------------- */

static bool is_taken(const Restoration *job, int index) {
    return amb_stored_slot(&job->contents, index).next_free == SLOT_TAKEN;
}

/* What the world has at an index so far. */
static Walker present_walker(const amble_world *world, int index) {
    return index < world->walker_count ? *walker_at(world, index) : (Walker){0};
}

static bool can_keep_posture(const Walker *present, const amble_rig *rig) {
    return present->posture && present->rig->joint_count == rig->joint_count;
}

/* Of rigs that are alike, a walker keeps the one that it has. */
static const amble_rig *find_rig(const Restoration *job, const Walker *present,
                                 uint64_t fingerprint) {
    if (present->crowd && present->crowd->fingerprint == fingerprint)
        return present->rig;
    for (int i = 0; i < job->world->crowd_count; i++)
        if (job->world->crowds[i]->fingerprint == fingerprint)
            return job->world->crowds[i]->rig;
    for (int i = 0; i < job->rig_count; i++)
        if (amb_rig_fingerprint(job->rigs[i]) == fingerprint)
            return job->rigs[i];
    return NULL;
}

/* Finds the next walker's parts, and gives the crowd that it will sit in. */
static Crowd *read_walker(const Restoration *job, Reader *reader, const Walker *present,
                          StoredWalker *stored, amble_error *error) {
    const Label *label = &stored->label;
    if (!amb_read_label(reader, &stored->label)) {
        amb_fail_as_forged(error, "a walker");
        return NULL;
    }
    const amble_rig *rig = find_rig(job, present, label->rig);
    if (!rig) {
        amb_fail(error, AMBLE_INVALID,
                 "the snapshot was made for other rigs: one of its walkers has a rig that is "
                 "neither in the world nor among the %d given",
                 job->rig_count);
        return NULL;
    }
    Crowd *crowd = amb_crowd_for(job->world, rig, (Cadence){label->detail, label->turn}, error);
    if (!crowd || amb_read_parts(reader, crowd, stored))
        return crowd;
    amb_fail_as_forged(error, "a walker");
    return NULL;
}

static void load_pilot(const Restoration *job, const StoredWalker *stored, Pilot *pilot) {
    int path = stored->label.path;
    memcpy(pilot, stored->pilot, sizeof *pilot);
    pilot->line.path = path >= 0 && path < job->paths.count ? job->paths.items[path] : NULL;
}

/* ---- Checking, and making room --------------------------------------------------------------- */

static bool hold_spare(Restoration *job, size_t bytes, amble_error *error) {
    const amble_allocator *allocator = &job->world->allocator;
    return amb_hold(&job->spares, amb_allocate_raw(allocator, 1, bytes, error), allocator, error);
}

static bool hold_path(Restoration *job, const StoredWalker *stored, amble_error *error) {
    amble_path_def def = amble_path_defaults(NULL, stored->label.point_count);
    def.allocator = job->world->allocator;
    amble_waypoint *aligned =
        amb_allocate_raw(&def.allocator, (size_t)def.count, sizeof *aligned, error);
    if (!aligned)
        return false;
    def.points = memcpy(aligned, stored->points, (size_t)def.count * sizeof *aligned);
    amble_path *path = amble_path_create(&def, error);
    amb_release(&def.allocator, aligned);
    if (!path && error && error->status != AMBLE_OUT_OF_MEMORY)
        return amb_fail_as_forged(error, "a path");
    return amb_hold(&job->paths, path, &def.allocator, error);
}

/* Sizes set how far the ground and the neighbours are searched, so they must be a real walker's. */
static bool is_walk_sound(const StoredWalker *stored, const Body *body) {
    float scale = stored->label.scale, unit = 0;
    memcpy(&unit, stored->gait + offsetof(Gait, unit), sizeof unit);
    Planner planner;
    amb_load_planner(&planner, stored->planner, body->limb_count);
    return unit == body->leg_length * scale && unit >= SHORTEST_LEG / 2 &&
           unit <= 2 * LONGEST_LEG && amb_is_planner_sound(&planner, body->limb_count);
}

static bool prepare_trip(Restoration *job, const StoredWalker *stored, const Walker *present,
                         amble_error *error) {
    if (stored->points && !hold_path(job, stored, error))
        return false;
    Pilot pilot;
    load_pilot(job, stored, &pilot);
    if (stored->label.path >= job->paths.count || !amb_is_pilot_sound(&pilot))
        return amb_fail_as_forged(error, "a trip");
    return present->pilot || hold_spare(job, sizeof pilot, error);
}

static bool prepare_posture(Restoration *job, const StoredWalker *stored, const Walker *present,
                            const amble_rig *rig, amble_error *error) {
    if (!amb_is_stored_posture_sound(stored->posture, rig))
        return amb_fail_as_forged(error, "a posture");
    return can_keep_posture(present, rig) || hold_spare(job, posture_bytes(rig), error);
}

static bool prepare_walker(Restoration *job, Reader *reader, int index, amble_error *error) {
    StoredWalker stored;
    Walker present = present_walker(job->world, index);
    Crowd *crowd = read_walker(job, reader, &present, &stored, error);
    if (!crowd)
        return false;
    if (!is_walk_sound(&stored, crowd->body))
        return amb_fail_as_forged(error, "a walker");
    return (!stored.pilot || prepare_trip(job, &stored, &present, error)) &&
           (!stored.posture || prepare_posture(job, &stored, &present, crowd->rig, error)) &&
           amb_pages_extend(&crowd->pages, crowd->awaited++, crowd->before[PART_COUNT],
                            &job->world->allocator, error);
}

static bool prepare(Restoration *job, amble_error *error) {
    amble_world *world = job->world;
    const Header *header = &job->contents.header;
    Reader reader = job->contents.walkers;
    for (int i = 0; i < header->slot_count; i++)
        if (!amb_pages_extend(&world->walkers, i, sizeof(Walker), &world->allocator, error) ||
            (is_taken(job, i) && !prepare_walker(job, &reader, i, error)))
            return false;
    if (reader.left > 0)
        return amb_fail_as_forged(error, "a length");
    return !header->avoids ||
           amb_cells_reserve(&world->grid, header->slot_count + 1, &world->allocator, error);
}

/* Gives back whatever room is not in use, as after a failure. */
static void tidy_up(amble_world *world) {
    for (int i = world->crowd_count - 1; i >= 0; i--) {
        Crowd *crowd = world->crowds[i];
        crowd->awaited = 0;
        amb_pages_trim(&crowd->pages, place_in_pages(crowd->count).page + 1, &world->allocator);
        if (crowd->count == 0)
            amb_close_crowd(world, crowd);
    }
    amb_pages_trim(&world->walkers, place_in_pages(world->walker_count).page + 1,
                   &world->allocator);
    if (!world->avoids)
        amb_cells_release(&world->grid, &world->allocator);
}

/* ---- Overwriting ----------------------------------------------------------------------------- */

static void *take_spare(Restoration *job) {
    void *spare = job->spares.items[job->spares_taken];
    job->spares.items[job->spares_taken++] = NULL;
    return spare;
}

/* Frees what the present walker has that its successor has not taken over. */
static void retire(const amble_world *world, const Walker *present, const Walker *successor) {
    if (present->pilot != successor->pilot)
        amb_release(&world->allocator, present->pilot);
    if (present->posture != successor->posture)
        amb_release(&world->allocator, present->posture);
}

static void take_seat(amble_world *world, Crowd *crowd, int index, const StoredWalker *stored) {
    Gait gait;
    Planner planner;
    memcpy(&gait, stored->gait, crowd->bytes[PART_GAITS]);
    amb_load_planner(&planner, stored->planner, crowd->body->limb_count);
    Seat seat = {.walker = index, .has_posture = stored->posture != NULL};
    (void)amb_crowd_add(crowd, &gait, &planner, seat, &world->allocator, NULL);
    world->followers += planner.controller.in_charge;
    amb_set_alarm(world, crowd, crowd->count - 1, world->tick);
}

static void load_walker(Restoration *job, Reader *reader, int index, const Walker *present) {
    StoredWalker stored;
    Walker *walker = walker_at(job->world, index);
    Crowd *crowd = read_walker(job, reader, present, &stored, NULL);
    walker->crowd = crowd;
    walker->seat = crowd->count;
    walker->rig = crowd->rig;
    walker->scale = stored.label.scale;
    if (stored.pilot) {
        walker->pilot = present->pilot ? present->pilot : take_spare(job);
        load_pilot(job, &stored, walker->pilot);
        job->world->pilots++;
    }
    if (stored.posture) {
        walker->posture =
            can_keep_posture(present, crowd->rig) ? present->posture : take_spare(job);
        amb_load_posture(job->world, index, stored.posture);
    }
    take_seat(job->world, crowd, index, &stored);
}

static void load_walkers(Restoration *job) {
    amble_world *world = job->world;
    int count = job->contents.header.slot_count;
    Reader reader = job->contents.walkers;
    world->followers = world->pilots = 0;
    for (int i = 0; i < world->crowd_count; i++)
        world->crowds[i]->count = 0;
    for (int i = 0; i < count; i++) {
        Walker present = present_walker(world, i);
        Slot slot = amb_stored_slot(&job->contents, i);
        *walker_at(world, i) = (Walker){.generation = slot.generation, .seat = slot.next_free};
        if (slot.next_free == SLOT_TAKEN)
            load_walker(job, &reader, i, &present);
        else
            amb_forget_presence(world, i);
        retire(world, &present, walker_at(world, i));
    }
    for (int i = count; i < world->walker_count; i++)
        retire(world, walker_at(world, i), &(Walker){0});
    world->walker_count = count;
}

static void pose_gaits(void *context, int worker, Crowd *crowd, int first, int end) {
    (void)worker;
    const amble_world *world = context;
    for (; crowd->cadence.detail == AMBLE_DETAIL_FULL && first < end; first += crowd->lanes)
        world->kernel->pose(crowd_block(crowd, first), crowd->body, (float)world->fraction,
                            crowd_matrices(crowd, first), false);
}

/* Posing writes whole blocks, so it goes first. */
static void load_matrices(const Restoration *job) {
    amble_world *world = job->world;
    Reader reader = job->contents.walkers;
    amb_share_seats(world, pose_gaits, world);
    for (int i = 0; i < world->walker_count; i++) {
        const Walker *walker = walker_at(world, i);
        StoredWalker stored;
        if (walker->crowd && read_walker(job, &reader, walker, &stored, NULL) && stored.matrices)
            memcpy(crowd_matrices(walker->crowd, walker->seat), stored.matrices,
                   walker->crowd->bytes[PART_MATRICES]);
    }
}

/* They are in order, so a world with less room keeps the earliest, as a step would. */
static void load_events(const Contents *contents, EventLog *log) {
    int count = contents->header.event_count;
    log->count = count < log->room ? count : log->room;
    log->lost = log->room > 0 ? contents->header.events_lost + (count - log->count) : 0;
    for (int i = 0; i < log->count; i++)
        log->heap[i] = amb_stored_event(contents, i);
}

static void overwrite(Restoration *job) {
    amble_world *world = job->world;
    const Header *header = &job->contents.header;
    world->origin = header->origin;
    world->tick = header->tick;
    world->fraction = header->fraction;
    world->avoids = header->avoids;
    world->first_free = header->first_free;
    load_walkers(job);
    load_matrices(job);
    load_events(&job->contents, world->logs);
    Holdings old_paths = world->restored_paths;
    world->restored_paths = job->paths;
    job->paths = old_paths;
}

/* ---- The call -------------------------------------------------------------------------------- */

static bool check_rigs(const amble_rig *const *rigs, int count, amble_error *error) {
    if (count < 0 || (count > 0 && !rigs))
        return amb_fail(error, AMBLE_INVALID, "rig_count is %d, and the rigs are %snull", count,
                        rigs ? "not " : "");
    for (int i = 0; i < count; i++)
        if (!rigs[i])
            return amb_fail(error, AMBLE_INVALID, "rig %d is null", i);
    return true;
}

bool amble_world_restore(amble_world *world, const void *snapshot, size_t size,
                         const amble_rig *const *rigs, int rig_count, amble_error *error) {
    if (!world || !snapshot)
        return amb_fail(error, AMBLE_INVALID, "the %s is null", world ? "snapshot" : "world");
    Restoration job = {.world = world, .rigs = rigs, .rig_count = rig_count};
    if (!check_rigs(rigs, rig_count, error) ||
        !amb_open_snapshot(&job.contents, snapshot, size, error))
        return false;
    bool is_ready = prepare(&job, error);
    if (is_ready)
        overwrite(&job);
    amb_let_go(&job.paths, &world->allocator);
    amb_let_go(&job.spares, &world->allocator);
    tidy_up(world);
    return is_ready;
}
