#include "marks.h"

static const float LINE_RADIUS = 1.0f / 640; /* of the picture's height */
static const float THINNEST_LINE = 0.7f;     /* radius in pixels */
static const float HIDDEN_OPACITY = 0.75f;
static const float THROUGH_BODY = 0.6f, OFF_GROUND = 0.01f; /* pulls, in body sizes */

Stream amb_marks_create(void) {
    Stream marks = amb_stream_create(sizeof(Mark));
    amb_attribute(0, 4, sizeof(Mark), offsetof(Mark, from), 1);
    amb_attribute(1, 4, sizeof(Mark), offsetof(Mark, to), 1);
    amb_attribute(2, 4, sizeof(Mark), offsetof(Mark, color), 1);
    amb_attribute(3, 1, sizeof(Mark), offsetof(Mark, pull), 1);
    return marks;
}

static void add_geometry(GArray *queue, amble_geometry geometry, float opacity, float pull,
                         const Frame *frame) {
    float radius = fmaxf(LINE_RADIUS * frame->uniforms.viewport.y, THINNEST_LINE);
    pull *= frame->lead.size;
    for (int i = 0; i < geometry.line_count; i++) {
        const amble_line *line = &geometry.lines[i];
        Mark mark = {
            to_glm(line->from), radius, to_glm(line->to), MARK_LINE, line->color, opacity, pull};
        g_array_append_val(queue, mark);
    }
    for (int i = 0; i < geometry.sphere_count; i++) {
        const amble_sphere *sphere = &geometry.spheres[i];
        vec3s center = to_glm(sphere->center);
        Mark mark = {center,  sphere->radius,       center, MARK_SPHERE, sphere->color,
                     opacity, pull + sphere->radius};
        g_array_append_val(queue, mark);
    }
}

void amb_marks_draw(Stream *marks, Frame *frame) {
    GArray *queue = g_array_set_size(marks->items, 0);
    add_geometry(queue, frame->def.extra, 1, OFF_GROUND, frame);
    bool traced = frame->def.overlays || frame->def.footfall_chart;
    amble_tracer *tracer = traced ? amble_player_tracer(frame->player) : NULL;
    if (tracer && frame->def.overlays) {
        /* Faintly through the body, and then in full where nothing is in front. */
        amble_geometry plan = amble_tracer_geometry(tracer, frame->def.overlays);
        add_geometry(queue, plan, HIDDEN_OPACITY, THROUGH_BODY, frame);
        add_geometry(queue, plan, 1, OFF_GROUND, frame);
    }
    if (tracer && frame->def.footfall_chart)
        amb_chart_add(queue, frame);
    if (queue->len == 0)
        return;

    use_program(frame, PROGRAM_MARK);
    amb_stream_upload(marks);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)queue->len);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    count_draw(frame, 2 * (int64_t)queue->len);
}
