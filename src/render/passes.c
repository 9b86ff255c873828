#include "passes.h"

#include "state.h"

enum {
    SAMPLES = 4,
    SKY_COLUMNS = 12, /* as in shaders/sky.glsl */
    SKY_ROWS = 32,
    LARGEST_BACKDROP = 750000, /* pixels; a larger draft draws its ground and sky at half size */
};
static const double LARGEST_LAYER = 0.45; /* the share of a draft that is worth multisampling */
static const float MIST_TOP = 0.1f;       /* radians below the horizon, under the far ranges */

void amb_passes_create(Passes *passes) {
    glGenBuffers(1, &passes->uniform_buffer);
    glGenVertexArrays(1, &passes->no_vertices);
    passes->patterns = amb_patterns_create();
    passes->shadows = amb_shadows_create();
    passes->meadow = amb_meadow_create();
    passes->marks = amb_marks_create();
    passes->smooth.samples = SAMPLES;
}

void amb_passes_destroy(Passes *passes) {
    amb_programs_destroy(&passes->programs);
    glDeleteBuffers(1, &passes->uniform_buffer);
    glDeleteVertexArrays(1, &passes->no_vertices);
    amb_patterns_destroy(&passes->patterns);
    amb_shadows_destroy(&passes->shadows);
    amb_stream_destroy(&passes->meadow);
    amb_stream_destroy(&passes->marks);
    amb_target_destroy(&passes->picture);
    amb_target_destroy(&passes->smooth);
    amb_target_destroy(&passes->backdrop);
    amb_target_destroy(&passes->layer);
}

void amb_passes_load(Passes *passes, const amble_player *player) {
    Land land = amb_land_of(player);
    if (amble_player_level(player))
        passes->level = amb_level_create(amble_player_level(player));
    else
        passes->terrain = amb_terrain_create(&land);
    passes->landscape = amb_landscape_create(&land, amb_stance_of(player, 0).size);
    passes->bodies = amb_bodies_create(player);
}

void amb_passes_unload(Passes *passes) {
    g_clear_pointer(&passes->terrain, amb_terrain_destroy);
    g_clear_pointer(&passes->level, amb_level_destroy);
    g_clear_pointer(&passes->landscape, amb_landscape_destroy);
    g_clear_pointer(&passes->bodies, amb_bodies_destroy);
}

static int backdrop_shrink(const Frame *frame) {
    return frame->def.draft && area_pixels(frame->whole) > LARGEST_BACKDROP ? 2 : 1;
}

static bool fit_targets(Passes *passes, const Frame *frame, amble_error *error) {
    int width = frame->whole.right, height = frame->whole.top, shrink = backdrop_shrink(frame);
    return amb_target_fit(&passes->picture, width, height, error) &&
           amb_target_fit(&passes->smooth, width, height, error) &&
           (!frame->def.draft || amb_target_fit(&passes->layer, width, height, error)) &&
           (shrink == 1 || amb_target_fit(&passes->backdrop, (width + shrink - 1) / shrink,
                                          (height + shrink - 1) / shrink, error));
}

static void prepare(Passes *passes, Frame *frame) {
    amb_patterns_bind(&passes->patterns);
    amb_landscape_prepare(passes->landscape, frame);
    if (passes->level)
        amb_level_prepare(passes->level, frame);
    else
        amb_terrain_prepare(passes->terrain, frame);
    const GArray *figures = amb_bodies_gather(passes->bodies, passes->landscape, frame);
    amb_shadows_prepare(&passes->shadows, figures, frame);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, passes->uniform_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof frame->uniforms, &frame->uniforms, GL_STREAM_DRAW);
}

static void start_target(const Target *target, int shrink, Area area, GLbitfield clear,
                         Frame *frame) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
    frame->shrink = shrink;
    draw_within(frame, area);
    glClear(clear);
}

static void draw_sky_part(Program program, Area area, Frame *frame) {
    if (area_pixels(area) == 0)
        return;
    use_program(frame, program);
    draw_within(frame, area);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (SKY_COLUMNS + 1), SKY_ROWS);
    count_draw(frame, (int64_t)2 * SKY_COLUMNS * SKY_ROWS);
}

/* It fills whatever is left. Well below the horizon there is only mist, which is cheaper. */
static void draw_sky(const Passes *passes, Frame *frame) {
    const Uniforms *uniforms = &frame->uniforms;
    float dip = glm_clamp(asinf(glm_clamp(uniforms->view_forward.y, -1, 1)) + MIST_TOP, -1, 1);
    float line = uniforms->viewport.y / 2 - tanf(dip) * uniforms->focal_length;
    Area sky = frame->whole, mist = frame->whole;
    sky.bottom = mist.top = (int)glm_clamp(line, 0, uniforms->viewport.y);
    glBindVertexArray(passes->no_vertices);
    draw_sky_part(PROGRAM_SKY, sky, frame);
    draw_sky_part(PROGRAM_MIST, mist, frame);
    draw_within(frame, frame->whole);
}

