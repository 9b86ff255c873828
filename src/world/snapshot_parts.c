/* Pilots and postures as a snapshot holds them: their own bytes, less pointers and padding. */
#include "base/digest.h"
#include "base/seams.h"
#include "rig/rig.h"
#include "world/posture_state.h"
#include "world/snapshot.h"

#define LONGEST_INTERVAL (3600 * AMBLE_TICK_RATE)
#define MOST_TRIES 1000 /* far more than a pilot makes, and far from overflowing */

uint64_t amb_snapshot_layout(void) {
    const uint32_t sizes[] = {sizeof(Gait),         sizeof(Step),
                              sizeof(Leg),          sizeof(Pilot),
                              sizeof(PostureJoint), (uint32_t)amb_stored_planner_bytes(0)};
    return amb_digest(sizes, sizeof sizes, 0);
}

/* ---- Pilots ---------------------------------------------------------------------------------- */

static const Seam PILOT_SEAMS[] = {PADDING(Pilot, task, due),
                                   PADDING(Pilot, interval, line.start), /* and the pointer */
                                   FLAGS(Pilot, at_hairpin, at_hairpin, speed),
                                   FLAGS(Pilot, in_formation, in_formation, mark),
                                   FLAGS(Pilot, is_proven, is_proven, furthest),
                                   END_OF_SEAMS};

void amb_store_pilot(unsigned char *bytes, const Pilot *pilot) {
    memcpy(bytes, pilot, sizeof *pilot);
    clear_seams(bytes, 0, PILOT_SEAMS);
}

/* The pilot reads the point after a hairpin or a pause, and scans points up to the line's end. */
static bool keeps_to_path(const Pilot *pilot) {
    const amble_path *path = pilot->line.path;
    int last = path->count - 1;
    bool has_docked = pilot->task != TASK_WALK && pilot->task != TASK_DOCK;
    return pilot->pause_at >= 0 && pilot->pause_at <= last - (pilot->task == TASK_PAUSE) &&
           pilot->scanned >= 0 && pilot->scanned <= last - pilot->at_hairpin &&
           !(has_docked && pilot->at_hairpin) && pilot->stop_short >= 0 &&
           pilot->line.to <= path->knots[last].along;
}

static bool is_count_of_tries(int tries) {
    return tries >= 0 && tries <= MOST_TRIES;
}

bool amb_is_pilot_sound(const Pilot *pilot) {
    return are_seams_sound(pilot, PILOT_SEAMS) && pilot->task > TASK_NONE &&
           pilot->task <= TASK_DONE && is_tick(pilot->due) && pilot->interval > 0 &&
           pilot->interval <= LONGEST_INTERVAL && is_tick_or_never(pilot->marked_at) &&
           is_tick(pilot->stalled_at) && is_tick(pilot->resumes_at) && is_tick(pilot->arrived_at) &&
           is_count_of_tries(pilot->retries) && is_count_of_tries(pilot->redocks) &&
           is_under_way(pilot) == (pilot->line.path != NULL) &&
           (!pilot->line.path || keeps_to_path(pilot));
}

/* ---- Postures -------------------------------------------------------------------------------- */

static const Seam JOINT_SEAMS[] = {FLAGS(PostureJoint, has_sight, has_sight, sight),
                                   FLAGS(PostureJoint, sight.trims, sight.lets_go_behind, target),
                                   FLAGS(PostureJoint, catching_up, setting_off, first_aim),
                                   FLAGS(PostureJoint, edited, edited, edit),
                                   FLAGS(PostureJoint, carries_leg, changed, angles),
                                   LAST_PADDING(PostureJoint, from_gait),
                                   END_OF_SEAMS};

/* What comes before says whose it is. */
#define STORED_FROM offsetof(Posture, busy_until)

static size_t offset_of_joint(int index) {
    return offsetof(Posture, joints) - STORED_FROM + (size_t)index * sizeof(PostureJoint);
}

size_t amb_stored_posture_bytes(const amble_rig *rig) {
    return offset_of_joint(rig->joint_count);
}

void amb_store_posture(unsigned char *bytes, const Posture *posture) {
    memcpy(bytes, (const char *)posture + STORED_FROM, amb_stored_posture_bytes(posture->rig));
    for (int i = 0; i < posture->rig->joint_count; i++)
        clear_seams(bytes + offset_of_joint(i), 0, JOINT_SEAMS);
}

static bool is_sight_sound(const Sight *sight, const amble_rig *rig, int index) {
    int joint = sight->carrier;
    while (joint > index && joint < rig->joint_count)
        joint = rig->joints[joint].parent;
    return joint == index && (unsigned)sight->company <= AIMING_WITH_BODY &&
           (unsigned)sight->gimbal.outer < 3 && (unsigned)sight->gimbal.inner < 3;
}

bool amb_is_stored_posture_sound(const unsigned char *bytes, const amble_rig *rig) {
    for (int i = 0; i < rig->joint_count; i++) {
        PostureJoint joint;
        memcpy(&joint, bytes + offset_of_joint(i), sizeof joint);
        if (!are_seams_sound(&joint, JOINT_SEAMS) ||
            (joint.has_sight && !is_sight_sound(&joint.sight, rig, i)))
            return false;
    }
    return true;
}

void amb_load_posture(const amble_world *world, int index, const unsigned char *bytes) {
    const Walker *walker = walker_at(world, index);
    Posture *posture = walker->posture;
    posture->world = world;
    posture->walker = walker_id(world, index);
    posture->rig = walker->rig;
    memcpy((char *)posture + STORED_FROM, bytes, amb_stored_posture_bytes(walker->rig));
}
