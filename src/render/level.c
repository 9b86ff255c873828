#include "level.h"

#include "level_mesh.h"
#include "level_shade.h"
#include "volume.h"

enum {
    VOXELS = 246, /* along its longest side */
    EYE = -1,     /* in place of a window on the sun's maps */
    PER_DRAW = 4, /* the attribute that holds a cutoff and a window */
};
/* Voxels over this many body sizes are too coarse to show a corner. */
static const float COARSEST_VOXEL = 0.6f;
static const float GLOOM = 0.72f; /* how dark it is below the horizon */

struct Level {
    LevelMesh mesh; /* without its vertices, once they are uploaded */
    Paints *paints;
    GLuint vertex_array, buffers[2];
    GLuint edges; /* a buffer of indices, made for the first wireframe */
    GLuint volume;
    amble_matrix to_volume;
    LevelShade shade;
    vec3s shift; /* from its own places to the frame's */
};

static void make_volume(Level *level) {
    Volume volume = amb_volume_create(level->mesh.bounds, VOXELS);
    const uint32_t *indices = (const void *)level->mesh.indices->data;
    const LevelVertex *vertices = (const void *)level->mesh.vertices->data;
    for (guint i = 0; i < level->mesh.indices->len; i += 3) {
        vec3s corners[] = {vertices[indices[i]].position, vertices[indices[i + 1]].position,
                           vertices[indices[i + 2]].position};
        amb_volume_mark(&volume, corners, UINT8_MAX);
    }
    amb_volume_blur(&volume);
    level->to_volume = volume.to_map;
    level->volume = amb_volume_finish(&volume);
}

Level *amb_level_create(const amble_model *model) {
    Level *level = g_new0(Level, 1);
    level->paints = amb_paints_create();
    level->mesh = amb_level_mesh_create(model, level->paints);
    level->shade = amb_level_shade_create();
    make_volume(level);

    const GArray *vertices = level->mesh.vertices, *indices = level->mesh.indices;
    size_t stride = sizeof(LevelVertex);
    level->vertex_array =
        amb_vertex_array_create(level->buffers, vertices->data, stride * vertices->len,
                                indices->data, sizeof(uint32_t) * indices->len);
    amb_attribute(0, 3, stride, offsetof(LevelVertex, position), 0);
    amb_packed_attribute(1, GL_BYTE, stride, offsetof(LevelVertex, normal));
    amb_attribute(2, 2, stride, offsetof(LevelVertex, uv), 0);
    amb_packed_attribute(3, GL_UNSIGNED_BYTE, stride, offsetof(LevelVertex, color));
    g_clear_pointer(&level->mesh.vertices, g_array_unref);
    return level;
}

void amb_level_destroy(Level *level) {
    glDeleteVertexArrays(1, &level->vertex_array);
    glDeleteBuffers(2, level->buffers);
    glDeleteBuffers(1, &level->edges);
    glDeleteTextures(1, &level->volume);
    amb_level_shade_destroy(&level->shade);
    amb_level_mesh_destroy(&level->mesh);
    amb_paints_destroy(level->paints);
    g_free(level);
}

static Box shifted(const Level *level, Box box) {
    return (Box){glms_vec3_add(box.low, level->shift), glms_vec3_add(box.high, level->shift)};
}

void amb_level_prepare(Level *level, Frame *frame) {
    Uniforms *uniforms = &frame->uniforms;
    amble_point origin = frame->land.origin;
    uniforms->level_shift = level->shift =
        vec((float)-origin.x, (float)-origin.y, (float)-origin.z);
    for (int axis = 0; axis < 3; axis++)
        uniforms->volume_scale.raw[axis] = level->to_volume.m[axis][axis];
    uniforms->volume_shift = column(&level->to_volume, 3);
    Box bounds = level->mesh.bounds;
    uniforms->voxel = glms_vec3_max(box_extent(bounds)) / VOXELS;
    uniforms->corner_shade =
        1 - glm_smoothstep(COARSEST_VOXEL / 2, COARSEST_VOXEL, uniforms->voxel / frame->lead.size);
    if (frame->def.camera->focus == AMBLE_FOCUS_WALKER && amble_player_actor(frame->player, 0))
        uniforms->cutaway = amb_cutaway_for(&frame->land, frame->lead, uniforms->eye);
    amb_level_shade_prepare(&level->shade, shifted(level, bounds), frame);
    uniforms->lawn = frame->lead.feet.y;
    uniforms->gloom = GLOOM;
    frame->options |= OPTION_IN_LEVEL;
}

