#include "subject.h"

#include "surface.h"

#include <glib.h>

static const float HEADROOM = 1.5f;   /* the picture's height over a framed walker's */
static const float ELBOW_ROOM = 1.6f; /* the least that its width is over the spread of joints */
static const float SKIN_ROOM = 1.2f;  /* and over that of the surface */
static const float LOW_BODY = 0.75f;  /* of its spread: the least height that a body is framed by */
/* The share of a disc's swelling that the aim makes up for, and of the distance that this saves. */
static const float AIM_SHORT = 0.8f, RECENTERING = 0.15f;
/* The heights that a body rises unfollowed, and the leg lengths more that the camera lags by. */
static const float BOBBING = 0.04f, JUMP_LAG = 0.24f;
enum {
    PIECE_SAMPLES = 1024 /* vertices, at most, that show how large a piece is */
};

static Subject subject_around(Box box, Stance walker) {
    vec3s extent = box_extent(box);
    return (Subject){box_ball(box).center, hypotf(extent.x, extent.z) / 2, extent.y, walker, 0};
}

/* It goes up with a jump, but gently at first, so that the jump shows against the ground. */
static float rise_with(const amble_player *player, int index, Stance stance) {
    const amble_actor *actor = amble_player_actor(player, index);
    const amble_matrix *root =
        actor ? amble_walker_matrices(amble_player_world(player), actor->walker) : NULL;
    if (!root)
        return 0;
    const amble_rig *rig = actor->model->rig;
    float at_rest = column(&amble_rig_joint(rig, 0)->rest, 3).y / amble_rig_height(rig);
    float rise = fmaxf((column(root, 3).y - stance.feet.y) / stance.height - at_rest - BOBBING, 0);
    /* A low body on long legs jumps fast for its height, so the lag goes by the legs. */
    float lag = JUMP_LAG * amble_rig_leg_length(rig) / amble_rig_height(rig);
    return stance.height * rise * rise / (rise + lag);
}

/* In body space. A skin or a robot's shell may reach far from any joint. */
static Box surface_at_rest(const amble_model *model) {
    amble_matrix *rest = amb_rest_pose(model->rig);
    Box box = box_with(box_empty(), GLMS_VEC3_ZERO, 0);
    for (int i = 0; i < model->piece_count; i++) {
        const amble_piece *piece = model->pieces[i];
        int count = model->meshes[piece->mesh]->size.vertices;
        for (int k = 0; k < count; k += 1 + count / PIECE_SAMPLES)
            box = box_with(box, to_glm(amble_piece_vertex(model, piece, k, rest)), 0);
    }
    g_free(rest);
    return box;
}

/* A walker's place is amid its feet, which need not be at the origin of body space. */
static float middle_of_feet(const amble_rig *rig) {
    float sum = 0;
    for (int i = 0; i < amble_rig_leg_count(rig); i++)
        sum += (amble_rig_leg(rig, i)->sole_low.z + amble_rig_leg(rig, i)->sole_high.z) / 2;
    return sum / (float)MAX(amble_rig_leg_count(rig), 1);
}

/* A long tail or neck moves the middle of the picture off the feet. */
static void fit_surface(Subject *subject, const amble_model *model) {
    Box box = surface_at_rest(model);
    Stance walker = subject->walker;
    float scale = walker.height / amble_rig_height(model->rig);
    vec3s extent = glms_vec3_scale(box_extent(box), scale);
    subject->skin_spread = glm_lerp(fmaxf(extent.x, extent.z), hypotf(extent.x, extent.z), 0.5f);
    if (extent.z > walker.height)
        subject->center = along(subject->center, bearing(walker.heading, 0),
                                scale * (box_ball(box).center.z - middle_of_feet(model->rig)));
}

/* With no actors it counts one, which stands at the origin. */
static int first_group_count(const amble_player *player) {
    int count = 1;
    while (amble_player_actor(player, count) && amble_player_actor(player, count)->entry == 0)
        count++;
    return count;
}

static Subject first_group(const amble_player *player, bool at_start) {
    Box box = box_empty();
    for (int i = 0, count = first_group_count(player); i < count; i++) {
        Stance stance = amb_stance_at(player, i, at_start);
        stance.feet.y += at_start ? 0 : rise_with(player, i, stance);
        box = box_with(box, stance.feet, 0);
        box = box_with(box, along(stance.feet, GLMS_YUP, stance.height), 0);
    }
    Subject subject = subject_around(box, amb_stance_at(player, 0, at_start));
    if (amble_player_actor(player, 0))
        fit_surface(&subject, amble_player_actor(player, 0)->model);
    return subject;
}

Subject amb_subject_of(const amble_camera *camera, const amble_player *player, const Land *land,
                       bool at_start) {
    bool terrain = camera->focus == AMBLE_FOCUS_TERRAIN || amble_player_actor_count(player) == 0;
    if (!terrain || !(land->grid || land->is_level))
        return first_group(player, at_start);
    Box block = land->bounds;
    block.low.y = land->base;
    return subject_around(block, (Stance){0});
}

static float distance_for_walker(Subject subject, float tan_up, float tan_across) {
    float width = fmaxf(subject.walker.size, ELBOW_ROOM * subject.walker.spread);
    float tall = fmaxf(subject.walker.height, LOW_BODY * subject.walker.size);
    float for_joints = fmaxf(tall * HEADROOM / tan_up, width / tan_across) / 2;
    return fmaxf(for_joints, subject.skin_spread / 2 * (SKIN_ROOM / tan_across + 1));
}

/* A disc fits across when it touches the sides of the view, and fits upright when its near rim
 * stays above the bottom. */
static float distance_for_disc(Subject subject, float elevation, float tan_up, float tan_across) {
    float across = subject.radius * hypotf(1, tan_across) / tan_across;
    float sine = fabsf(sinf(glm_rad(elevation))), cosine = cosf(glm_rad(elevation));
    float relief = subject.height - subject.walker.height;
    float upright =
        (subject.radius * sine + relief / 2 * cosine) / tan_up + subject.radius * cosine;
    return fmaxf(across, upright * (1 - RECENTERING * cosine * cosine));
}

float amb_subject_distance(Subject subject, float elevation, const amble_view *view) {
    float tan_up = view_slope(view), tan_across = tan_up * view->aspect;
    float walker = distance_for_walker(subject, tan_up, tan_across);
    return fmaxf(walker, distance_for_disc(subject, elevation, tan_up, tan_across) + walker / 2);
}

float amb_subject_short_by(Subject subject, float elevation, float distance) {
    return AIM_SHORT * subject.radius * subject.radius * cosf(glm_rad(elevation)) / distance;
}
