#include "bodies.h"

#include "kit.h"
#include "tints.h"

static const float SMALLEST_PIECE = 1;   /* pixels across */
static const float SMALLEST_POSED = 3;   /* pixels tall; a smaller walker's skin stays at rest */
static const float DRAFT_DETAIL = 0.6f;  /* a draft takes pieces to be this much smaller */
static const float LONE_DETAIL = 6;      /* and a few walkers can afford to be taken as larger */
static const float LONGEST_SHADOW = 12;  /* walker heights */
static const float LEAST_BOUNDS = 0.75f; /* walker sizes, which keeps bounds steady in a walk */

struct Bodies {
    GPtrArray *kits;
    GArray *figures;
    Paints *paints;
    Palette palette;
    guint rest_entries; /* start the palette, and stay from frame to frame */
    GLuint instance_buffer;
    amble_matrix *platform_matrices;
};

/* What all of one walker's pieces have in common. */
typedef struct Wearer {
    const Figure *figure;
    const Tint *tints; /* or NULL */
    float shade_line, pixels_a_metre;
    guint skin_shift;           /* from a skin's entries at rest to its posed ones */
    amble_matrix skin_to_world; /* the identity, unless its skins stay at rest */
} Wearer;

static const Kit *find_kit(const Bodies *bodies, const amble_model *model) {
    for (guint i = 0; i < bodies->kits->len; i++)
        if (((const Kit *)bodies->kits->pdata[i])->model == model)
            return bodies->kits->pdata[i];
    return NULL;
}

static void add_kit(Bodies *bodies, const amble_model *model) {
    if (!find_kit(bodies, model))
        g_ptr_array_add(bodies->kits, amb_kit_create(model, bodies->paints, &bodies->palette));
}

static void destroy_kit(void *kit) {
    amb_kit_destroy(kit);
}

Bodies *amb_bodies_create(const amble_player *player) {
    Bodies *bodies = g_new(Bodies, 1);
    bodies->kits = g_ptr_array_new_with_free_func(destroy_kit);
    bodies->figures = g_array_new(false, false, sizeof(Figure));
    bodies->paints = amb_paints_create();
    bodies->palette = amb_palette_create();
    glGenBuffers(1, &bodies->instance_buffer);
    for (int i = 0; i < amble_player_actor_count(player); i++)
        add_kit(bodies, amble_player_actor(player, i)->model);
    int platforms = 0;
    while (amble_player_platform(player, platforms))
        add_kit(bodies, amble_player_platform(player, platforms++)->model);
    bodies->platform_matrices = g_new(amble_matrix, platforms);
    bodies->rest_entries = bodies->palette.entries->len;
    return bodies;
}

void amb_bodies_destroy(Bodies *bodies) {
    glDeleteBuffers(1, &bodies->instance_buffer);
    g_ptr_array_unref(bodies->kits);
    g_array_unref(bodies->figures);
    amb_paints_destroy(bodies->paints);
    amb_palette_destroy(&bodies->palette);
    g_free(bodies->platform_matrices);
    g_free(bodies);
}

int amb_bodies_mesh_count(const Bodies *bodies) {
    int count = 0;
    for (guint i = 0; i < bodies->kits->len; i++)
        count += ((const Kit *)bodies->kits->pdata[i])->mesh_count;
    return count;
}

static Ball bounds_of(const Figure *figure, const Kit *kit) {
    Ball ball = {along(figure->stance.feet, GLMS_YUP, figure->stance.height / 2),
                 LEAST_BOUNDS * figure->stance.size};
    for (int i = 0, count = amble_rig_joint_count(figure->rig); i < count; i++) {
        if (box_is_empty(kit->joint_boxes[i]))
            continue;
        float out = glms_vec3_distance(column(&figure->joints[i], 3), ball.center);
        ball.radius =
            glm_max(ball.radius, out + kit->reaches[i] * longest_axis(&figure->joints[i]));
    }
    return ball;
}

/* With no room left in the palette, or too small to tell, they ride on the root as they rest. */
static void pose_skins(Palette *palette, const Kit *kit, float pixels, Wearer *wearer) {
    const Figure *figure = wearer->figure;
    if (kit->skins->len == 0)
        return;
    if (pixels < SMALLEST_POSED || palette->entries->len + kit->entry_count > palette->room) {
        amble_matrix from_body = amble_matrix_inverse(&amble_rig_joint(figure->rig, 0)->rest);
        wearer->skin_to_world = amble_matrix_multiply(&figure->joints[0], &from_body);
        return;
    }
    wearer->skin_to_world = amble_matrix_identity();
    wearer->skin_shift = palette->entries->len - g_array_index(kit->skins, KitSkin, 0).rest_entry;
    for (guint i = 0; i < kit->skins->len; i++)
        amb_palette_add(palette, g_array_index(kit->skins, KitSkin, i).skin, figure->joints,
                        wearer->tints);
}

