/* Finds where a character's foot meets the floor, and lays it flat there. */
#include <float.h>

#include "rig/character/anatomy.h"

#define LEAST_FLAT 0.35f    /* of a foot's length, that it must settle on */
#define STEEPEST_PITCH 1.2f /* rise over run; a steeper foot is meant to be on its toes */
#define STEEPEST_ROLL 0.45f /* likewise sideways */

/* Reads the surface of a foot, a point at a time, as it stands now. */
typedef struct {
    const Anatomy *anatomy;
    int rank, end_rank, next_bone;
    Points points;
    Frame motion;
    Vec at;
} Scan;

static Scan scan_foot(const Anatomy *anatomy, const FoundLeg *leg) {
    Scan scan = {.anatomy = anatomy, .next_bone = leg->branch.control};
    int own = has_free_foot(leg) ? leg->ankle : leg->bones[leg->count - 1];
    if (own >= 0) {
        scan.rank = bone_of(anatomy, own)->rank;
        scan.end_rank = bone_of(anatomy, own)->end_rank;
    }
    return scan;
}

static bool next_point(Scan *scan) {
    while (scan->points.begin == scan->points.end) {
        if (scan->rank == scan->end_rank) {
            if (scan->next_bone < 0)
                return false;
            scan->rank = bone_of(scan->anatomy, scan->next_bone)->rank;
            scan->end_rank = bone_of(scan->anatomy, scan->next_bone)->end_rank;
            scan->next_bone = -1;
        }
        int bone = scan->anatomy->skeleton->order[scan->rank++];
        scan->points = own_points(scan->anatomy, bone);
        scan->motion = amb_draft_motion(scan->anatomy->draft, bone);
    }
    scan->at = placed(scan->motion, *scan->points.begin++);
    return true;
}

float amb_sole_height(const Anatomy *anatomy, const FoundLeg *leg) {
    float lowest = FLT_MAX;
    for (Scan scan = scan_foot(anatomy, leg); next_point(&scan);)
        lowest = lesser(lowest, scan.at.y);
    if (lowest == FLT_MAX)
        lowest = leg->ankle_at.y - BARE_SOLE * leg->length;
    return anatomy->has_mesh ? lowest : lesser(lowest, leg->ankle_at.y) - leg->sole_pad;
}

static void move_foot(Anatomy *anatomy, const FoundLeg *leg, Frame motion) {
    if (leg->ankle >= 0)
        amb_draft_move(anatomy->draft, leg->ankle, motion);
    if (leg->branch.control >= 0)
        amb_draft_move(anatomy->draft, leg->branch.control, motion);
}

/* The point beyond `middle`, along a way, that a plank under `pivot` would touch first. */
static Vec touched_from(const Anatomy *anatomy, const FoundLeg *leg, Vec pivot, Vec middle,
                        Vec way) {
    Vec touched = pivot;
    float least = FLT_MAX;
    for (Scan scan = scan_foot(anatomy, leg); next_point(&scan);) {
        if (dot(subtract(scan.at, middle), way) <= 0)
            continue;
        float slope = (scan.at.y - pivot.y) / dot(subtract(scan.at, pivot), way);
        if (slope < least) {
            least = slope;
            touched = scan.at;
        }
    }
    return touched;
}

/* Lets a foot that is posed on an edge down onto its sole, along one level way. */
static void level_foot(Anatomy *anatomy, const FoundLeg *leg, Vec way, float steepest) {
    Vec back = leg->ankle_at, front = leg->ankle_at;
    for (Scan scan = scan_foot(anatomy, leg); next_point(&scan);) {
        back = dot(subtract(scan.at, back), way) < 0 ? scan.at : back;
        front = dot(subtract(scan.at, front), way) > 0 ? scan.at : front;
    }
    Vec middle = scaled(add(back, front), 0.5f), heel = back, toe = front;
    for (int pass = 0; pass < 4; pass++) {
        toe = touched_from(anatomy, leg, heel, middle, way);
        heel = touched_from(anatomy, leg, toe, middle, scaled(way, -1));
    }
    float run = dot(subtract(toe, heel), way), rise = toe.y - heel.y;
    if (run > LEAST_FLAT * dot(subtract(front, back), way) && absolute(rise) < steepest * run)
        move_foot(
            anatomy, leg,
            turning_about(leg->ankle_at,
                          swing_between(add_scaled(scaled(way, run), (Vec){0, 1, 0}, rise), way)));
}

/* With no sole to go by, a foot takes the pitch of its twin's, if that lies flatter. */
static void level_bare_foot(Anatomy *anatomy, const FoundLeg *leg) {
    const FoundLeg *twin = &anatomy->legs[leg->twin];
    if (leg->ankle < 0 || twin->branch.low >= leg->branch.low)
        return;
    Vec own = subtract(place_of(anatomy, leg->branch.tip), leg->ankle_at);
    Vec other = subtract(place_of(anatomy, twin->branch.tip), twin->ankle_at);
    other.x = -other.x;
    move_foot(anatomy, leg, turning_about(leg->ankle_at, swing_between(own, other)));
}

void amb_level_sole(Anatomy *anatomy, const FoundLeg *leg) {
    if (!anatomy->has_mesh) {
        level_bare_foot(anatomy, leg);
        return;
    }
    level_foot(anatomy, leg, (Vec){0, 0, 1}, STEEPEST_PITCH);
    level_foot(anatomy, leg, (Vec){1, 0, 0}, STEEPEST_ROLL);
}
