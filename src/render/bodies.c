#include "bodies.h"

#include "bulk.h"
#include "simplify.h"

enum {
    DETAILS = 3,
    WINDINGS = 2,
    BATCHES = DETAILS * WINDINGS
};

/* For each coarser level: its cells a side, and the pixels across below which a piece uses it. */
static const struct {
    int cells;
    float pixels;
} COARSER[DETAILS - 1] = {{3, 28}, {2, 9}};
static const float SMALLEST_PIECE = 1;   /* pixels across */
static const float MAIN_PIECE = 0.14f;   /* of its rig's height */
static const float DRAFT_DETAIL = 0.6f;  /* a draft takes pieces to be this much smaller */
static const float LONE_DETAIL = 6;      /* and a few walkers can afford to be taken as larger */
static const float LONGEST_SHADOW = 12;  /* walker heights */
static const float LEAST_BOUNDS = 0.75f; /* walker sizes, which keeps bounds steady in a walk */

/* The attributes of shaders/body.glsl. */
typedef struct Instance {
    amble_matrix to_world;
    amble_material material;
    float highlight, feet, height, shade_line;
    amble_matrix to_bulk;
} Instance;

typedef struct Range {
    guint first, count;
} Range;

typedef struct Mesh {
    GLuint vertex_array, buffers[2];
    Range triangles[DETAILS], edges[DETAILS];
    GLuint bulk; /* its model's */
    Box bounds;
    GArray *instances[BATCHES];
    size_t offsets[BATCHES]; /* of each in the frame's buffer */
} Mesh;

/* What is kept for one model. */
typedef struct Kit {
    const amble_model *model;
    guint first_mesh;
    float *girths;    /* of each piece: the mean of its two longer sides */
    float *reaches;   /* of each joint: how far its pieces stand out from it */
    float main_girth; /* a piece this large shows from any distance */
    GLuint bulk;
    amble_matrix *to_bulk; /* from each piece's mesh */
} Kit;

struct Bodies {
    GArray *meshes, *kits, *figures;
    GLuint instance_buffer;
    amble_matrix platform_matrices[AMBLE_MAX_PLATFORMS];
};

static Range add_edges(GArray *indices, Range triangles) {
    Range edges = {indices->len, 2 * triangles.count};
    for (guint i = 0; i < triangles.count; i++) {
        uint32_t ends[] = {
            g_array_index(indices, uint32_t, triangles.first + i),
            g_array_index(indices, uint32_t, triangles.first + i / 3 * 3 + (i + 1) % 3)};
        g_array_append_vals(indices, ends, 2);
    }
    return edges;
}

static void upload_mesh(Mesh *mesh, const amble_mesh *source) {
    GArray *vertices = g_array_new(false, false, sizeof(amble_vertex));
    GArray *indices = g_array_new(false, false, sizeof(uint32_t));
    g_array_append_vals(vertices, source->vertices, source->size.vertices);
    g_array_append_vals(indices, source->indices, source->size.indices);
    for (int detail = 0; detail < DETAILS; detail++) {
        guint first = detail == 0 ? 0 : indices->len;
        if (detail > 0)
            amb_mesh_simplify(source, COARSER[detail - 1].cells, vertices, indices);
        mesh->triangles[detail] = (Range){first, indices->len - first};
        mesh->edges[detail] = add_edges(indices, mesh->triangles[detail]);
    }
    for (int batch = 0; batch < BATCHES; batch++)
        mesh->instances[batch] = g_array_new(false, false, sizeof(Instance));

    mesh->bounds = amb_mesh_bounds(source);
    mesh->vertex_array =
        amb_vertex_array_create(mesh->buffers, vertices->data, sizeof(amble_vertex) * vertices->len,
                                indices->data, sizeof(uint32_t) * indices->len);
    amb_attribute(0, 3, sizeof(amble_vertex), offsetof(amble_vertex, position), 0);
    amb_attribute(1, 3, sizeof(amble_vertex), offsetof(amble_vertex, normal), 0);
    g_array_unref(vertices);
    g_array_unref(indices);
}

