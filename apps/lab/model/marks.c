#include "model/marks.h"

#include "model/trip.h"

static const amble_color TARGET = {1, 0.25f, 0.2f};
static const amble_color PATH = {1, 0.72f, 0.2f};
static const amble_color PICKED = {1, 1, 1};
static const amble_color ROUTE = {0.35f, 0.9f, 1};
static const amble_color FLAME = {1, 0.55f, 0.12f};
static const amble_color CORE = {1, 0.95f, 0.65f};
static const amble_color SCORCH = {0.09f, 0.07f, 0.06f};

/* Lengths are in heights of the body. */
static const float TARGET_RADIUS = 0.2f;
static const float TARGET_PIN = 0.25f;
static const float BOLT_RADIUS = 0.018f;
static const float FLASH_RADIUS = 0.045f;
static const float SCORCH_RADIUS = 0.25f; /* of a sphere, of which only a low cap shows */
static const float SCORCH_HEIGHT = 0.015f;
static const float BURST_RADIUS = 0.13f;
static const float CLEAR_OF_GROUND = 0.008f;
static const float FLASH_SECONDS = 0.08f;
static const float BURST_SECONDS = 0.45f;
static const float STITCH = 0.2f; /* of a line that is laid over the ground */
/* In distances from the eye, so that a point is as easy to take hold of anywhere. */
static const float HANDLE_RADIUS = 0.009f;
enum {
    MOST_STITCHES = 200,
    RING_SEGMENTS = 32,
    BOLT_BEADS = 10,
    SPARKS = 7
};

typedef struct Pen {
    Marks *marks;
    const Session *session;
    float size; /* the body's height */
    /* How far up to start looking down for the ground: in a level, under its ceilings. */
    float headroom;
} Pen;

static void sphere(const Pen *pen, amble_vec3 center, float radius, amble_color color) {
    amble_sphere item = {center, radius * pen->size, color};
    g_array_append_val(pen->marks->spheres, item);
}

static void line(const Pen *pen, amble_vec3 from, amble_vec3 to, amble_color color) {
    amble_line item = {from, to, color};
    g_array_append_val(pen->marks->lines, item);
}

static amble_vec3 compass(float turns, float rise) {
    return (amble_vec3){cosf(turns * 2 * (float)G_PI), rise, sinf(turns * 2 * (float)G_PI)};
}

/* NaN where there is no ground. */
static float ground_under(const Pen *pen, amble_vec3 place, amble_vec3 *normal) {
    amble_point point = session_point_of(pen->session, place);
    point.y += pen->headroom;
    point.y = amble_ground_height(amble_world_ground(session_world(pen->session)), point, normal);
    return session_place_of(pen->session, point).y;
}

static amble_vec3 on_ground(const Pen *pen, amble_vec3 place) {
    float height = ground_under(pen, place, NULL);
    if (!isnan(height))
        place.y = height + CLEAR_OF_GROUND * pen->size;
    return place;
}

static void ring(const Pen *pen, amble_vec3 center, float radius, amble_color color) {
    amble_vec3 last = on_ground(pen, vec3_along(center, compass(0, 0), radius * pen->size));
    for (int i = 1; i <= RING_SEGMENTS; i++) {
        amble_vec3 outward = compass((float)i / RING_SEGMENTS, 0);
        amble_vec3 next = on_ground(pen, vec3_along(center, outward, radius * pen->size));
        line(pen, last, next, color);
        last = next;
    }
}

static void draw_target(const Pen *pen, amble_point target) {
    amble_vec3 foot = session_place_of(pen->session, target);
    amble_vec3 head = vec3_along(foot, (amble_vec3){0, 1, 0}, TARGET_PIN * pen->size);
    ring(pen, foot, TARGET_RADIUS, TARGET);
    ring(pen, foot, TARGET_RADIUS / 2, TARGET);
    line(pen, foot, head, TARGET);
    sphere(pen, head, BOLT_RADIUS, TARGET);
}

/* A bright head, and a tail of shrinking beads that never reaches back into the barrel. */
static void draw_bolt(const Pen *pen, const Shot *shot, float flown) {
    for (int i = 0; i < BOLT_BEADS; i++) {
        float distance = flown - (float)i * BOLT_RADIUS * pen->size;
        float radius = BOLT_RADIUS * (1 - (float)i / BOLT_BEADS);
        if (distance >= 0)
            sphere(pen, vec3_along(shot->muzzle, shot->direction, distance), radius,
                   i ? FLAME : CORE);
    }
}

/* A fireball that swells and dies as `age` goes from 0 to 1, with sparks thrown out of it. */
static void draw_burst(const Pen *pen, amble_vec3 hit, float age) {
    float arc = 4 * age * (1 - age);
    sphere(pen, hit, BURST_RADIUS * arc, FLAME);
    for (int i = 0; i < SPARKS; i++) {
        amble_vec3 thrown = compass((float)i / SPARKS, 2 * (1 - age));
        sphere(pen, vec3_along(hit, thrown, 3 * BURST_RADIUS * pen->size * age),
               BOLT_RADIUS * (1 - age), CORE);
    }
}

