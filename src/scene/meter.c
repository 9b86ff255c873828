/* Measures a walk from its matrices, its meshes and the ground. It asks the gait nothing. */
#include "model/failure.h"
#include "scene/meter_probes.h"

#include <math.h>

#define CONTACT_GAP 0.002f /* leg lengths: this near the ground is touching it */
#define LIFTING_RUN 3 /* a foot that lifts or lands more steeply than 1 in this is not sliding */
#define FACET_DEPTH 0.035f  /* radii: how far a ball's mesh may lie inside the ball */
#define STEEPEST_FLOOR 0.5f /* as a cosine */
#define HIGHEST_HOVER 0.25f /* leg lengths: feet that are all higher make no show of walking */
#define DEEPEST_SINK 0.3f   /* leg lengths under a mesh's floor at which a point is noticed */
#define LEAST_FALL 3.0      /* metres a second squared, a third of gravity: the mark of a flight */
#define TELEPORT_SPEED 60.0 /* leg lengths a second */
#define DEGREES_PER_RADIAN (180 / G_PI)

/* The walker at one moment. */
typedef struct {
    double time;
    amble_point origin;
    amble_matrix *matrices;
    amble_vec3 *points; /* one for each probe, relative to the origin */
    amble_hit *hits;
    bool down[AMBLE_MAX_LEGS];
    float hover;     /* how far the lowest foot is off the ground, or 0 if any touches */
    amble_vec3 hips; /* the middle of them all */
} Sample;

/* A spell with no foot on the ground. If the body falls meanwhile, it is a flight. If not, then
 * something holds it up, and its lowest foot counts as touching. */
typedef struct {
    double slide;   /* if it is no flight */
    double seconds; /* from its first reading of the hips' rate of climb to its latest */
    double best_climb, lost_climb; /* metres a second */
    bool begun;
} Spell;

struct amble_meter {
    const amble_world *world;
    amble_walker walker;
    const amble_rig *rig;
    float leg_length;
    Probe *probes;
    int probe_count;
    float facet_depth[AMBLE_MAX_LEGS];
    Sample before, now;
    Spell spell;
    double sure_slide; /* all but that of the spell that is under way */
    amble_figures figures;
};

/* Square to the ground. NaN where there is none, which every comparison then passes over. */
static float clearance(const Sample *sample, int probe) {
    return (sample->points[probe].y - sample->hits[probe].height) * sample->hits[probe].normal.y;
}

/* The same for a point of a foot, and never below 0. A point that passes high over a riser or the
 * side of a pit is close to that face's plane, but not to the face. */
static float gap_under(const amble_meter *meter, const Sample *sample, int probe) {
    const amble_hit *hit = &sample->hits[probe];
    float gap = (sample->points[probe].y - hit->height) * fmaxf(hit->normal.y, STEEPEST_FLOOR) -
                meter->facet_depth[meter->probes[probe].leg];
    return isnan(gap) ? INFINITY : fmaxf(gap, 0);
}

static bool touches(const amble_meter *meter, const Sample *sample, int probe) {
    return meter->probes[probe].leg >= 0 &&
           gap_under(meter, sample, probe) <
               fminf(sample->hover, HIGHEST_HOVER * meter->leg_length) +
                   CONTACT_GAP * meter->leg_length;
}

static void find_contacts(const amble_meter *meter, Sample *sample) {
    float lowest = INFINITY;
    for (int i = 0; i < meter->probe_count; i++)
        if (meter->probes[i].leg >= 0)
            lowest = fminf(lowest, gap_under(meter, sample, i));
    sample->hover = lowest < CONTACT_GAP * meter->leg_length ? 0 : lowest;
    memset(sample->down, 0, sizeof sample->down);
    for (int i = 0; i < meter->probe_count; i++)
        if (touches(meter, sample, i))
            sample->down[meter->probes[i].leg] = true;
}

static amble_vec3 middle_of_hips(const amble_rig *rig, const amble_matrix *matrices) {
    amble_vec3 middle = {0, 0, 0};
    int legs = amble_rig_leg_count(rig);
    for (int leg = 0; leg < legs; leg++) {
        const amble_matrix *hip = &matrices[amble_rig_leg(rig, leg)->joints[0]];
        middle.x += hip->m[0][3] / (float)legs;
        middle.y += hip->m[1][3] / (float)legs;
        middle.z += hip->m[2][3] / (float)legs;
    }
    return middle;
}

/* A mesh is not solid, so a point that has sunk sees its floor only from higher up. No ceiling is
 * lower than the hips. */