static void add_piece(const Kit *kit, int index, const Wearer *wearer) {
    const amble_piece *piece = kit->model->pieces[index];
    const Fitting *fitting = &kit->fittings[index];
    const amble_matrix *joint = &wearer->figure->joints[piece->skin ? 0 : piece->joint];
    float pixels = fitting->girth * longest_axis(joint) * wearer->pixels_a_metre;
    if (isnan(pixels) || (pixels < SMALLEST_PIECE && fitting->girth < kit->main_girth))
        return;

    Instance instance = fitting->instance;
    instance.feet = wearer->figure->stance.feet.y;
    instance.height = wearer->figure->stance.height;
    instance.shade_line = wearer->shade_line;
    bool inside_out;
    if (piece->skin) {
        instance.to_world = wearer->skin_to_world;
        instance.posed_entry = instance.rest_entry + (float)wearer->skin_shift;
        inside_out = fitting->inside_out != mirrors(joint);
    } else {
        instance.to_world = amble_matrix_multiply(joint, &piece->matrix);
        instance.tint = wearer->tints ? wearer->tints[piece->joint] : (Tint){0};
        inside_out = mirrors(&instance.to_world);
    }
    /* Where no face is culled, the shader sorts the windings out. */
    Batch *batch = fitting->batch;
    int winding = inside_out && !(batch->look.options & OPTION_TWO_SIDED);
    g_array_append_val(batch->queues[amb_gpu_mesh_detail(batch->mesh, pixels) * WINDINGS + winding],
                       instance);
}

static void outline(Figure *figure, const Kit *kit, Frame *frame) {
    figure->box = box_empty();
    if (frame->crowd) {
        frame->body_area = frame->whole;
        return;
    }
    for (int i = 0; i < amble_rig_joint_count(figure->rig); i++) {
        if (box_is_empty(kit->joint_boxes[i]))
            continue;
        Box box = box_through(&figure->joints[i], kit->joint_boxes[i]);
        figure->box = box_union(figure->box, box);
        frame->body_area = area_union(frame->body_area, amb_frame_area(frame, box));
    }
}

static void add_figure(Bodies *bodies, const Kit *kit, Figure figure, const Tint *tints,
                       const Landscape *landscape, Frame *frame) {
    vec3s to_sun = frame->uniforms.to_sun;
    float shadow = figure.stance.height / fmaxf(to_sun.y, 1 / LONGEST_SHADOW);
    if (!amb_frame_sees_ball(frame, figure.bounds, glms_vec3_scale(to_sun, -shadow)))
        return;
    outline(&figure, kit, frame);
    g_array_append_val(bodies->figures, figure);
    float distance = glms_vec3_distance(figure.bounds.center, frame->uniforms.eye);
    frame->farthest_body = fmaxf(frame->farthest_body, distance + figure.bounds.radius);

    float detail = !frame->crowd ? LONE_DETAIL : frame->def.draft ? DRAFT_DETAIL : 1;
    Wearer wearer = {
        .figure = &figure,
        .tints = tints,
        .shade_line = amb_landscape_shade_line(landscape, &frame->land, figure.stance.feet),
        .pixels_a_metre = detail * pixels_a_metre(frame, distance),
    };
    pose_skins(&bodies->palette, kit, figure.stance.size * wearer.pixels_a_metre, &wearer);
    for (int i = 0; i < kit->model->piece_count; i++)
        add_piece(kit, i, &wearer);
}

static void add_actor(Bodies *bodies, int index, const Landscape *landscape, Frame *frame) {
    const amble_actor *actor = amble_player_actor(frame->player, index);
    const Kit *kit = find_kit(bodies, actor->model);
    Figure figure = {.rig = actor->model->rig, .stance = amb_stance_of(frame->player, index)};
    figure.joints = amble_walker_matrices(amble_player_world(frame->player), actor->walker);
    if (!figure.joints)
        return;
    figure.bounds = bounds_of(&figure, kit);
    Tint *tints = index == 0 ? amb_tints_create(figure.rig, &frame->def) : NULL;
    add_figure(bodies, kit, figure, tints, landscape, frame);
    g_free(tints);
}

/* It is a figure with no legs, which stands on the ground below it. */
static void add_platform(Bodies *bodies, int index, const Landscape *landscape, Frame *frame) {
    const amble_platform *platform = amble_player_platform(frame->player, index);
    amble_matrix *matrix = &bodies->platform_matrices[index];
    *matrix = amble_player_platform_matrix(frame->player, index);
    vec3s top = column(matrix, 3), size = to_glm(platform->size);
    float floor = fminf(top.y - size.y, amb_land_under(&frame->land, top));
    Figure figure = {.rig = platform->model->rig,
                     .joints = matrix,
                     .stance = {.feet = vec(top.x, floor, top.z),
                                .height = top.y - floor,
                                .size = frame->lead.size},
                     .bounds = {along(top, GLMS_YUP, -size.y / 2), glms_vec3_norm(size) / 2}};
    add_figure(bodies, find_kit(bodies, platform->model), figure, NULL, landscape, frame);
}

