/* A program that uses amble-io in its user's locale. It does a job for each line of its input, and
 * prints "ok" or the message. A job is a verb and a path, and may end with a path to write:
 *
 *     scene IN [OUT]    rig IN [OUT]    ground IN [OUT]    bake SCENE OUT    chart SCENE OUT
 *     stage SCENE OUT   (a bake with its ground)
 *     film - OUT        mark -          (which gives the locale's decimal mark as its message)
 */
#include <amble/io.h>

#include <locale.h>
#include <stdio.h>

static bool copy_scene(const char *in, const char *out, amble_error *error) {
    amble_scene *scene = amble_read_scene(in, error);
    bool done = scene && (!out || amble_write_scene(scene, out, error));
    amble_scene_destroy(scene);
    return done;
}

static bool copy_rig(const char *in, const char *out, amble_error *error) {
    amble_model *model = amble_read_model(in, NULL, error);
    bool done = model && (!out || amble_write_rig_file(model, 0, out, error));
    amble_model_destroy(model);
    return done;
}

static bool copy_ground(const char *in, const char *out, amble_error *error) {
    amble_ground *ground = amble_read_ground(in, NULL, error);
    bool done = ground && (!out || amble_write_ground(ground, out, error));
    amble_ground_destroy(ground);
    return done;
}

static amble_player *open_player(const char *path, amble_error *error) {
    amble_scene *scene = amble_read_scene(path, error);
    amble_player *player = scene ? amble_player_create(scene, amble_file_loader(), error) : NULL;
    amble_scene_destroy(scene);
    return player;
}

static bool bake_as(amble_bake_def def, const char *in, const char *out, amble_error *error) {
    amble_player *player = open_player(in, error);
    bool done = player && amble_bake(player, &def, out, error);
    amble_player_destroy(player);
    return done;
}

static bool bake(const char *in, const char *out, amble_error *error) {
    return bake_as(amble_bake_defaults(), in, out, error);
}

static bool bake_with_ground(const char *in, const char *out, amble_error *error) {
    amble_bake_def def = amble_bake_defaults();
    def.with_ground = true;
    return bake_as(def, in, out, error);
}

static bool draw_chart(const char *in, const char *out, amble_error *error) {
    amble_player *player = open_player(in, error);
    amble_chart *chart = player ? amble_chart_create(player, 0, error) : NULL;
    bool done = chart;
    for (int tick = 0; done && tick < AMBLE_TICK_RATE; tick++) {
        done = amble_player_play_to(player, (double)tick / AMBLE_TICK_RATE, error);
        amble_chart_record(chart);
    }
    done = done && amble_write_chart(chart, out, error);
    amble_chart_destroy(chart);
    amble_player_destroy(player);
    return done;
}

static bool film(const char *in, const char *out, amble_error *error) {
    (void)in;
    amble_image *image = amble_image_create(32, 32, error);
    amble_video *video = image ? amble_video_open(out, 32, 32, 12.5, error) : NULL;
    bool done = video && amble_video_add(video, image, error);
    amble_image_destroy(image);
    if (done)
        return amble_video_finish(video, error);
    amble_video_abandon(video);
    return false;
}

static bool tell_mark(const char *in, const char *out, amble_error *error) {
    (void)in, (void)out;
    (void)snprintf(error->message, sizeof error->message, "%s", localeconv()->decimal_point);
    return false;
}

static const struct {
    const char *verb;
    bool (*run)(const char *in, const char *out, amble_error *error);
} JOBS[] = {{"scene", copy_scene}, {"rig", copy_rig},           {"ground", copy_ground},
            {"bake", bake},        {"stage", bake_with_ground}, {"chart", draw_chart},
            {"film", film},        {"mark", tell_mark}};

int main(void) {
    (void)setlocale(LC_ALL, "");
    char line[1024];
    while (fgets(line, sizeof line, stdin)) {
        const char *verb = strtok(line, "\t\n");
        const char *in = strtok(NULL, "\t\n");
        const char *out = strtok(NULL, "\t\n");
        amble_error error = {.message = "no such job"};
        bool done = false;
        for (size_t i = 0; verb && i < sizeof JOBS / sizeof *JOBS; i++)
            done |= strcmp(verb, JOBS[i].verb) == 0 && JOBS[i].run(in, out, &error);
        puts(done ? "ok" : error.message);
        (void)fflush(stdout);
    }
    return 0;
}