static void measure_piece(Kit *kit, int index) {
    const amble_piece *piece = kit->model->pieces[index];
    Box box = amb_mesh_bounds(kit->model->meshes[piece->mesh]);
    vec3s sides = glms_vec3_sub(box.high, box.low);
    for (int axis = 0; axis < 3; axis++)
        sides.raw[axis] *= glms_vec3_norm(column(&piece->matrix, axis));
    kit->girths[index] = (sides.x + sides.y + sides.z - glms_vec3_min(sides)) / 2;

    float out = glms_vec3_norm(transformed(&piece->matrix, box_ball(box).centre));
    kit->reaches[piece->joint] = fmaxf(kit->reaches[piece->joint], out + glms_vec3_norm(sides) / 2);
}

static Mesh *mesh_at(const Bodies *bodies, guint index) {
    return &g_array_index(bodies->meshes, Mesh, index);
}

static void add_kit(Bodies *bodies, const amble_model *model) {
    Kit kit = {.model = model,
               .first_mesh = bodies->meshes->len,
               .girths = g_new(float, model->piece_count),
               .main_girth = MAIN_PIECE * amble_rig_height(model->rig),
               .reaches = g_new0(float, amble_rig_joint_count(model->rig)),
               .to_bulk = g_new(amble_matrix, model->piece_count)};
    kit.bulk = amb_bulk_create(model, kit.to_bulk);
    for (int i = 0; i < model->mesh_count; i++) {
        Mesh mesh = {.bulk = kit.bulk};
        upload_mesh(&mesh, model->meshes[i]);
        g_array_append_val(bodies->meshes, mesh);
    }
    for (int i = 0; i < model->piece_count; i++)
        measure_piece(&kit, i);
    g_array_append_val(bodies->kits, kit);
}

static const Kit *find_kit(const Bodies *bodies, const amble_model *model) {
    for (guint i = 0; i < bodies->kits->len; i++)
        if (g_array_index(bodies->kits, Kit, i).model == model)
            return &g_array_index(bodies->kits, Kit, i);
    return NULL;
}

static void clear_mesh(void *item) {
    Mesh *mesh = item;
    glDeleteVertexArrays(1, &mesh->vertex_array);
    glDeleteBuffers(2, mesh->buffers);
    for (int batch = 0; batch < BATCHES; batch++)
        g_array_unref(mesh->instances[batch]);
}

static void clear_kit(void *item) {
    Kit *kit = item;
    glDeleteTextures(1, &kit->bulk);
    g_free(kit->to_bulk);
    g_free(kit->girths);
    g_free(kit->reaches);
}

Bodies *amb_bodies_create(const amble_player *player) {
    Bodies *bodies = g_new(Bodies, 1);
    bodies->meshes = g_array_new(false, false, sizeof(Mesh));
    bodies->kits = g_array_new(false, false, sizeof(Kit));
    bodies->figures = g_array_new(false, false, sizeof(Figure));
    g_array_set_clear_func(bodies->meshes, clear_mesh);
    g_array_set_clear_func(bodies->kits, clear_kit);
    glGenBuffers(1, &bodies->instance_buffer);
    for (int i = 0; i < amble_player_actor_count(player); i++) {
        const amble_model *model = amble_player_actor(player, i)->model;
        if (!find_kit(bodies, model))
            add_kit(bodies, model);
    }
    for (int i = 0; amble_player_platform(player, i); i++)
        add_kit(bodies, amble_player_platform(player, i)->model);
    return bodies;
}

void amb_bodies_destroy(Bodies *bodies) {
    if (!bodies)
        return;
    glDeleteBuffers(1, &bodies->instance_buffer);
    g_array_unref(bodies->meshes);
    g_array_unref(bodies->kits);
    g_array_unref(bodies->figures);
    g_free(bodies);
}

int amb_bodies_mesh_count(const Bodies *bodies) {
    return (int)bodies->meshes->len;
}

static Ball bounds_of(const Figure *figure, const Kit *kit) {
    Ball ball = {along(figure->stance.feet, GLMS_YUP, figure->stance.height / 2),
                 LEAST_BOUNDS * figure->stance.size};
    for (int i = 0, count = amble_rig_joint_count(figure->rig); i < count; i++) {
        float out = glms_vec3_distance(column(&figure->joints[i], 3), ball.centre);
        ball.radius =
            glm_max(ball.radius, out + kit->reaches[i] * longest_axis(&figure->joints[i]));
    }
    return ball;
}

static bool moves_with(const amble_rig *rig, int joint, int ancestor) {
    while (joint > ancestor)
        joint = amble_rig_joint(rig, joint)->parent;
    return joint == ancestor;
}

