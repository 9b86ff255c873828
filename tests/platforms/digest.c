#include "platforms/digest.h"

#define DIGEST_FLOATS(digest, value) digest_floats(digest, &(value), sizeof(value))

/* Both steps can be undone, so a change in any one value always changes the result. */
void digest_integer(Digest *digest, uint64_t value) {
    *digest = (*digest + value + 1) * 0x9E3779B97F4A7C15u;
    *digest ^= *digest >> 32;
}

void digest_number(Digest *digest, double value) {
    uint64_t bits = UINT64_MAX;
    if (value == value)
        memcpy(&bits, &value, sizeof bits);
    digest_integer(digest, bits);
}

void digest_floats(Digest *digest, const void *floats, size_t bytes) {
    const uint32_t sign = 0x80000000u, infinity = 0x7F800000u;
    for (size_t at = 0; at < bytes; at += sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + at, sizeof bits);
        digest_integer(digest, (bits & ~sign) > infinity ? UINT32_MAX : bits);
    }
}

void digest_point(Digest *digest, amble_point point) {
    digest_number(digest, point.x);
    digest_number(digest, point.y);
    digest_number(digest, point.z);
}

void digest_text(Digest *digest, const char *text) {
    for (; *text; text++)
        digest_integer(digest, (unsigned char)*text);
}

static void digest_joint(Digest *digest, const amble_joint *joint) {
    digest_text(digest, joint->name);
    digest_number(digest, joint->parent);
    digest_number(digest, joint->bone);
    digest_number(digest, joint->role);
    DIGEST_FLOATS(digest, joint->low);
    DIGEST_FLOATS(digest, joint->high);
    DIGEST_FLOATS(digest, joint->rest);
}

void digest_rig(Digest *digest, const amble_rig *rig) {
    for (int i = 0; amble_rig_joint(rig, i); i++)
        digest_joint(digest, amble_rig_joint(rig, i));
    for (int i = 0; amble_rig_part(rig, i); i++)
        DIGEST_FLOATS(digest, amble_rig_part(rig, i)->matrix);
    for (int i = 0; amble_rig_bone(rig, i); i++)
        DIGEST_FLOATS(digest, amble_rig_bone(rig, i)->matrix);
    for (int i = 0; amble_rig_finding(rig, i); i++)
        digest_text(digest, amble_rig_finding(rig, i)->text);
    amble_command limits = amble_rig_command_limits(rig, 0);
    amble_vec3 center = amble_rig_center_of_mass(rig, NULL);
    DIGEST_FLOATS(digest, limits);
    DIGEST_FLOATS(digest, center);
    digest_number(digest, amble_rig_pace(rig, 0));
}

void digest_ground(Digest *digest, const amble_ground *ground) {
    const amble_grid *grid = amble_ground_grid(ground);
    if (grid)
        digest_floats(digest, grid->heights, sizeof(float) * grid->columns * grid->rows);
    for (int i = 0; i < 50; i++) {
        amble_point above = {0.11 * i - 2, 9, 0.37 * i - 4}, below = {0.5, -3, 0.23 * i};
        amble_vec3 normal = {0};
        digest_number(digest, amble_ground_height(ground, above, NULL));
        digest_number(digest, amble_ground_cast(ground, above, below, &normal));
        DIGEST_FLOATS(digest, normal);
    }
}

void digest_walker(Digest *digest, const amble_world *world, amble_walker walker) {
    const amble_rig *rig = amble_walker_rig(world, walker);
    digest_floats(digest, amble_walker_matrices(world, walker),
                  sizeof(amble_matrix) * amble_rig_joint_count(rig));
    amble_walker_state state = {.size = sizeof state};
    digest_integer(digest, amble_walker_get_state(world, walker, &state, NULL));
    digest_point(digest, state.position);
    digest_number(digest, state.heading);
    digest_number(digest, state.gait);
    DIGEST_FLOATS(digest, state.velocity);
}

void digest_event(Digest *digest, const amble_event *event) {
    digest_integer(digest, event->kind);
    digest_integer(digest, event->walker);
    digest_integer(digest, event->tag);
    digest_number(digest, event->time);
    digest_number(digest, event->leg);
    digest_number(digest, event->speed);
    digest_point(digest, event->place);
    DIGEST_FLOATS(digest, event->normal);
}
