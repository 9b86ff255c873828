/* The footfall chart: a row for each leg, with a bar wherever it was planted. The present is at the
 * right, and a rule marks each second before it. */
#include "marks.h"

enum {
    SECONDS_SHOWN = 5,
    TICKS_SHOWN = SECONDS_SHOWN * AMBLE_TICK_RATE
};

/* In units of a 720th of the picture's height. */
static const float MARGIN = 16, PADDING = 12, LABEL_WIDTH = 18, ROW_PITCH = 20, BAR_HEIGHT = 12;
static const float TRACK_WIDTH = 270;
/* Pixels, so that it can be read. A draft has half, since it may be drawn small and stretched. */
static const float LEAST_UNIT = 0.8f;

static const amble_color PANEL = {0.06f, 0.07f, 0.09f}, INK = {0.93f, 0.94f, 0.96f};
static const amble_color LEFT = {0.05f, 0.62f, 1}, RIGHT = {1, 0.3f, 0.12f}; /* as the overlays */

/* Pen paths, in a box 6 wide and 10 tall. */
static const vec2s LETTER_L[] = {{{0, 10}}, {{0, 0}}, {{6, 0}}};
static const vec2s LETTER_R[] = {{{0, 0}},       {{0, 10}},      {{4, 10}},
                                 {{5.8f, 8.6f}}, {{5.8f, 6.2f}}, {{4, 4.8f}},
                                 {{0, 4.8f}},    {{3, 4.8f}},    {{6, 0}}};

typedef struct Pen {
    GArray *queue;
    float unit; /* pixels */
    amble_color color;
    float opacity;
} Pen;

static void add_mark(Pen pen, MarkKind kind, vec2s from, vec2s to, float radius) {
    Mark mark = {.from = vec(from.x * pen.unit, from.y * pen.unit, 0),
                 .to = vec(to.x * pen.unit, to.y * pen.unit, 0),
                 .radius = radius * pen.unit,
                 .kind = kind,
                 .color = pen.color,
                 .opacity = pen.opacity};
    g_array_append_val(pen.queue, mark);
}

static void add_bar(Pen pen, float left, float bottom, float width, float height, float rounding) {
    float radius = fminf(rounding, fminf(width, height) / 2);
    add_mark(pen, MARK_FLAT, (vec2s){{left + radius, bottom + radius}},
             (vec2s){{left + width - radius, bottom + height - radius}}, radius);
}

static void add_letter(Pen pen, const vec2s *path, size_t count, vec2s corner) {
    for (size_t i = 1; i < count; i++)
        add_mark(pen, MARK_STROKE, glms_vec2_add(corner, path[i - 1]),
                 glms_vec2_add(corner, path[i]), 0.8f);
}

static bool was_planted(const amble_tracer *tracer, int leg, int ticks_ago) {
    int legs = ticks_ago < TICKS_SHOWN ? amble_tracer_planted(tracer, ticks_ago) : -1;
    return legs >= 0 && (legs >> leg & 1);
}

static void add_stances(Pen pen, const amble_tracer *tracer, int leg, float right, float bottom) {
    const float tick = TRACK_WIDTH / TICKS_SHOWN;
    for (int newest = 0, oldest = 0; newest < TICKS_SHOWN; newest = ++oldest) {
        while (was_planted(tracer, leg, oldest))
            oldest++;
        if (oldest > newest)
            add_bar(pen, right - (float)oldest * tick, bottom, (float)(oldest - newest) * tick,
                    BAR_HEIGHT, 3);
    }
}

void amb_chart_add(GArray *queue, const Frame *frame) {
    const amble_rig *rig = amble_player_actor(frame->player, 0)->model->rig;
    int legs = amble_rig_leg_count(rig);
    float left = MARGIN + PADDING + LABEL_WIDTH, bottom = MARGIN + PADDING;
    float height = (float)(legs - 1) * ROW_PITCH + BAR_HEIGHT;
    vec2s viewport = frame->uniforms.viewport;
    float least = frame->def.draft ? LEAST_UNIT / 2 : LEAST_UNIT;
    float unit = fminf(fmaxf(viewport.y / 720, least), viewport.x / (2 * left + TRACK_WIDTH));

    add_bar((Pen){queue, unit, PANEL, 0.72f}, MARGIN, MARGIN,
            LABEL_WIDTH + TRACK_WIDTH + 2 * PADDING, height + 2 * PADDING, 8);
    for (int second = 0; second <= SECONDS_SHOWN; second++)
        add_bar((Pen){queue, unit, INK, 0.3f},
                left + TRACK_WIDTH * (float)second / SECONDS_SHOWN - 0.5f, bottom - 5, 1,
                height + 10, 0);

    for (int leg = 0; leg < legs; leg++) {
        bool on_left = is_on_left(amble_rig_leg(rig, leg));
        float row_bottom = bottom + (float)(legs - 1 - leg) * ROW_PITCH;
        add_letter((Pen){queue, unit, INK, 1}, on_left ? LETTER_L : LETTER_R,
                   on_left ? G_N_ELEMENTS(LETTER_L) : G_N_ELEMENTS(LETTER_R),
                   (vec2s){{MARGIN + PADDING + 1, row_bottom + 1}});
        add_stances((Pen){queue, unit, on_left ? LEFT : RIGHT, 1},
                    amble_player_tracer(frame->player), leg, left + TRACK_WIDTH, row_bottom);
    }
}