static void draw_outdoors(Passes *passes, Frame *frame) {
    if (passes->level)
        amb_level_draw(passes->level, frame);
    else
        amb_terrain_draw(passes->terrain, frame);
    draw_sky(passes, frame);
    if (!passes->level && !frame->def.wireframe)
        amb_meadow_draw(&passes->meadow, frame);
}

/* Into the area that the target was started with. */
static void draw_ground_depth(const Passes *passes, Area area, float reach, Frame *frame) {
    if (passes->level)
        amb_level_draw_depth(passes->level, frame);
    else
        amb_terrain_draw_depth(passes->terrain, area, reach, frame);
}

static void draw_bodies(const Passes *passes, Frame *frame) {
    amb_bodies_draw(passes->bodies, is_quick(frame) ? PROGRAM_BODY_QUICK : PROGRAM_BODY, frame);
    if (frame->def.wireframe) {
        glEnable(GL_BLEND);
        amb_bodies_draw(passes->bodies, PROGRAM_BODY_EDGES, frame);
        glDisable(GL_BLEND);
    }
}

static void draw_finished(Passes *passes, Frame *frame) {
    start_target(&passes->smooth, 1, frame->whole, GL_DEPTH_BUFFER_BIT, frame);
    /* Bodies go first, to save shading what they hide, unless their edges must blend over it. */
    if (!frame->def.wireframe)
        draw_bodies(passes, frame);
    draw_outdoors(passes, frame);
    if (frame->def.wireframe)
        draw_bodies(passes, frame);
    amb_marks_draw(&passes->marks, frame);
    amb_target_copy(&passes->smooth, frame->whole, passes->picture.framebuffer);
}

/* Leaves ground and sky in the picture, with their depth if anything is to be hidden by it. */
static void draw_backdrop(Passes *passes, bool with_depth, Frame *frame) {
    int shrink = backdrop_shrink(frame);
    start_target(shrink > 1 ? &passes->backdrop : &passes->picture, shrink, frame->whole,
                 GL_DEPTH_BUFFER_BIT, frame);
    draw_outdoors(passes, frame);
    if (shrink == 1)
        return;
    start_target(&passes->picture, 1, frame->whole, GL_DEPTH_BUFFER_BIT, frame);
    amb_target_enlarge(&passes->backdrop, shrink, passes->picture.framebuffer);
    if (with_depth)
        draw_ground_depth(passes, frame->whole, INFINITY, frame);
}

static void draw_body_layer(Passes *passes, Frame *frame) {
    start_target(&passes->smooth, 1, frame->body_area, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT,
                 frame);
    draw_ground_depth(passes, frame->body_area, frame->farthest_body, frame);
    draw_bodies(passes, frame);
    amb_target_copy(&passes->smooth, frame->body_area, passes->layer.framebuffer);
}

static void lay_bodies_over(const Passes *passes, bool with_depth, Frame *frame) {
    draw_within(frame, frame->body_area);
    amb_texture_bind(UNIT_LAYER, passes->layer.color);
    use_program(frame, PROGRAM_LAYER);
    glBindVertexArray(passes->no_vertices);
    glEnable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    count_draw(frame, 1);
    draw_within(frame, frame->whole);
    if (with_depth) {
        write_color(false);
        amb_bodies_draw(passes->bodies, PROGRAM_BODY_DEPTH, frame);
        write_color(true);
    }
}

/* Multisampling costs llvmpipe more than all the rest, so a draft spends it on the bodies alone. */
static void draw_draft(Passes *passes, Frame *frame) {
    const amble_frame_def *def = &frame->def;
    bool marked = def->overlays || def->extra.line_count > 0 || def->extra.sphere_count > 0;
    double body_share = (double)area_pixels(frame->body_area) / (double)area_pixels(frame->whole);
    if (body_share > 0 && body_share < LARGEST_LAYER) {
        draw_body_layer(passes, frame);
        draw_backdrop(passes, marked, frame);
        lay_bodies_over(passes, marked, frame);
    } else {
        draw_backdrop(passes, true, frame);
        draw_bodies(passes, frame);
    }
    amb_marks_draw(&passes->marks, frame);
}

bool amb_passes_draw(Passes *passes, Frame *frame, amble_error *error) {
    if (!fit_targets(passes, frame, error))
        return false;
    amb_state_start_frame();
    prepare(passes, frame);
    if (passes->level)
        amb_level_cast_shadows(passes->level, frame);
    amb_shadows_cast(&passes->shadows, passes->bodies, frame);
    if (frame->def.draft)
        draw_draft(passes, frame);
    else
        draw_finished(passes, frame);
    glBindSampler(UNIT_SHADOW, 0);
    glDisable(GL_SCISSOR_TEST);
    return amb_programs_check(&passes->programs, error);
}
