/* Lesson 1: one box on one joint, and the point that it turns about. */
#include "sketch.h"

/* A limb 0.6 m long, with its centre `drop` below its joint. */
static amble_rig *build_limb(float drop, amble_error *error) {
    amble_builder *b = amble_builder_create("limb", NULL);
    amble_paint(b, (amble_material){.color = {0.98f, 0.76f, 0.24f}});
    amble_add_hinge(b, "shoulder", AMBLE_ROLE_NONE, (amble_vec3){1, 0, 0}, -90, 90);
    amble_translate(b, 0, -drop, 0);
    amble_add_part(b, AMBLE_SHAPE_BOX, 0.12f, 0.6f, 0.12f);
    return amble_builder_finish(b, error);
}

static void draw_swing(float drop, float page_x, const char *caption) {
    amble_error error;
    amble_rig *rig = build_limb(drop, &error);
    require(rig, &error);

    sketch_view(page_x, 220, 300, 0);
    amble_matrix joint;
    for (int degrees = 0; degrees >= -60; degrees -= 20) {
        amble_vec3 angles = {(float)degrees, 0, 0};
        require(amble_rig_pose(rig, NULL, &angles, &joint, 1, &error), &error);
        sketch_rig(rig, &joint);
        sketch_flush(degrees == -60 ? 1 : 0.25f);
    }
    sketch_pivot(&joint);
    sketch_text(page_x + 20, 255, caption);
    amble_rig_destroy(rig);
}

int main(void) {
    sketch_open("tutorial-box.svg", 760, 280);
    draw_swing(0, 190, "drop = 0: it spins about its centre");
    draw_swing(0.3f, 520, "drop = 0.3: it swings from its end");
    sketch_close();
    return 0;
}
