/* The overlays, as spheres and lines. Sizes are in leg lengths, so they suit any body. */
#include <math.h>

#include "base/place.h"
#include "overlay/tracer.h"

#define STEP_RADIUS 0.04f
#define START_SIZE 0.75f /* of a step's end */
#define TRAVELLER_RADIUS 0.034f
#define BEAD_RADIUS 0.014f
#define JOINT_RADIUS 0.016f
#define AXIS_LENGTH 0.1f
#define GROUND_LIFT 0.006f /* keeps lines on the ground from sinking into it */
#define LEAST_PRINT 0.045f /* half the width of the print of a ball or a point */
#define DEEPEST_DRAPE 0.08f
#define TRAIL_BREAK 1.0f /* so far in one tick is a teleport */
#define NORMAL_SPACING 0.4f
#define NORMAL_LENGTH 0.3f
#define NORMAL_TIP_RADIUS 0.012f
#define STEEP_SINE 0.55f /* the slope at which a normal has its warmest colour */

enum {
    TRAIL_TICKS = 4 * AMBLE_TICK_RATE,
    BEAD_TICKS = 4,   /* beads are evenly timed, so their spacing shows speed */
    NORMAL_REACH = 7, /* spacings from the walker */
    NORMAL_SIDE = 2 * NORMAL_REACH + 1,
};

static const amble_color left_color = {0.05f, 0.62f, 1}, right_color = {1, 0.3f, 0.12f};
static const amble_color white = {1, 1, 1}, faded = {0.5f, 0.52f, 0.46f};
static const amble_color level_color = {1, 0.95f, 0.35f}, steep_color = {1, 0.15f, 0.75f};
static const amble_color bone_color = {1, 0.95f, 0.7f};
static const amble_color axis_colors[3] = {{1, 0.2f, 0.2f}, {0.25f, 1, 0.25f}, {0.25f, 0.45f, 1}};

/* A footprint's lines, across and along its sole from -1 to 1: an outline, then a forward arrow. */
static const struct {
    float x, z;
    bool starts_stroke;
} footprint_shape[] = {
    {-0.6f, -1, true},     {0.6f, -1, false},   {1, -0.75f, false},    {1, 0, false},
    {1, 0.75f, false},     {0.6f, 1, false},    {-0.6f, 1, false},     {-1, 0.75f, false},
    {-1, 0, false},        {-1, -0.75f, false}, {-0.6f, -1, false},    {-0.6f, 0.1f, true},
    {0, 0.6f, false},      {0.6f, 0.1f, false}, {-0.6f, -0.45f, true}, {0, 0.05f, false},
    {0.6f, -0.45f, false},
};
enum {
    FOOTPRINT_POINTS = sizeof footprint_shape / sizeof *footprint_shape
};

/* One drawing of one walker. Its points are relative to the world's origin. */
typedef struct {
    const amble_tracer *tracer;
    const amble_rig *rig;
    const amble_matrix *matrices;
    const amble_ground *ground;
    amble_point origin;
    amble_walker_state state;
    float leg_length;
    int sphere_count, line_count;
} Canvas;