static void draw_run(const Level *level, Cluster run, Program program, int window, Frame *frame) {
    if (run.indices.count == 0)
        return;
    Finish finish = g_array_index(level->mesh.finishes, Finish, run.finish);
    if (window == EYE && frame->uniforms.cutaway.radius > 0)
        finish.look.options |= OPTION_CUT_AWAY;
    if (window != EYE) /* a roof that faces down still keeps the sun out */
        finish.look.options |= OPTION_TWO_SIDED;
    if (!amb_programs_use(frame->programs, program, finish.look.options))
        return;
    amb_look_apply(finish.look);
    glVertexAttrib2f(PER_DRAW, finish.cutoff, (float)window);
    bool edges = program == PROGRAM_LEVEL_EDGES;
    guint each = edges ? 2 : 1;
    glDrawElements(edges ? GL_LINES : GL_TRIANGLES, (GLsizei)(each * run.indices.count),
                   GL_UNSIGNED_INT, GSIZE_TO_POINTER(sizeof(uint32_t) * each * run.indices.first));
    count_draw(frame, edges ? 0 : run.indices.count / 3);
}

/* Clusters in a row that are all in sight make one draw call. */
static void draw_clusters(const Level *level, Program program, int window, Frame *frame) {
    glBindVertexArray(level->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER,
                 program == PROGRAM_LEVEL_EDGES ? level->edges : level->buffers[1]);
    Cluster run = {.finish = 0};
    for (guint i = 0; i < level->mesh.clusters->len; i++) {
        Cluster cluster = g_array_index(level->mesh.clusters, Cluster, i);
        Box box = shifted(level, cluster.bounds);
        if (window == EYE ? !amb_frame_sees_box(frame, box)
                          : !amb_level_shade_sees(window, box, frame))
            continue;
        if (cluster.finish == run.finish &&
            cluster.indices.first == run.indices.first + run.indices.count) {
            run.indices.count += cluster.indices.count;
        } else {
            draw_run(level, run, program, window, frame);
            run = cluster;
        }
    }
    draw_run(level, run, program, window, frame);
    glEnable(GL_CULL_FACE);
}

void amb_level_cast_shadows(Level *level, Frame *frame) {
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2, 4);
    for (int window = 0; window < SHADE_WINDOWS; window++)
        if (amb_level_shade_start(&level->shade, window, frame))
            draw_clusters(level, PROGRAM_LEVEL_FROM_SUN, window, frame);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

static void upload_edges(Level *level) {
    GArray *indices = g_array_copy(level->mesh.indices);
    Range edges = amb_add_edges(indices, (Range){0, indices->len});
    glGenBuffers(1, &level->edges);
    glBindVertexArray(level->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, level->edges);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(sizeof(uint32_t) * edges.count),
                 &g_array_index(indices, uint32_t, edges.first), GL_STATIC_DRAW);
    g_array_unref(indices);
}

void amb_level_draw(Level *level, Frame *frame) {
    amb_bulk_bind(level->volume);
    draw_clusters(level, is_quick(frame) ? PROGRAM_LEVEL_QUICK : PROGRAM_LEVEL, EYE, frame);
    if (!frame->def.wireframe)
        return;
    if (!level->edges)
        upload_edges(level);
    glEnable(GL_BLEND);
    draw_clusters(level, PROGRAM_LEVEL_EDGES, EYE, frame);
    glDisable(GL_BLEND);
}

void amb_level_draw_depth(const Level *level, Frame *frame) {
    write_color(false);
    draw_clusters(level, PROGRAM_LEVEL_DEPTH, EYE, frame);
    write_color(true);
}
