#include "model/cues.h"

#include "model/geometry.h"

long tick_at(double seconds) {
    return lround(seconds * AMBLE_TICK_RATE);
}

bool command_moves(amble_command command) {
    return command.speed != 0 || command.turn != 0 || command.strafe != 0;
}

bool cue_moves_walker(const amble_cue *cue) {
    return cue->kind == AMBLE_CUE_DRIVE || cue->kind == AMBLE_CUE_GO ||
           cue->kind == AMBLE_CUE_GAIT || cue->kind == AMBLE_CUE_JUMP ||
           cue->kind == AMBLE_CUE_SHOVE || cue->kind == AMBLE_CUE_TELEPORT;
}

static void add_copy(amble_scene_walker *walker, const amble_cue *cue) {
    amble_cue *copy = amble_scene_add_cue(walker, cue->time, cue->kind, NULL);
    *copy = *cue;
    copy->joint = NULL;
    amble_scene_set_text(&copy->joint, cue->joint, NULL);
}

static bool same_joint(const amble_cue *a, const amble_cue *b) {
    return g_strcmp0(a->joint, b->joint) == 0;
}

void cues_add(amble_scene_walker *walker, const amble_cue *cue) {
    int last = walker->cue_count - 1;
    const amble_cue *previous = last >= 0 ? walker->cues[last] : NULL;
    bool adds_up = cue->kind == AMBLE_CUE_SHOVE;
    if (previous && !adds_up && previous->time == cue->time && previous->kind == cue->kind &&
        previous->seconds == cue->seconds && same_joint(previous, cue))
        amble_scene_remove_cue(walker, last, NULL);
    add_copy(walker, cue);
}

static bool releases_all(const amble_cue *cue) {
    return cue->kind == AMBLE_CUE_RELEASE && !cue->joint;
}

static bool undoes_edit(const amble_cue *cue) {
    bool undoes = cue->kind == AMBLE_CUE_EDIT;
    for (Axis axis = AXIS_X; axis < AXIS_COUNT; axis++)
        undoes = undoes && vec3_get(cue->edit.translation, axis) == 0 &&
                 vec3_get(cue->edit.rotation, axis) == 0 && vec3_get(cue->edit.scale, axis) == 1;
    return undoes;
}

/* Whether the earlier cue makes no difference once the later one is performed. */
static bool supersedes(const amble_cue *later, const amble_cue *earlier) {
    bool steers_joints = earlier->kind == AMBLE_CUE_POSE || earlier->kind == AMBLE_CUE_AIM ||
                         earlier->kind == AMBLE_CUE_LOOK || earlier->kind == AMBLE_CUE_RELEASE;
    if (later->kind == AMBLE_CUE_RELEASE && steers_joints)
        return releases_all(later) || same_joint(later, earlier);
    return later->kind == earlier->kind && same_joint(later, earlier);
}

void cues_add_at_start(amble_scene_walker *walker, const amble_cue *cue) {
    for (int i = walker->cue_count - 1; i >= 0; i--)
        if (walker->cues[i]->time == 0 && supersedes(cue, walker->cues[i]))
            amble_scene_remove_cue(walker, i, NULL);
    if (releases_all(cue) || undoes_edit(cue))
        return;
    amble_cue at_start = *cue;
    at_start.time = 0;
    at_start.seconds = 0;
    add_copy(walker, &at_start);
}

void cues_clear(amble_scene_walker *walker) {
    while (walker->cue_count > 0)
        amble_scene_remove_cue(walker, walker->cue_count - 1, NULL);
}

void cues_copy_until(amble_scene_walker *walker, const amble_scene_walker *from, long tick) {
    cues_clear(walker);
    for (int i = 0; i < from->cue_count && tick_at(from->cues[i]->time) <= tick; i++)
        add_copy(walker, from->cues[i]);
}

void cues_splice(amble_scene_walker *walker, const amble_scene_walker *from, long tick) {
    while (walker->cue_count > 0 && tick_at(walker->cues[walker->cue_count - 1]->time) > tick)
        amble_scene_remove_cue(walker, walker->cue_count - 1, NULL);
    for (int i = 0; i < from->cue_count; i++)
        if (tick_at(from->cues[i]->time) > tick)
            add_copy(walker, from->cues[i]);
}

bool cue_drives_after(const amble_cue *cue, long tick) {
    return (cue->kind == AMBLE_CUE_DRIVE || cue->kind == AMBLE_CUE_GO) && tick_at(cue->time) > tick;
}

bool cues_drive_after(const amble_scene_walker *walker, long tick) {
    for (int i = walker->cue_count - 1; i >= 0; i--)
        if (cue_drives_after(walker->cues[i], tick))
            return true;
    return false;
}

void cues_drop_drive_after(amble_scene_walker *walker, long tick) {
    for (int i = walker->cue_count - 1; i >= 0; i--)
        if (cue_drives_after(walker->cues[i], tick))
            amble_scene_remove_cue(walker, i, NULL);
}
