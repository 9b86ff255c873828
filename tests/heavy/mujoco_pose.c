/* mujoco_pose URDF JOINT... -- LINK...
 *
 * Reads rows of doubles: the base's pose, then a position for each JOINT. For each, it writes where
 * MuJoCo puts the centre of mass, then each LINK. */
#include <mujoco/mujoco.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    POSE_SIZE = 7
};

static ptrdiff_t find(const mjModel *model, int kind, const char *name) {
    int index = mj_name2id(model, kind, name);
    if (index < 0) {
        (void)fprintf(stderr, "MuJoCo has no %s\n", name);
        exit(EXIT_FAILURE);
    }
    return index;
}

static bool read_row(const mjModel *model, mjData *data, char **joints) {
    bool whole = fread(data->qpos, sizeof(mjtNum), POSE_SIZE, stdin) == POSE_SIZE;
    for (; whole && strcmp(*joints, "--") != 0; joints++) {
        int address = model->jnt_qposadr[find(model, mjOBJ_JOINT, *joints)];
        whole = fread(data->qpos + address, sizeof(mjtNum), 1, stdin) == 1;
    }
    return whole;
}

int main(int count, char **words) {
    char problem[1000] = "no URDF was given";
    mjModel *model = count > 2 ? mj_loadXML(words[1], NULL, problem, sizeof problem) : NULL;
    if (!model) {
        (void)fprintf(stderr, "%s\n", problem);
        return EXIT_FAILURE;
    }
    mjData *data = mj_makeData(model);
    while (read_row(model, data, words + 2)) {
        mj_kinematics(model, data);
        mj_comPos(model, data);
        (void)fwrite(data->subtree_com, sizeof(mjtNum), 3, stdout);
        for (int i = 2 + model->njnt; i < count; i++)
            (void)fwrite(data->xpos + 3 * find(model, mjOBJ_BODY, words[i]), sizeof(mjtNum), 3,
                         stdout);
    }
    mj_deleteData(data);
    mj_deleteModel(model);
    return EXIT_SUCCESS;
}
