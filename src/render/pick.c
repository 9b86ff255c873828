/* What a ray meets, tested against the very triangles that are drawn. */
#include "cutaway.h"
#include "surface.h"

#include <glib.h>

static bool ray_is_valid(amble_ray ray) {
    return glms_vec3_isvalid(to_glm(ray.from)) && glms_vec3_isvalid(to_glm(ray.direction)) &&
           glms_vec3_norm2(to_glm(ray.direction)) > 0;
}

/* In lengths of the direction, from either side; infinite for a miss or a NaN corner. cglm's own
 * test has an absolute tolerance, which loses the triangles of a small body. */
static float meet_triangle(vec3s from, vec3s direction, vec3s a, vec3s b, vec3s c) {
    const float overlap = 1e-4f; /* so that no ray slips between neighbours */
    vec3s ab = glms_vec3_sub(b, a), ac = glms_vec3_sub(c, a), offset = glms_vec3_sub(from, a);
    vec3s normal = glms_vec3_cross(ab, ac), sweep = glms_vec3_cross(offset, direction);
    float facing = -glms_vec3_dot(direction, normal);
    float u = glms_vec3_dot(ac, sweep) / facing, v = -glms_vec3_dot(ab, sweep) / facing;
    float distance = glms_vec3_dot(offset, normal) / facing;
    bool inside = u >= -overlap && v >= -overlap && u + v <= 1 + overlap;
    return inside && distance >= 0 ? distance : INFINITY;
}

static float meet_cell(const Land *land, int column, int row, vec3s from, vec3s direction) {
    vec3s first = land_sample(land, column, row), last = land_sample(land, column + 1, row + 1);
    return fminf(meet_triangle(from, direction, first, land_sample(land, column, row + 1), last),
                 meet_triangle(from, direction, first, last, land_sample(land, column + 1, row)));
}

/* One of the grid's two axes, as a ray crosses its cells. */
typedef struct Crossing {
    double start, rate; /* in cells, and cells for each length of the direction */
    int cells, cell;
} Crossing;

static Crossing crossing(double from, double direction, double cell, int samples) {
    return (Crossing){.start = from / cell, .rate = direction / cell, .cells = samples - 1};
}

static double reaches(const Crossing *axis, double line) {
    return axis->rate != 0 ? (line - axis->start) / axis->rate : INFINITY;
}

static double enters_grid(const Crossing *axis) {
    return axis->rate != 0 ? reaches(axis, axis->rate > 0 ? 0 : axis->cells) : 0;
}

static double leaves_cell(const Crossing *axis) {
    return reaches(axis, axis->cell + (axis->rate > 0));
}

static float meet_grid(const Land *land, vec3s from, vec3s direction) {
    const amble_grid *grid = land->grid;
    Crossing axes[2] = {
        crossing(from.x - land->corner.x, direction.x, grid->cell_x, grid->columns),
        crossing(from.z - land->corner.z, direction.z, grid->cell_z, grid->rows),
    };
    double entry = fmax(0, fmax(enters_grid(&axes[0]), enters_grid(&axes[1])));
    for (int i = 0; i < 2; i++)
        axes[i].cell = (int)fmin(fmax(axes[i].start + axes[i].rate * entry, 0), axes[i].cells - 1);

    for (;;) {
        float distance = meet_cell(land, axes[0].cell, axes[1].cell, from, direction);
        Crossing *next = &axes[leaves_cell(&axes[1]) < leaves_cell(&axes[0])];
        next->cell += next->rate > 0 ? 1 : -1;
        if (isfinite(distance) || next->rate == 0 || next->cell < 0 || next->cell >= next->cells)
            return distance;
    }
}

static int wrapped(float coordinate, int size, amble_wrap wrap) {
    if (wrap == AMBLE_WRAP_REPEAT)
        coordinate -= floorf(coordinate);
    else if (wrap == AMBLE_WRAP_MIRROR)
        coordinate = fabsf(coordinate - 2 * roundf(coordinate / 2));
    return (int)fminf(fmaxf(coordinate * (float)size, 0), (float)size - 1);
}

/* `shares` weigh the triangle's corners. */
static bool is_hole(const amble_piece *piece, const amble_mesh *mesh, const uint32_t corners[3],
                    vec3s shares) {
    const amble_texture *texture = piece->texture;
    if (!texture)
        return false;
    amble_uv uv = {0};
    for (int i = 0; mesh->uvs && i < 3; i++) {
        uv.u += shares.raw[i] * mesh->uvs[corners[i]].u;
        uv.v += shares.raw[i] * mesh->uvs[corners[i]].v;
    }
    size_t texel = (size_t)wrapped(uv.v, texture->height, texture->wrap_v) * texture->width +
                   wrapped(uv.u, texture->width, texture->wrap_u);
    return (float)texture->pixels[4 * texel + 3] / UINT8_MAX < piece->cutoff;
}

