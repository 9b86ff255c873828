/* Switches that show what the gait has planned. */
#include "panels/panels.h"

static double has_overlay(const Lab *lab, int bit) {
    return (lab->look.overlays & (unsigned)bit) != 0;
}

static void set_overlay(Lab *lab, int bit, double on) {
    lab->look.overlays = (lab->look.overlays & ~(unsigned)bit) | (on != 0 ? (unsigned)bit : 0);
}

enum {
    WIREFRAME,
    FOOTFALL_CHART
};

static double has_look(const Lab *lab, int which) {
    return which == WIREFRAME ? lab->look.wireframe : lab->look.footfall_chart;
}

static void set_look(Lab *lab, int which, double on) {
    *(which == WIREFRAME ? &lab->look.wireframe : &lab->look.footfall_chart) = on != 0;
}

#define OVERLAY(bit) .which = AMBLE_OVERLAY_##bit, .get = has_overlay, .set = set_overlay
#define LOOK(part) .which = (part), .get = has_look, .set = set_look

static const Control STEPS[] = {
    {"Step ends", .tip = "Where each step is planned to start and end, for hips, knees and feet",
     OVERLAY(STEPS)},
    {"Paths and trails", .tip = "Spheres that travel with the hips and feet", OVERLAY(PATHS)},
    {"Footprints", .tip = "Where the feet have stood", OVERLAY(FOOTPRINTS)},
    {"Footfall chart", .tip = "When each foot was on the ground", LOOK(FOOTFALL_CHART)},
};

static const Control SHAPES[] = {
    {"Ground normals", .tip = "Which way the ground faces around the walker", OVERLAY(NORMALS)},
    {"Skeleton", .tip = "The bones, and each joint's X, Y and Z in red, green and blue",
     OVERLAY(SKELETON)},
    {"Wireframe", .tip = "The triangles that are drawn and walked on", LOOK(WIREFRAME)},
};

static void add_explained(Lab *lab, GtkWidget *section, const Control *switches, size_t count) {
    for (size_t i = 0; i < count; i++) {
        GtkWidget *item = add_column(section, "explained");
        add_switch(lab, item, &switches[i]);
        add_note(item, switches[i].tip);
    }
}

void plan_panel(Lab *lab, GtkWidget *box) {
    add_explained(lab, add_section(box, "The steps"), STEPS, G_N_ELEMENTS(STEPS));
    add_explained(lab, add_section(box, "Body and ground"), SHAPES, G_N_ELEMENTS(SHAPES));
}
