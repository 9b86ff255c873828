/* Lesson 2: a chain of joints, drawn by recursion. */
#include <math.h>

#include "sketch.h"

enum {
    SHOULDER,
    ELBOW,
    WRIST,
    JOINTS
};

static void bone(amble_builder *b, const char *name, float length, float width, amble_color color) {
    amble_add_hinge(b, name, AMBLE_ROLE_NONE, (amble_vec3){1, 0, 0}, -150, 150);
    amble_push(b);
    amble_paint(b, (amble_material){.color = color});
    amble_translate(b, 0, -length / 2, 0);
    amble_add_part(b, AMBLE_SHAPE_BOX, width, length, width);
    amble_pop(b);
    amble_translate(b, 0, -length, 0); /* to where the next bone connects */
}

static amble_rig *build_arm(amble_error *error) {
    amble_builder *b = amble_builder_create("arm", NULL);
    bone(b, "shoulder", 0.32f, 0.11f, (amble_color){0.98f, 0.76f, 0.24f});
    bone(b, "elbow", 0.28f, 0.085f, (amble_color){0.45f, 0.62f, 0.85f});
    bone(b, "wrist", 0.15f, 0.06f, (amble_color){0.93f, 0.93f, 0.9f});
    return amble_builder_finish(b, error);
}

static amble_matrix rotation_about_x(float degrees) {
    float radians = degrees * 3.14159265f / 180, c = cosf(radians), s = sinf(radians);
    return (amble_matrix){{{1, 0, 0, 0}, {0, c, -s, 0}, {0, s, c, 0}}};
}

/* `matrix` is passed by value, so each call is a push and each return a pop. */
static void draw(const amble_rig *rig, int joint, const float *degrees, amble_matrix matrix) {
    amble_matrix rotation = rotation_about_x(degrees[joint]);
    matrix = amble_matrix_multiply(&matrix, &amble_rig_joint(rig, joint)->attachment);
    matrix = amble_matrix_multiply(&matrix, &rotation);

    for (int i = 0; i < amble_rig_part_count(rig); i++)
        if (amble_rig_part(rig, i)->joint == joint)
            sketch_part(amble_rig_part(rig, i), &matrix);
    sketch_flush(1);

    for (int child = joint + 1; child < JOINTS; child++)
        if (amble_rig_joint(rig, child)->parent == joint)
            draw(rig, child, degrees, matrix);
    sketch_pivot(&matrix);
}

int main(void) {
    amble_error error;
    amble_rig *rig = build_arm(&error);
    require(rig, &error);

    const struct {
        float page_x, degrees[JOINTS];
        const char *caption;
    } poses[] = {{60, {0, 0, 0}, "at rest"},
                 {170, {-30, 0, 0}, "shoulder -30"},
                 {350, {-30, -60, 0}, "and elbow -60"},
                 {570, {-30, -60, -50}, "and wrist -50"}};

    sketch_open("tutorial-recursion.svg", 760, 290);
    for (int i = 0; i < 4; i++) {
        sketch_view(poses[i].page_x, 235, 270, 0);
        draw(rig, SHOULDER, poses[i].degrees, amble_matrix_identity());
        sketch_text(poses[i].page_x + (i > 0 ? 55 : 0), 268, poses[i].caption);
    }
    sketch_close();
    amble_rig_destroy(rig);
    return 0;
}