static void look_down(const amble_meter *meter, Sample *now) {
    const amble_ground *ground = amble_world_ground(meter->world);
    amble_vec3 eyes[AMBLE_GROUND_BATCH];
    for (int first = 0; first < meter->probe_count; first += AMBLE_GROUND_BATCH) {
        int count = MIN(meter->probe_count - first, AMBLE_GROUND_BATCH);
        for (int i = 0; i < count; i++) {
            eyes[i] = now->points[first + i];
            eyes[i].y += CLAMP(now->hips.y - eyes[i].y, 0, DEEPEST_SINK * meter->leg_length);
        }
        /* The world's own origin and the meter's own arrays are valid. */
        (void)amble_ground_query(ground, now->origin, eyes, now->hits + first, count, NULL);
    }
}

static void observe(amble_meter *meter, const amble_matrix *matrices) {
    Sample *now = &meter->now;
    now->time = amble_world_time(meter->world);
    now->origin = amble_world_origin(meter->world);
    memcpy(now->matrices, matrices, (size_t)amble_rig_joint_count(meter->rig) * sizeof *matrices);
    for (int i = 0; i < meter->probe_count; i++)
        now->points[i] = amb_probe_position(&meter->probes[i], matrices);
    now->hips = middle_of_hips(meter->rig, matrices);
    look_down(meter, now);
    find_contacts(meter, now);
    for (int i = 0; i < meter->probe_count; i++)
        if (-clearance(now, i) > meter->figures.penetration)
            meter->figures.penetration = -clearance(now, i);
}

/* Over the horizontal. The world's origin may have moved between the two moments. */
static double distance_moved(const amble_meter *meter, amble_vec3 from, amble_vec3 to) {
    return hypot(meter->now.origin.x - meter->before.origin.x + (to.x - from.x),
                 meter->now.origin.z - meter->before.origin.z + (to.z - from.z));
}

/* Only the part of a point's rise or fall that is between the ground and the contact gap counts. */
static double slide_of_point(const amble_meter *meter, int probe) {
    float gap = CONTACT_GAP * meter->leg_length;
    float from = fminf(gap_under(meter, &meter->before, probe), gap);
    float to = fminf(gap_under(meter, &meter->now, probe), gap);
    if (meter->now.hits[probe].support) /* there is no telling how far that has moved itself */
        return 0;
    double moved = distance_moved(meter, meter->before.points[probe], meter->now.points[probe]);
    return fmax(moved - LIFTING_RUN * fabsf(to - from), 0);
}

/* A foot that rolls has a point that stays put, so it has slid as far as its stillest one. */
static double slide_of_foot(const amble_meter *meter, int leg) {
    const Sample *before = &meter->before, *now = &meter->now;
    if (!before->down[leg] || !now->down[leg])
        return 0;
    double least = INFINITY;
    for (int i = 0; i < meter->probe_count; i++)
        if (meter->probes[i].leg == leg && touches(meter, now, i))
            least = fmin(least, slide_of_point(meter, i));
    return least;
}

static amble_vec3 column_of(const amble_matrix *matrix, int column) {
    return (amble_vec3){matrix->m[0][column], matrix->m[1][column], matrix->m[2][column]};
}

static void follow_spell(amble_meter *meter, double slide) {
    const Sample *before = &meter->before, *now = &meter->now;
    Spell *spell = &meter->spell;
    double seconds = now->time - before->time;
    double climb = (now->origin.y - before->origin.y + (now->hips.y - before->hips.y)) / seconds;
    spell->seconds += spell->begun ? seconds : 0;
    spell->best_climb = spell->begun ? fmax(spell->best_climb, climb) : climb;
    spell->lost_climb = fmax(spell->lost_climb, spell->best_climb - climb);
    spell->slide += slide;
    spell->begun = true;
}

static void count_slide(amble_meter *meter, double slide) {
    Spell *spell = &meter->spell;
    if (meter->before.hover > 0 || meter->now.hover > 0)
        follow_spell(meter, slide);
    else
        meter->sure_slide += slide;
    bool is_flight = spell->lost_climb >= LEAST_FALL * spell->seconds;
    meter->figures.slide = meter->sure_slide + (is_flight ? 0 : spell->slide);
    if (meter->now.hover == 0) {
        meter->sure_slide = meter->figures.slide;
        *spell = (Spell){0};
    }
}

static bool has_teleported(const amble_meter *meter) {
    return distance_moved(meter, meter->before.hips, meter->now.hips) >
           TELEPORT_SPEED * meter->leg_length * (meter->now.time - meter->before.time);
}

/* A robot's leg with no ankle stands on its tip, and its surface may turn about that. */
static bool is_point_foot(const amble_rig *rig, int foot) {
    return amble_rig_skeleton(rig)->is_mechanism &&
           amble_rig_joint(rig, foot)->kind == AMBLE_JOINT_FIXED;
}