static void draw_scorch(const Pen *pen, amble_vec3 hit) {
    amble_vec3 normal = {0, 1, 0};
    ground_under(pen, hit, &normal);
    sphere(pen, vec3_along(hit, normal, (SCORCH_HEIGHT - SCORCH_RADIUS) * pen->size), SCORCH_RADIUS,
           SCORCH);
    sphere(pen, vec3_along(hit, normal, SCORCH_HEIGHT / 2 * pen->size), BOLT_RADIUS, FLAME);
}

static void draw_shot(const Pen *pen, const Shots *shots, const Shot *shot, double time) {
    float age = (float)(time - shot->time), progress = shot_progress(shots, shot, time);
    if (age < FLASH_SECONDS)
        sphere(pen, shot->muzzle, FLASH_RADIUS * (1 - age / FLASH_SECONDS), CORE);
    if (progress < 1) {
        draw_bolt(pen, shot, progress * shot->range);
    } else if (shot->hits) {
        amble_vec3 hit = vec3_along(shot->muzzle, shot->direction, shot->range);
        float since_hit = age * (1 - 1 / progress);
        draw_scorch(pen, hit);
        if (since_hit < BURST_SECONDS)
            draw_burst(pen, hit, since_hit / BURST_SECONDS);
    }
}

/* ---- Paths and routes ------------------------------------------------------------------------ */

static void draw_stretch(const Pen *pen, amble_vec3 from, amble_vec3 to, amble_color color) {
    amble_vec3 way = {to.x - from.x, 0, to.z - from.z}, last = on_ground(pen, from);
    int stitches = (int)CLAMP(hypotf(way.x, way.z) / (STITCH * pen->size), 1, MOST_STITCHES);
    for (int i = 1; i <= stitches; i++) {
        amble_vec3 next = vec3_along(from, way, (float)i / (float)stitches);
        next.y = last.y;
        next = on_ground(pen, next);
        line(pen, last, next, color);
        last = next;
    }
}

static void draw_handle(const Pen *pen, amble_vec3 place, amble_vec3 eye, amble_color color) {
    sphere(pen, place, HANDLE_RADIUS * vec3_distance(place, eye) / pen->size, color);
}

static void draw_path(const Pen *pen, const Handles *handles, amble_vec3 eye) {
    const Session *session = pen->session;
    int count;
    g_autofree amble_vec3 *places = handles_places(handles, session, &count);
    for (int i = 1; i < count; i++) {
        amble_color color = i - 1 == handles->picked ? PICKED : PATH;
        draw_stretch(pen, places[i - 1], places[i], PATH);
        draw_handle(pen, places[i], eye, color);
        if (session_entry(session)->path[i - 1]->pause > 0)
            ring(pen, places[i], TARGET_RADIUS, color);
    }
}

static bool is_on_own_path(const Session *session) {
    const amble_scene_walker *walker = session->run->walkers[DRIVEN];
    for (int i = 0; i < walker->cue_count; i++)
        if (walker->cues[i]->kind == AMBLE_CUE_GO && walker->cues[i]->time <= session_time(session))
            return false;
    return walker->path_count > 0;
}

/* What is left of it. */
static void draw_route(const Pen *pen) {
    const Session *session = pen->session;
    const amble_path *route = amble_player_path(session->player, DRIVEN);
    if (!route || !trip_is_under_way(session) || is_on_own_path(session))
        return;
    amble_vec3 last = handles_ground(session, session_state(session).position, (amble_vec3){0});
    for (int i = trip_state(session).next; amble_path_point(route, i); i++) {
        amble_vec3 next = handles_ground(session, amble_path_point(route, i)->at, last);
        draw_stretch(pen, last, next, ROUTE);
        last = next;
    }
    ring(pen, last, TARGET_RADIUS, ROUTE);
    ring(pen, last, TARGET_RADIUS / 2, ROUTE);
}

amble_geometry marks_draw(Marks *marks, const Session *session, const Handles *handles,
                          amble_vec3 eye) {
    float size = session_body_height(session);
    Pen pen = {marks, session, size, session_is_in_level(session) ? size / 2 : size};
    g_array_set_size(marks->spheres, 0);
    g_array_set_size(marks->lines, 0);
    draw_path(&pen, handles, eye);
    draw_route(&pen);
    if (session->posture.aiming)
        draw_target(&pen, session->posture.target);
    for (int i = 0; i < MIN(session->shots.fired, SHOTS_KEPT); i++)
        draw_shot(&pen, &session->shots, &session->shots.ring[i], session_time(session));
    return (amble_geometry){
        .spheres = (const void *)marks->spheres->data,
        .lines = (const void *)marks->lines->data,
        .sphere_count = (int)marks->spheres->len,
        .line_count = (int)marks->lines->len,
    };
}

void marks_init(Marks *marks) {
    marks->spheres = g_array_new(FALSE, FALSE, sizeof(amble_sphere));
    marks->lines = g_array_new(FALSE, FALSE, sizeof(amble_line));
}

void marks_clear(Marks *marks) {
    g_array_unref(marks->spheres);
    g_array_unref(marks->lines);
}