static bool mirrors(const amble_matrix *matrix) {
    return glms_vec3_dot(glms_vec3_cross(row(matrix, 0), row(matrix, 1)), row(matrix, 2)) < 0;
}

/* `shared` holds what all of a walker's pieces have in common. */
static void add_pieces(Bodies *bodies, const Kit *kit, const Figure *figure, Instance shared,
                       int highlight, float pixels_a_unit) {
    for (int i = 0; i < kit->model->piece_count; i++) {
        const amble_piece *piece = kit->model->pieces[i];
        const amble_matrix *joint = &figure->joints[piece->joint];
        float pixels = kit->girths[i] * longest_axis(joint) * pixels_a_unit;
        if (isnan(pixels) || (pixels < SMALLEST_PIECE && kit->girths[i] < kit->main_girth))
            continue;
        int detail = 0;
        while (detail < DETAILS - 1 && pixels < COARSER[detail].pixels)
            detail++;

        Instance instance = shared;
        instance.to_world = amble_matrix_multiply(joint, &piece->matrix);
        instance.to_bulk = kit->to_bulk[i];
        instance.material = piece->material;
        instance.highlight = highlight >= 0 && moves_with(figure->rig, piece->joint, highlight);
        Mesh *mesh = mesh_at(bodies, kit->first_mesh + piece->mesh);
        g_array_append_val(mesh->instances[detail * WINDINGS + mirrors(&instance.to_world)],
                           instance);
    }
}

static void outline(Figure *figure, const Bodies *bodies, const Kit *kit, Frame *frame) {
    figure->box = box_empty();
    if (frame->crowd) {
        frame->body_area = frame->whole;
        return;
    }
    for (int i = 0; i < kit->model->piece_count; i++) {
        const amble_piece *piece = kit->model->pieces[i];
        amble_matrix to_world =
            amble_matrix_multiply(&figure->joints[piece->joint], &piece->matrix);
        Box box = box_through(&to_world, mesh_at(bodies, kit->first_mesh + piece->mesh)->bounds);
        figure->box = box_union(figure->box, box);
        frame->body_area = area_union(frame->body_area, amb_frame_area(frame, box));
    }
}

static void add_figure(Bodies *bodies, const Kit *kit, Figure figure, int highlight,
                       const Landscape *landscape, Frame *frame) {
    vec3s to_sun = frame->uniforms.to_sun;
    float shadow = figure.stance.height / fmaxf(to_sun.y, 1 / LONGEST_SHADOW);
    if (!amb_frame_sees_ball(frame, figure.bounds, glms_vec3_scale(to_sun, -shadow)))
        return;
    outline(&figure, bodies, kit, frame);
    g_array_append_val(bodies->figures, figure);
    float distance = glms_vec3_distance(figure.bounds.centre, frame->uniforms.eye);
    frame->farthest_body = fmaxf(frame->farthest_body, distance + figure.bounds.radius);

    Instance shared = {
        .feet = figure.stance.feet.y,
        .height = figure.stance.height,
        .shade_line = amb_landscape_shade_line(landscape, &frame->land, figure.stance.feet),
    };
    float detail = !frame->crowd ? LONE_DETAIL : frame->def.draft ? DRAFT_DETAIL : 1;
    add_pieces(bodies, kit, &figure, shared, highlight, detail * pixels_a_metre(frame, distance));
}

static void add_actor(Bodies *bodies, int index, const Landscape *landscape, Frame *frame) {
    const amble_actor *actor = amble_player_actor(frame->player, index);
    const Kit *kit = find_kit(bodies, actor->model);
    Figure figure = {.rig = actor->model->rig, .stance = amb_stance_of(frame->player, index)};
    figure.joints = amble_walker_matrices(amble_player_world(frame->player), actor->walker);
    if (!figure.joints)
        return;
    figure.bounds = bounds_of(&figure, kit);
    add_figure(bodies, kit, figure, index == 0 ? frame->def.highlight : -1, landscape, frame);
}