amble_geometry amb_overlay_room(const amble_rig *rig) {
    int legs = amble_rig_leg_count(rig), joints = amble_rig_joint_count(rig);
    int normals = NORMAL_SIDE * NORMAL_SIDE;
    int step_spheres = 2 * 3, step_lines = 2 * (2 + FOOTPRINT_POINTS);
    int path_spheres = 2 * (2 + TRAIL_TICKS / BEAD_TICKS), path_lines = 2 * TRAIL_TICKS;
    int footprint_lines = FOOTPRINTS_KEPT * FOOTPRINT_POINTS;
    return (amble_geometry){.sphere_count = legs * (step_spheres + path_spheres) + normals + joints,
                            .line_count = legs * (step_lines + path_lines + footprint_lines) +
                                          normals + 4 * joints};
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static void draw_sphere(Canvas *canvas, Vec center, float radius, amble_color color) {
    canvas->tracer->spheres[canvas->sphere_count++] =
        (amble_sphere){vec3_from(center), radius * canvas->leg_length, color};
}

static void draw_line(Canvas *canvas, Vec from, Vec to, amble_color color) {
    canvas->tracer->lines[canvas->line_count++] =
        (amble_line){vec3_from(from), vec3_from(to), color};
}

static amble_color tinted(amble_color color, amble_color toward, float share) {
    return (amble_color){mix(color.r, toward.r, share), mix(color.g, toward.g, share),
                         mix(color.b, toward.b, share)};
}

static amble_color color_of_leg(const Canvas *canvas, int index) {
    const amble_leg *leg = amble_rig_leg(canvas->rig, index);
    return leg->sole_low.x + leg->sole_high.x > 0 ? left_color : right_color;
}

static Vec on_canvas(const Canvas *canvas, amble_point place) {
    return way_between(canvas->origin, place);
}

static Vec joint_position(const Canvas *canvas, int joint) {
    return frame_from(&canvas->matrices[joint]).origin;
}

/* Looks from a leg's length above the point, so as to find the floor that the walker is on. */
static amble_hit ground_near(const Canvas *canvas, Vec point) {
    amble_vec3 above = {point.x, point.y + canvas->leg_length, point.z};
    amble_hit hit = {.height = NAN};
    amble_ground_query(canvas->ground, canvas->origin, &above, &hit, 1, NULL);
    return hit;
}

static void draw_sole(Canvas *canvas, int leg_index, Frame sole, amble_color color) {
    const amble_leg *leg = amble_rig_leg(canvas->rig, leg_index);
    Vec ankle = frame_from(&amble_rig_joint(canvas->rig, leg->foot)->rest).origin, last = {0};
    Vec half = scaled(subtract(vec_from(leg->sole_high), vec_from(leg->sole_low)), 0.5f);
    Vec middle = subtract(add(vec_from(leg->sole_low), half), ankle);
    float least = LEAST_PRINT * amble_rig_leg_length(canvas->rig);
    for (int i = 0; i < FOOTPRINT_POINTS; i++) {
        float x = middle.x + at_least(half.x, least) * footprint_shape[i].x;
        float z = middle.z + at_least(half.z, least) * footprint_shape[i].z;
        Vec point = placed(sole, scaled((Vec){x, 0, z}, canvas->state.scale));
        float height = ground_near(canvas, point).height;
        /* It is draped over bumps, but does not fall off a stair or into a pit. */
        bool is_near = absolute(height - point.y) < DEEPEST_DRAPE * canvas->leg_length;
        point.y = (is_near ? height : point.y) + GROUND_LIFT * canvas->leg_length;
        if (!footprint_shape[i].starts_stroke)
            draw_line(canvas, last, point, color);
        last = point;
    }
}

/* ---- The overlays ---------------------------------------------------------------------------- */

static void draw_step_end(Canvas *canvas, int leg, const amble_step_end *end, float radius,
                          amble_color color) {
    Vec points[] = {vec_from(end->hip), vec_from(end->knee), vec_from(end->ankle)};
    for (int i = 0; i < 3; i++) {
        draw_sphere(canvas, points[i], radius, color);
        if (i > 0)
            draw_line(canvas, points[i - 1], points[i], color);
    }
    draw_sole(canvas, leg, frame_from(&end->sole), color);
}

/* The start is small and pale, and the end is large and in the leg's full colour. */
static void draw_step(Canvas *canvas, int leg) {
    amble_step step = {.size = sizeof step};
    if (!amble_walker_get_step(canvas->tracer->world, canvas->tracer->walker, leg, &step, NULL))
        return;
    amble_color color = color_of_leg(canvas, leg);
    draw_step_end(canvas, leg, &step.start, START_SIZE * STEP_RADIUS, tinted(color, white, 0.6f));
    draw_step_end(canvas, leg, &step.end, STEP_RADIUS, color);
}

static void draw_trail(Canvas *canvas, int joint, const amble_point *ring, amble_color color) {
    Vec newer = joint_position(canvas, joint);
    draw_sphere(canvas, newer, TRAVELLER_RADIUS, color);
    int newer_ticks_ago = 0;
    for (int ticks_ago = 0; ticks_ago < TRAIL_TICKS; ticks_ago++) {
        int slot = amb_tracer_slot(canvas->tracer, ticks_ago);
        if (slot < 0)
            continue;
        Vec older = on_canvas(canvas, ring[slot]);
        float moved = length(subtract(older, newer));
        if (moved > TRAIL_BREAK * canvas->leg_length * (float)(ticks_ago - newer_ticks_ago + 1))
            break;
        newer_ticks_ago = ticks_ago;
        if (moved == 0)
            continue;
        float age = (float)ticks_ago / TRAIL_TICKS;
        amble_color aged = tinted(color, faded, square(age));
        draw_line(canvas, newer, older, aged);
        if (canvas->tracer->samples[slot].tick % BEAD_TICKS == 0)
            draw_sphere(canvas, older, BEAD_RADIUS * (1 - square(age)), aged);
        newer = older;
    }
}

static void draw_paths(Canvas *canvas, int index) {
    const amble_leg *leg = amble_rig_leg(canvas->rig, index);
    const LegTrace *trace = &canvas->tracer->legs[index];
    amble_color color = color_of_leg(canvas, index);
    draw_trail(canvas, leg->joints[0], trace->hips, tinted(color, white, 0.35f));
    draw_trail(canvas, leg->foot, trace->feet, color);
}

static void draw_footprints(Canvas *canvas, int leg) {
    const LegTrace *trace = &canvas->tracer->legs[leg];
    for (int age = 0; age < FOOTPRINTS_KEPT && age < trace->footprint_count; age++) {
        const Footprint *print =
            &trace->footprints[(trace->footprint_count - 1 - age) % FOOTPRINTS_KEPT];
        amble_color color = tinted(color_of_leg(canvas, leg), faded, (float)age / FOOTPRINTS_KEPT);
        draw_sole(canvas, leg, (Frame){print->lie, on_canvas(canvas, print->place)}, color);
    }
}

static void draw_normal(Canvas *canvas, Vec base, float size) {
    amble_hit hit = ground_near(canvas, base);
    if (isnan(hit.height))
        return;
    Vec normal = vec_from(hit.normal);
    float steepness = at_most(length((Vec){normal.x, 0, normal.z}) / STEEP_SINE, 1);
    amble_color color = tinted(level_color, steep_color, square(steepness));
    base.y = hit.height;
    Vec tip = add_scaled(base, normal, size * NORMAL_LENGTH * canvas->leg_length);
    draw_line(canvas, base, tip, color);
    draw_sphere(canvas, tip, size * NORMAL_TIP_RADIUS, color);
}

/* They stand on a lattice that is fixed to the ground, and grow as the walker comes near. */
static void draw_normals(Canvas *canvas) {
    amble_point at = canvas->state.position;
    double spacing = (double)(NORMAL_SPACING * canvas->leg_length);
    double middle_x = floor(at.x / spacing + 0.5), middle_z = floor(at.z / spacing + 0.5);
    for (int row = -NORMAL_REACH; row <= NORMAL_REACH; row++) {
        for (int column = -NORMAL_REACH; column <= NORMAL_REACH; column++) {
            amble_point place = {(middle_x + column) * spacing, at.y, (middle_z + row) * spacing};
            Vec base = on_canvas(canvas, place);
            float spacings = length(subtract(base, on_canvas(canvas, at))) / (float)spacing;
            if (spacings < NORMAL_REACH)
                draw_normal(canvas, base, smoothstep((NORMAL_REACH - spacings) / 2));
        }
    }
}

static void draw_skeleton(Canvas *canvas) {
    for (int i = 0; i < amble_rig_joint_count(canvas->rig); i++) {
        Frame frame = frame_from(&canvas->matrices[i]);
        int parent = amble_rig_joint(canvas->rig, i)->parent;
        if (parent >= 0)
            draw_line(canvas, joint_position(canvas, parent), frame.origin, bone_color);
        draw_sphere(canvas, frame.origin, JOINT_RADIUS, bone_color);
        Vec axes[] = {frame.basis.x, frame.basis.y, frame.basis.z};
        for (int axis = 0; axis < 3; axis++) {
            Vec arm = scaled(normalized(axes[axis]), AXIS_LENGTH * canvas->leg_length);
            draw_line(canvas, frame.origin, add(frame.origin, arm), axis_colors[axis]);
        }
    }
}

amble_geometry amble_tracer_geometry(amble_tracer *tracer, unsigned overlays) {
    Canvas canvas = {.tracer = tracer, .state.size = sizeof canvas.state};
    if (!tracer || amble_walker_rig(tracer->world, tracer->walker) != tracer->rig ||
        !amble_walker_get_state(tracer->world, tracer->walker, &canvas.state, NULL))
        return (amble_geometry){0};
    canvas.rig = tracer->rig;
    canvas.matrices = amble_walker_matrices(tracer->world, tracer->walker);
    canvas.ground = amble_world_ground(tracer->world);
    canvas.origin = amble_world_origin(tracer->world);
    canvas.leg_length = amble_rig_leg_length(canvas.rig) * canvas.state.scale;
    for (int leg = 0; leg < amble_rig_leg_count(canvas.rig); leg++) {
        if (overlays & AMBLE_OVERLAY_FOOTPRINTS)
            draw_footprints(&canvas, leg);
        if (overlays & AMBLE_OVERLAY_PATHS)
            draw_paths(&canvas, leg);
        if (overlays & AMBLE_OVERLAY_STEPS)
            draw_step(&canvas, leg);
    }
    if (overlays & AMBLE_OVERLAY_NORMALS)
        draw_normals(&canvas);
    if (overlays & AMBLE_OVERLAY_SKELETON)
        draw_skeleton(&canvas);
    return (amble_geometry){tracer->spheres, tracer->lines, canvas.sphere_count, canvas.line_count};
}