/* Each corner weighs as much as the area that lies opposite it. */
static vec3s shares_at(vec3s point, vec3s a, vec3s b, vec3s c) {
    a = glms_vec3_sub(a, point);
    b = glms_vec3_sub(b, point);
    c = glms_vec3_sub(c, point);
    vec3s areas = vec(glms_vec3_norm(glms_vec3_cross(b, c)), glms_vec3_norm(glms_vec3_cross(c, a)),
                      glms_vec3_norm(glms_vec3_cross(a, b)));
    return glms_vec3_divs(areas, areas.x + areas.y + areas.z);
}

typedef struct Pick {
    float distance; /* in lengths of the ray's direction */
    int joint;
    const Cutaway *cutaway; /* a level's, or NULL */
} Pick;

/* From outside a room its near walls do not show, and nor does what is cut away. */
static bool is_unseen(const amble_piece *piece, const Cutaway *cutaway, amble_ray ray, vec3s point,
                      vec3s normal) {
    bool from_behind =
        (glms_vec3_dot(normal, to_glm(ray.direction)) > 0) != mirrors(&piece->matrix);
    return (from_behind && !piece->two_sided) ||
           amb_cutaway_removes(cutaway, to_glm(ray.from), point);
}

static void meet_piece(const amble_model *model, const amble_piece *piece,
                       const amble_matrix *joints, amble_ray ray, Pick *pick) {
    const amble_mesh *mesh = model->meshes[piece->mesh];
    vec3s *places = amb_piece_places(model, piece, joints);
    vec3s from = to_glm(ray.from), direction = to_glm(ray.direction);
    for (int i = 0; i + 2 < mesh->size.indices; i += 3) {
        const uint32_t *corners = &mesh->indices[i];
        vec3s a = places[corners[0]], b = places[corners[1]], c = places[corners[2]];
        float distance = meet_triangle(from, direction, a, b, c);
        if (!(distance < pick->distance))
            continue;
        vec3s point = along(from, direction, distance), shares = shares_at(point, a, b, c);
        vec3s normal = glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
        if (is_hole(piece, mesh, corners, shares) ||
            (pick->cutaway && is_unseen(piece, pick->cutaway, ray, point, normal)))
            continue;
        int entry = amb_mesh_main_entry(mesh, (int)corners[largest_of(shares)]);
        pick->distance = distance;
        pick->joint = piece->skin ? piece->skin->joints[entry] : piece->joint;
    }
    g_free(places);
}

static float meet_level(const amble_player *player, const Land *land, amble_ray ray) {
    const amble_model *level = amble_player_level(player);
    Cutaway cutaway = amb_cutaway_for(land, amb_stance_of(player, 0), to_glm(ray.from));
    Pick pick = {INFINITY, -1, &cutaway};
    if (!level)
        return pick.distance;
    amble_matrix to_world = amble_rig_joint(level->rig, 0)->rest;
    vec3s shift = to_place(land->origin, (amble_point){0});
    for (int axis = 0; axis < 3; axis++)
        to_world.m[axis][3] += shift.raw[axis];
    for (int i = 0; i < level->piece_count; i++)
        meet_piece(level, level->pieces[i], &to_world, ray, &pick);
    return pick.distance;
}

bool amble_pick_ground(const amble_player *player, amble_ray ray, amble_vec3 *place) {
    if (!player || !ray_is_valid(ray))
        return false;
    Land land = amb_land_of(player);
    vec3s from = to_glm(ray.from), direction = to_glm(ray.direction);
    float distance = land.grid       ? meet_grid(&land, from, direction)
                     : land.is_level ? meet_level(player, &land, ray)
                                     : (land.base - from.y) / direction.y;
    if (!isfinite(distance) || distance < 0)
        return false;
    if (place)
        *place = from_glm(along(from, direction, distance));
    return true;
}

int amble_pick_joint(const amble_player *player, int actor, amble_ray ray, float *distance) {
    const amble_actor *found = player ? amble_player_actor(player, actor) : NULL;
    const amble_matrix *joints =
        found ? amble_walker_matrices(amble_player_world(player), found->walker) : NULL;
    if (!joints || !ray_is_valid(ray))
        return -1;

    Pick pick = {INFINITY, -1, NULL};
    for (int i = 0; i < found->model->piece_count; i++)
        meet_piece(found->model, found->model->pieces[i], joints, ray, &pick);
    if (distance && pick.joint >= 0)
        *distance = pick.distance * glms_vec3_norm(to_glm(ray.direction));
    return pick.joint;
}