/* It is a figure with no legs, which stands on the ground below it. */
static void add_platform(Bodies *bodies, int index, const Landscape *landscape, Frame *frame) {
    const amble_platform *platform = amble_player_platform(frame->player, index);
    amble_matrix *matrix = &bodies->platform_matrices[index];
    *matrix = amble_player_platform_matrix(frame->player, index);
    vec3s top = column(matrix, 3), size = to_glm(platform->size);
    float floor = fminf(top.y - size.y, land_height(&frame->land, top.x, top.z));
    Figure figure = {.rig = platform->model->rig,
                     .joints = matrix,
                     .stance = {.feet = vec(top.x, floor, top.z),
                                .height = top.y - floor,
                                .size = frame->lead.size},
                     .bounds = {along(top, GLMS_YUP, -size.y / 2), glms_vec3_norm(size) / 2}};
    add_figure(bodies, find_kit(bodies, platform->model), figure, -1, landscape, frame);
}

static void upload_instances(Bodies *bodies) {
    size_t bytes = 0;
    for (guint i = 0; i < bodies->meshes->len; i++)
        for (int batch = 0; batch < BATCHES; batch++) {
            mesh_at(bodies, i)->offsets[batch] = bytes;
            bytes += sizeof(Instance) * mesh_at(bodies, i)->instances[batch]->len;
        }
    glBindBuffer(GL_ARRAY_BUFFER, bodies->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, NULL, GL_STREAM_DRAW);
    for (guint i = 0; i < bodies->meshes->len; i++)
        for (int batch = 0; batch < BATCHES; batch++) {
            const GArray *instances = mesh_at(bodies, i)->instances[batch];
            glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)mesh_at(bodies, i)->offsets[batch],
                            (GLsizeiptr)(sizeof(Instance) * instances->len), instances->data);
        }
}

const GArray *amb_bodies_gather(Bodies *bodies, const Landscape *landscape, Frame *frame) {
    g_array_set_size(bodies->figures, 0);
    for (guint i = 0; i < bodies->meshes->len; i++)
        for (int batch = 0; batch < BATCHES; batch++)
            g_array_set_size(mesh_at(bodies, i)->instances[batch], 0);
    for (int i = 0; i < amble_player_actor_count(frame->player); i++)
        add_actor(bodies, i, landscape, frame);
    for (int i = 0; amble_player_platform(frame->player, i); i++)
        add_platform(bodies, i, landscape, frame);
    upload_instances(bodies);
    return bodies->figures;
}

static void draw_batch(const Mesh *mesh, int batch, Program program, Frame *frame) {
    guint count = mesh->instances[batch]->len;
    if (count == 0)
        return;
    size_t offset = mesh->offsets[batch];
    for (GLuint i = 0; i < 3; i++) {
        size_t matrix_row = offset + i * sizeof(float[4]);
        amb_attribute(2 + i, 4, sizeof(Instance), matrix_row + offsetof(Instance, to_world), 1);
        amb_attribute(8 + i, 4, sizeof(Instance), matrix_row + offsetof(Instance, to_bulk), 1);
    }
    amb_attribute(5, 3, sizeof(Instance), offset + offsetof(Instance, material.color), 1);
    amb_attribute(6, 3, sizeof(Instance), offset + offsetof(Instance, material.metallic), 1);
    amb_attribute(7, 4, sizeof(Instance), offset + offsetof(Instance, highlight), 1);

    bool edges = program == PROGRAM_BODY_EDGES;
    Range range = (edges ? mesh->edges : mesh->triangles)[batch / WINDINGS];
    glFrontFace(batch % WINDINGS ? GL_CW : GL_CCW);
    glDrawElementsInstanced(edges ? GL_LINES : GL_TRIANGLES, (GLsizei)range.count, GL_UNSIGNED_INT,
                            GSIZE_TO_POINTER(range.first * sizeof(uint32_t)), (GLsizei)count);
    count_draw(frame, edges ? 0 : (int64_t)range.count / 3 * count);
    frame->stats.body_draw_calls++;
}

void amb_bodies_draw(const Bodies *bodies, Program program, Frame *frame) {
    glUseProgram(frame->programs[program]);
    glActiveTexture(GL_TEXTURE0 + UNIT_BULK);
    glBindBuffer(GL_ARRAY_BUFFER, bodies->instance_buffer);
    for (guint i = 0; i < bodies->meshes->len; i++) {
        glBindVertexArray(mesh_at(bodies, i)->vertex_array);
        glBindTexture(GL_TEXTURE_3D, mesh_at(bodies, i)->bulk);
        for (int batch = 0; batch < BATCHES; batch++)
            draw_batch(mesh_at(bodies, i), batch, program, frame);
    }
    glFrontFace(GL_CCW);
}
