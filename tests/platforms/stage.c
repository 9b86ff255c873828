#include "platforms/stage.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/level.h"

#define FRAME_SECONDS (1 / 13.0)

amble_error stage_error;

void need(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "Failed: %s. The last error was: %s\n", what, stage_error.message);
    exit(1);
}

amble_ground *create_level(void) {
    static Level level;
    level.count = 0;
    add_box(&level, (amble_vec3){-12, -1, -12}, (amble_vec3){12, 0, 16});
    add_box(&level, (amble_vec3){-3, 0, 3}, (amble_vec3){2, 3, 3.3f});
    add_slope(&level, (amble_vec3){3, 0, 4}, (amble_vec3){7, 0.9f, 8});
    add_box(&level, (amble_vec3){-2, 0.7f, 8}, (amble_vec3){7, 0.9f, 12});
    add_box(&level, (amble_vec3){-11, 1.55f, 1}, (amble_vec3){-6, 2, 2});
    return ground_of_level(&level);
}

void open_stage(Stage *stage, amble_ground *ground, amble_point origin) {
    need(ground != NULL, "making a ground");
    digest_ground(&stage->digest, ground);
    amble_world_def def = amble_world_defaults();
    def.ground = stage->ground = ground;
    def.origin = origin;
    def.max_events = 512;
    stage->world = amble_world_create(&def, &stage_error);
    need(stage->world != NULL, "making a world");
}

amble_walker add_walker(Stage *stage, int body, float leg_length, amble_point at, float heading) {
    const amble_rig *rig = stage->bodies[body];
    amble_walker_def def = amble_walker_defaults(rig);
    def.height = amble_rig_height(rig) * leg_length / amble_rig_leg_length(rig);
    def.at = at;
    def.heading = heading;
    def.seed = (uint32_t)stage->count * 2654435761u;
    def.command.speed = amble_rig_pace(rig, def.height);
    amble_walker walker = amble_walker_add(stage->world, &def, &stage_error);
    need(walker && stage->count < MOST_WALKERS, "adding a walker");
    return stage->walkers[stage->count++] = walker;
}

static void play_frame(Stage *stage) {
    need(amble_world_step(stage->world, FRAME_SECONDS, &stage_error), "stepping");
    for (int i = 0; i < stage->count; i++)
        digest_walker(&stage->digest, stage->world, stage->walkers[i]);
    const amble_event *event;
    for (int i = 0; (event = amble_world_event(stage->world, i)); i++) {
        digest_event(&stage->digest, event);
        stage->events_seen |= 1u << event->kind;
    }
}

void play(Stage *stage, double seconds) {
    for (int frames = (int)(seconds / FRAME_SECONDS + 0.5); frames > 0; frames--)
        play_frame(stage);
}

void close_stage(Stage *stage) {
    amble_world_destroy(stage->world);
    amble_ground_destroy(stage->ground);
    stage->world = NULL;
    stage->ground = NULL;
    stage->count = 0;
}