typedef void BatchVisitor(Batch *batch, int queue, size_t *bytes);

/* Gives the bytes that the visitor counted. */
static size_t visit_queues(const Bodies *bodies, BatchVisitor *visit) {
    size_t bytes = 0;
    for (guint i = 0; i < bodies->kits->len; i++) {
        const GPtrArray *batches = ((const Kit *)bodies->kits->pdata[i])->batches;
        for (guint k = 0; k < batches->len; k++)
            for (int queue = 0; queue < QUEUES; queue++)
                visit(batches->pdata[k], queue, &bytes);
    }
    return bytes;
}

static void place_queue(Batch *batch, int queue, size_t *bytes) {
    batch->offsets[queue] = *bytes;
    *bytes += sizeof(Instance) * batch->queues[queue]->len;
}

static void upload_queue(Batch *batch, int queue, G_GNUC_UNUSED size_t *bytes) {
    const GArray *instances = batch->queues[queue];
    if (instances->len > 0)
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)batch->offsets[queue],
                        (GLsizeiptr)(sizeof(Instance) * instances->len), instances->data);
}

static void empty_queue(Batch *batch, int queue, G_GNUC_UNUSED size_t *bytes) {
    g_array_set_size(batch->queues[queue], 0);
}

const GArray *amb_bodies_gather(Bodies *bodies, const Landscape *landscape, Frame *frame) {
    g_array_set_size(bodies->figures, 0);
    g_array_set_size(bodies->palette.entries, bodies->rest_entries);
    visit_queues(bodies, empty_queue);
    for (int i = 0; i < amble_player_actor_count(frame->player); i++)
        add_actor(bodies, i, landscape, frame);
    for (int i = 0; amble_player_platform(frame->player, i); i++)
        add_platform(bodies, i, landscape, frame);

    amb_palette_upload(&bodies->palette);
    glBindBuffer(GL_ARRAY_BUFFER, bodies->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)visit_queues(bodies, place_queue), NULL,
                 GL_STREAM_DRAW);
    visit_queues(bodies, upload_queue);
    return bodies->figures;
}

/* The attributes of shaders/body.glsl that each instance has. */
static void describe_instances(size_t offset) {
    size_t stride = sizeof(Instance);
    for (GLuint i = 0; i < 3; i++) {
        size_t matrix_row = offset + i * sizeof(float[4]);
        amb_attribute(2 + i, 4, stride, matrix_row + offsetof(Instance, to_world), 1);
        amb_attribute(8 + i, 4, stride, matrix_row + offsetof(Instance, to_bulk), 1);
    }
    amb_attribute(5, 4, stride, offset + offsetof(Instance, color), 1);
    amb_attribute(6, 4, stride, offset + offsetof(Instance, metallic), 1);
    amb_attribute(7, 4, stride, offset + offsetof(Instance, feet), 1);
    amb_attribute(15, 4, stride, offset + offsetof(Instance, tint), 1);
}

static void draw_queue(const Batch *batch, int queue, Program program, Frame *frame) {
    guint count = batch->queues[queue]->len;
    if (count == 0 ||
        !amb_programs_use(frame->programs, program, batch->look.options | frame->options))
        return;
    amb_look_apply(batch->look);
    glBindVertexArray(batch->mesh->vertex_array);
    describe_instances(batch->offsets[queue]);

    bool edges = program == PROGRAM_BODY_EDGES;
    Range range = (edges ? batch->mesh->edges : batch->mesh->triangles)[queue / WINDINGS];
    glFrontFace(queue % WINDINGS ? GL_CW : GL_CCW);
    glDrawElementsInstanced(edges ? GL_LINES : GL_TRIANGLES, (GLsizei)range.count, GL_UNSIGNED_INT,
                            GSIZE_TO_POINTER(range.first * sizeof(uint32_t)), (GLsizei)count);
    count_draw(frame, edges ? 0 : (int64_t)range.count / 3 * count);
    frame->stats.body_draw_calls++;
}

void amb_bodies_draw(const Bodies *bodies, Program program, Frame *frame) {
    glBindBuffer(GL_ARRAY_BUFFER, bodies->instance_buffer);
    for (guint i = 0; i < bodies->kits->len; i++) {
        const Kit *kit = bodies->kits->pdata[i];
        amb_bulk_bind(kit->bulk);
        for (guint k = 0; k < kit->batches->len; k++)
            for (int queue = 0; queue < QUEUES; queue++)
                draw_queue(kit->batches->pdata[k], queue, program, frame);
    }
    glFrontFace(GL_CCW);
    glEnable(GL_CULL_FACE);
}
