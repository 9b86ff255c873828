#include "census.h"

#include <math.h>

int count_walkers(const amble_scene *scene) {
    int count = 0;
    for (int i = 0; i < scene->walker_count; i++)
        count += scene->walkers[i]->count;
    return count;
}

static int bones_of_rig(Shelf *shelf, const char *rig) {
    const amble_model *model = shelf_model(shelf, rig, NULL);
    return model ? amble_rig_bone_count(model->rig) : 0;
}

/* Each rig of a mix has its share to the nearest walker, and the first walker is never among them.
 */
static int64_t bones_of_group(Shelf *shelf, const amble_scene_walker *group) {
    int64_t bones = 0, dealt = 0;
    double shares = 0;
    for (int i = 0; i < group->mix_count; i++) {
        shares += group->mix[i]->share;
        int64_t so_far = MIN(llround(shares * group->count), group->count - 1);
        bones += (so_far - dealt) * bones_of_rig(shelf, group->mix[i]->rig);
        dealt = so_far;
    }
    return bones + (group->count - dealt) * bones_of_rig(shelf, group->rig);
}

static int fewest_bones_in(Shelf *shelf, const amble_scene_walker *group) {
    int fewest = bones_of_rig(shelf, group->rig);
    for (int i = 0; i < group->mix_count; i++) {
        int bones = bones_of_rig(shelf, group->mix[i]->rig);
        fewest = MIN(fewest, bones);
    }
    return fewest;
}

int64_t count_bones(const Job *job, int actor) {
    int64_t bones = 0;
    for (int i = 0, first = 0; i < job->scene->walker_count; i++) {
        const amble_scene_walker *group = job->scene->walkers[i];
        if (actor < 0)
            bones += bones_of_group(job->shelf, group);
        else if (actor >= first && actor < first + group->count)
            bones += fewest_bones_in(job->shelf, group);
        first += group->count;
    }
    return bones;
}