static void measure_feet(amble_meter *meter) {
    amble_figures *figures = &meter->figures;
    double all_slide = 0;
    for (int leg = 0; leg < amble_rig_leg_count(meter->rig); leg++) {
        int foot = amble_rig_leg(meter->rig, leg)->foot;
        double slide = slide_of_foot(meter, leg);
        double travel = distance_moved(meter, column_of(&meter->before.matrices[foot], 3),
                                       column_of(&meter->now.matrices[foot], 3));
        if (is_point_foot(meter->rig, foot))
            slide = fmin(slide, travel);
        all_slide += slide;
        figures->travel += fmax(travel, slide);
    }
    count_slide(meter, all_slide);
    figures->slide_percent = 100 * figures->slide / fmax(figures->travel, meter->leg_length);
}

static amble_matrix on_parent(const amble_matrix *matrices, int joint, int parent) {
    if (parent < 0)
        return matrices[joint];
    amble_matrix to_parent = amble_matrix_inverse(&matrices[parent]);
    return amble_matrix_multiply(&to_parent, &matrices[joint]);
}

static double length_of(amble_vec3 v) {
    return sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

/* In a turn by an angle a, the squares of the chords that the three unit axes sweep add up to
 * 8 sin^2(a / 2). Unlike the trace, this keeps its precision for small turns. */
static double degrees_between(const amble_matrix *from, const amble_matrix *to) {
    double chords = 0;
    for (int axis = 0; axis < 3; axis++) {
        double from_length = length_of(column_of(from, axis));
        double to_length = length_of(column_of(to, axis));
        for (int row = 0; row < 3 && from_length > 0 && to_length > 0; row++) {
            double part = to->m[row][axis] / to_length - from->m[row][axis] / from_length;
            chords += part * part;
        }
    }
    return 2 * asin(sqrt(fmin(chords / 8, 1))) * DEGREES_PER_RADIAN;
}

static void measure_joints(amble_meter *meter) {
    for (int i = 0; i < amble_rig_joint_count(meter->rig); i++) {
        int parent = amble_rig_joint(meter->rig, i)->parent;
        amble_matrix from = on_parent(meter->before.matrices, i, parent);
        amble_matrix to = on_parent(meter->now.matrices, i, parent);
        double speed = degrees_between(&from, &to) / (meter->now.time - meter->before.time);
        if (speed > meter->figures.joint_speed) {
            meter->figures.joint_speed = speed;
            meter->figures.fastest_joint = i;
        }
    }
}

void amble_meter_record(amble_meter *meter) {
    const amble_matrix *matrices =
        meter ? amble_walker_matrices(meter->world, meter->walker) : NULL;
    if (!matrices || amble_walker_rig(meter->world, meter->walker) != meter->rig ||
        amble_world_time(meter->world) <= meter->now.time)
        return;
    Sample spare = meter->before;
    meter->before = meter->now;
    meter->now = spare;
    observe(meter, matrices);
    if (has_teleported(meter))
        return;
    measure_feet(meter);
    measure_joints(meter);
}

static Sample sample_create(const amble_meter *meter) {
    return (Sample){.matrices = g_new(amble_matrix, amble_rig_joint_count(meter->rig)),
                    .points = g_new(amble_vec3, meter->probe_count),
                    .hits = g_new(amble_hit, meter->probe_count)};
}

static void sample_destroy(Sample *sample) {
    g_free(sample->matrices);
    g_free(sample->points);
    g_free(sample->hits);
}

amble_meter *amble_meter_create(const amble_world *world, amble_walker walker,
                                const amble_model *model, amble_error *error) {
    amble_walker_state state = {.size = sizeof state};
    if (!amble_walker_get_state(world, walker, &state, error))
        return NULL;
    if (!model || model->rig != amble_walker_rig(world, walker)) {
        set_error(error, AMBLE_INVALID, "the meter needs the model of the walker's own rig");
        return NULL;
    }
    amble_meter *meter = g_new0(amble_meter, 1);
    meter->world = world;
    meter->walker = walker;
    meter->rig = model->rig;
    meter->leg_length = amble_rig_leg_length(model->rig) * state.scale;
    for (int leg = 0; leg < amble_rig_leg_count(model->rig); leg++)
        meter->facet_depth[leg] = FACET_DEPTH * amb_ball_radius(model->rig, leg) * state.scale;
    GArray *probes = amb_place_probes(model);
    meter->probe_count = (int)probes->len;
    meter->probes = (Probe *)g_array_free(probes, false);
    meter->before = sample_create(meter);
    meter->now = sample_create(meter);
    observe(meter, amble_walker_matrices(world, walker));
    return meter;
}

void amble_meter_destroy(amble_meter *meter) {
    if (!meter)
        return;
    sample_destroy(&meter->before);
    sample_destroy(&meter->now);
    g_free(meter->probes);
    g_free(meter);
}

const amble_figures *amble_meter_figures(const amble_meter *meter) {
    return meter ? &meter->figures : NULL;
}
