#include "scene/group.h"

#include <glib.h>
#include <math.h>

/* The least room that a member gets, by its height and by the longer side of its plan view. */
static const double SPACING_PER_HEIGHT = 0.75;
static const double SPACING_PER_BREADTH = 1.5;
/* Metres. A floor's own height picks it, also when that was rounded to the centimetre. */
static const double FLOOR_LEEWAY = 0.006;

static double breadth_of(const amble_model *model) {
    int joints = amble_rig_joint_count(model->rig);
    amble_matrix *rest = g_new(amble_matrix, joints);
    for (int i = 0; i < joints; i++)
        rest[i] = amble_rig_joint(model->rig, i)->rest;
    float left = 0, right = 0, front = 0, back = 0;
    for (int i = 0; i < model->piece_count; i++) {
        const amble_piece *piece = model->pieces[i];
        const amble_mesh *mesh = model->meshes[piece->mesh];
        for (int v = 0; v < mesh->size.vertices; v++) {
            amble_vec3 point = amble_piece_vertex(model, piece, v, rest);
            left = MAX(left, point.x);
            right = MIN(right, point.x);
            front = MAX(front, point.z);
            back = MIN(back, point.z);
        }
    }
    g_free(rest);
    return MAX(left - right, front - back);
}

static double natural_spacing(const amble_scene_walker *walker, const amble_model *model) {
    double own_height = amble_rig_height(model->rig);
    double scale = walker->height > 0 ? walker->height / own_height : 1;
    return scale * fmax(SPACING_PER_HEIGHT * own_height, SPACING_PER_BREADTH * breadth_of(model));
}

/* Rounded to floats, which hides the last bit in which one C library differs from the next. */
Facing amb_facing(double heading) {
    double radians = heading * G_PI / 180;
    return (Facing){(float)sin(radians), (float)cos(radians)};
}

Rows amb_rows_of(const amble_scene_walker *walker, const amble_model *model) {
    Rows rows = {.front = walker->at,
                 .facing = amb_facing(walker->heading),
                 .columns = (int)ceil(sqrt(walker->count))};
    if (walker->count > 1)
        rows.spacing = walker->spacing > 0 ? walker->spacing : natural_spacing(walker, model);
    return rows;
}

/* A row fills from its middle outward: 0, then 1 to the left, 1 to the right, 2 to the left... */
Seat amb_rows_seat(const Rows *rows, int member) {
    int turn = member % rows->columns;
    return (Seat){turn % 2 ? (turn + 1) / 2 : -turn / 2, member / rows->columns};
}

amble_point amb_rows_place(const Rows *rows, int member) {
    Seat seat = amb_rows_seat(rows, member);
    double ahead_x = rows->spacing * rows->facing.x, ahead_z = rows->spacing * rows->facing.z;
    amble_point place = rows->front;
    place.x += seat.left * ahead_z - seat.behind * ahead_x;
    place.z -= seat.left * ahead_x + seat.behind * ahead_z;
    place.y = isnan(place.y) ? amble_walker_defaults(NULL).at.y : place.y + FLOOR_LEEWAY;
    return place;
}

/* Steps of 2^32 over the golden ratio, so that groups with neighbouring seeds share no member. */
uint32_t amb_member_seed(uint32_t seed, int member) {
    return seed + 0x9E3779B9U * (uint32_t)member;
}
