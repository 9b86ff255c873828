/* Baking: checks a request, casts its walkers, cuts its reels, and hands them to a writer. */
#include "io/bake/cycle.h"
#include "io/bake/footfalls.h"
#include "io/bake/formats.h"
#include "io/inputs.h"
#include "io/urdf/export.h"

#include <math.h>

static const double MIN_FPS = 0.01, MAX_FPS = 10000;
/* A GLB's key times are floats, and more frames than this would run into each other. */
static const double MAX_FRAMES = 4e6;
static const double MAX_BONES = 100000; /* of all walkers together */
static const double MAX_KEYS = 2e8;     /* bones x frames, which makes a GLB of about 3 GB */
/* A last frame shorter than this part of a whole one is only rounding. */
static const double SLIVER = 1e-3;

typedef enum Format {
    GLB,
    BVH,
    CSV,
    FOOTFALLS,
    FORMAT_COUNT,
} Format;

static const char *const EXTENSIONS[FORMAT_COUNT] = {".glb", ".bvh", ".csv", ".json"};

typedef struct Bake {
    amble_player *player;
    const amble_bake_def *def;
    Format format;
    Performer *cast;
    Reel *reels;
    int cast_count, reel_count;
    Output output, ground;
    FootfallLog log;
    const char *culprit; /* the file that a failure is about */
} Bake;

/* ---- The request ----------------------------------------------------------------------------- */

static Format format_of(const char *path) {
    Format format = 0;
    while (format < FORMAT_COUNT && !amb_has_extension(path, EXTENSIONS[format]))
        format++;
    return format;
}

static int walkers_asked(const Bake *bake) {
    return bake->def->actor < 0 ? amble_player_actor_count(bake->player) : 1;
}

static const amble_actor *actor_of(const Bake *bake, int index) {
    return amble_player_actor(bake->player, MAX(bake->def->actor, 0) + index);
}

static bool check_format(const Bake *bake, amble_error *error) {
    const amble_bake_def *def = bake->def;
    if (bake->format == FORMAT_COUNT)
        return FAIL(error, AMBLE_INVALID, "a bake's name ends in .glb, .bvh, .csv or .json");
    if (bake->format != GLB && (def->with_ground || def->keep_clips))
        return FAIL(error, AMBLE_INVALID, "only a .glb can hold %s",
                    def->with_ground ? "the ground" : "a model's own clips");
    if (bake->format == BVH && walkers_asked(bake) > 1)
        return FAIL(error, AMBLE_INVALID, "a BVH holds one walker; pick one of the scene's %d",
                    walkers_asked(bake));
    if ((bake->format == BVH || bake->format == CSV) && def->loop_count > 1)
        return FAIL(error, AMBLE_INVALID, "a %s holds one clip; pick one, or bake to .glb",
                    EXTENSIONS[bake->format]);
    if (def->ground_path && !amb_has_extension(def->ground_path, ".obj"))
        return FAIL(error, AMBLE_INVALID, "the ground's own file must be an .obj");
    if (def->footfalls_path &&
        (bake->format == FOOTFALLS || format_of(def->footfalls_path) != FOOTFALLS))
        return FAIL(error, AMBLE_INVALID, "footfalls go in one .json, beside a .glb, .bvh or .csv");
    return true;
}

static bool check_loops(const Bake *bake, amble_error *error) {
    const amble_bake_def *def = bake->def;
    if (def->loop_count == 0)
        return true;
    if (!def->loops || def->loop_count < 0 || def->loop_count > AMBLE_MAX_LOOPS)
        return FAIL(error, AMBLE_INVALID, "a bake takes an array of up to %d loops",
                    AMBLE_MAX_LOOPS);
    for (int i = 0; i < def->loop_count; i++) {
        const amble_loop *loop = &def->loops[i];
        if (loop->size != sizeof *loop || !loop->name || !g_utf8_validate(loop->name, -1, NULL))
            return FAIL(error, AMBLE_INVALID,
                        "loop %d must come from amble_loop_defaults, and be named in UTF-8", i);
    }
    if (def->with_ground || def->ground_path)
        return FAIL(error, AMBLE_INVALID, "a loop is walked on the level, and has no ground");
    return walkers_asked(bake) == 1 ||
           FAIL(error, AMBLE_INVALID, "a loop is of one walker; pick one of the scene's %d",
                walkers_asked(bake));
}

static bool check_fps(double fps, amble_error *error) {
    return (fps >= MIN_FPS && fps <= MAX_FPS) ||
           FAIL(error, AMBLE_INVALID, "a bake has from %g to %g frames a second, not %g", MIN_FPS,
                MAX_FPS, fps);
}

static bool check_request(const Bake *bake, amble_error *error) {
    const amble_bake_def *def = bake->def;
    if (!bake->player || !def || def->size != sizeof *def)
        return FAIL(error, AMBLE_INVALID,
                    "a bake needs a player, and a definition from amble_bake_defaults");
    if (!check_fps(def->fps, error))
        return false;
    if (amble_player_time(bake->player) > 0)
        return FAIL(error, AMBLE_INVALID, "a bake needs a player that is still at time 0");
    if (def->actor < -1 || def->actor >= amble_player_actor_count(bake->player))
        return FAIL(error, AMBLE_INVALID, "the scene has no walker %d", def->actor);
    if (walkers_asked(bake) == 0 && !def->with_ground)
        return FAIL(error, AMBLE_INVALID, "the scene has no walkers to bake");
    return check_format(bake, error) && check_loops(bake, error);
}

/* ---- Its size -------------------------------------------------------------------------------- */

/* These have one frame time, and end on a whole frame. The others end at the duration itself. */
static bool has_even_frames(Format format) {
    return format == BVH || format == CSV;
}

static double count_frames(Format format, double seconds, double fps) {
    if (has_even_frames(format))
        return floor(seconds * fps + SLIVER) + 1;
    double intervals = fmax(ceil(seconds * fps - SLIVER), 1);
    bool last_keys_merge = (float)((intervals - 1) / fps) >= (float)seconds;
    return last_keys_merge ? intervals : intervals + 1;
}

static bool check_size(double frames, double bones, amble_error *error) {
    return (frames <= MAX_FRAMES && bones <= MAX_BONES && frames * bones <= MAX_KEYS) ||
           FAIL(error, AMBLE_LIMIT,
                "%.0f frames of %.0f bones are too many; a bake holds at most %.0f frames, "
                "%.0f bones, and %.0f of the two multiplied",
                frames, bones, MAX_FRAMES, MAX_BONES, MAX_KEYS);
}

/* A loop has a limit of its own, since its length is known only once it has been walked. */
static bool check_scene_size(const Bake *bake, amble_error *error) {
    if (bake->def->loop_count > 0)
        return true;
    double duration = amble_player_scene(bake->player)->duration, bones = 0;
    for (int i = 0; i < walkers_asked(bake); i++)
        bones += amble_rig_bone_count(actor_of(bake, i)->model->rig);
    return check_size(count_frames(bake->format, duration, bake->def->fps), bones, error);
}

bool amble_bake_check_size(const char *path, double seconds, double fps, int64_t bones,
                           amble_error *error) {
    if (!amb_check_path(path, error))
        return false;
    if (!(seconds > 0 && seconds <= AMBLE_MAX_SECONDS) || bones < 0)
        return FAIL(error, AMBLE_INVALID, "%s: a bake lasts up to %d s, and has 0 bones or more",
                    path, AMBLE_MAX_SECONDS);
    return (check_fps(fps, error) &&
            check_size(count_frames(format_of(path), seconds, fps), (double)bones, error)) ||
           FAIL_AT(error, "%s", path);
}

/* ---- Reels ----------------------------------------------------------------------------------- */

static void cast_walkers(Bake *bake) {
    bake->cast_count = walkers_asked(bake);
    bake->cast = g_new0(Performer, bake->cast_count);
    for (int i = 0; i < bake->cast_count; i++) {
        const amble_actor *actor = actor_of(bake, i);
        amble_walker_state state = {.size = sizeof state, .scale = 1};
        amble_walker_get_state(amble_player_world(bake->player), actor->walker, &state, NULL);
        g_autofree char *rig = g_utf8_make_valid(amble_rig_name(actor->model->rig), -1);
        Performer *performer = &bake->cast[i];
        amb_performer_init(performer, actor->model);
        performer->walker = actor->walker;
        performer->scale = state.scale;
        performer->name =
            bake->cast_count > 1 ? g_strdup_printf("%s_%d", rig, i + 1) : g_strdup(rig);
    }
}

static void cut_scene(const Bake *bake, Reel *reel) {
    double duration = amble_player_scene(bake->player)->duration;
    reel->name = "amble";
    reel->origin = amble_world_origin(amble_player_world(bake->player));
    reel->frame_count = (int)count_frames(bake->format, duration, reel->fps);
    reel->duration = has_even_frames(bake->format)
                         ? fmin((reel->frame_count - 1) / reel->fps, AMBLE_MAX_SECONDS)
                         : duration;
}

static bool cut_loop(const Bake *bake, const amble_loop *loop, Reel *reel, amble_error *error) {
    amble_style style = amble_style_defaults();
    if (!amble_walker_get_style(amble_player_world(bake->player), bake->cast->walker, &style,
                                error))
        return false;
    reel->cycle = amb_cycle_create(bake->cast, &style, loop, reel->fps, error);
    if (!reel->cycle)
        return bake->def->loop_count > 1 && FAIL_AT(error, "%s", loop->name);
    reel->name = loop->name;
    reel->frame_count = reel->cycle->frame_count;
    reel->duration = reel->cycle->duration;
    reel->fps = (reel->frame_count - 1) / reel->duration;
    return true;
}

static bool cut_reels(Bake *bake, amble_error *error) {
    const amble_bake_def *def = bake->def;
    cast_walkers(bake);
    bake->reel_count = MAX(def->loop_count, 1);
    bake->reels = g_new0(Reel, bake->reel_count);
    for (int i = 0; i < bake->reel_count; i++) {
        Reel *reel = &bake->reels[i];
        *reel = (Reel){.player = bake->player,
                       .cast = bake->cast,
                       .cast_count = bake->cast_count,
                       .fps = def->fps,
                       .in_place = def->in_place,
                       .log = def->footfalls_path || bake->format == FOOTFALLS ? &bake->log : NULL,
                       .progress = def->progress,
                       .warner = def->warner,
                       .clip = i,
                       .clip_count = bake->reel_count};
        if (def->loop_count == 0)
            cut_scene(bake, reel);
        else if (!cut_loop(bake, &def->loops[i], reel, error))
            return false;
    }
    return true;
}

/* ---- Writing --------------------------------------------------------------------------------- */

static bool play_through(Bake *bake, amble_error *error) {
    for (int i = 0; i < bake->reel_count; i++)
        for (int frame = 0; frame < bake->reels[i].frame_count; frame++)
            if (!amb_reel_play(&bake->reels[i], frame, error))
                return false;
    return true;
}

static bool write_motion(Bake *bake, amble_error *error) {
    switch (bake->format) {
    case GLB:
        return amb_write_glb(bake->reels, bake->reel_count, bake->def, &bake->output, error);
    case BVH:
        return amb_write_bvh(bake->reels, &bake->output, error);
    case CSV:
        return amb_write_csv(bake->reels, &bake->output, error);
    default:
        return play_through(bake, error);
    }
}

static bool draft_ground(Bake *bake, amble_error *error) {
    return amb_output_open(&bake->ground, bake->def->ground_path, error) &&
           amb_write_ground_obj(amble_ground_grid(amble_player_terrain(bake->player)),
                                amble_player_level(bake->player), &bake->ground, error);
}

/* A bake's files, until one with no output. One that was not asked for has no path. */
typedef struct File {
    Output *output;
    const char *path;
} File;

static bool for_each_file(Bake *bake, const File *files, bool (*act)(Output *, amble_error *),
                          amble_error *error) {
    for (const File *file = files; file->output; file++) {
        bake->culprit = file->path;
        if (file->path && !act(file->output, error))
            return false;
    }
    return true;
}

static bool check_apart(const char *path, const char *other, amble_error *error) {
    g_autofree char *target = amb_follow_links(path), *other_target = amb_follow_links(other);
    return !g_str_equal(target, other_target) ||
           FAIL(error, AMBLE_INVALID, "it is the same file as %s; choose another output", other);
}

static bool check_files(Bake *bake, const File *files, amble_error *error) {
    for (const File *file = files; file->output; file++) {
        if (!file->path)
            continue;
        bool is_free = amb_check_not_input(bake->player, file->path, error);
        for (const File *earlier = files; is_free && earlier < file; earlier++)
            is_free = !earlier->path || check_apart(file->path, earlier->path, error);
        if (!is_free) {
            bake->culprit = file->path;
            return false;
        }
    }
    return true;
}

/* All the files are opened first, to fail before the work and not after it. */
static bool bake_to(Bake *bake, const char *path, amble_error *error) {
    bool has_motion = bake->format != FOOTFALLS;
    const char *log_path = has_motion ? bake->def->footfalls_path : path;
    const File files[] = {{&bake->output, has_motion ? path : NULL},
                          {&bake->ground, bake->def->ground_path},
                          {&bake->log.output, log_path},
                          {0}};
    if (!check_files(bake, files, error) ||
        (has_motion && !amb_output_open(&bake->output, path, error)) || !cut_reels(bake, error))
        return false;
    bake->culprit = log_path;
    if (log_path && !amb_log_open(&bake->log, log_path, bake->reels, error))
        return false;
    bake->culprit = bake->def->ground_path;
    if (bake->def->ground_path && !draft_ground(bake, error))
        return false;
    bake->culprit = path;
    if (!write_motion(bake, error))
        return false;
    if (log_path)
        amb_log_end(&bake->log);
    /* A disk that fills must not leave a new walk beside an old ground, or old footfalls. */
    return for_each_file(bake, files, amb_output_finish, error) &&
           for_each_file(bake, files, amb_output_commit, error);
}

static void clear_bake(Bake *bake) {
    for (int i = 0; i < bake->reel_count; i++)
        amb_cycle_destroy(bake->reels[i].cycle);
    for (int i = 0; i < bake->cast_count; i++)
        amb_performer_clear(&bake->cast[i]);
    g_free(bake->reels);
    g_free(bake->cast);
    amb_log_close(&bake->log);
    amb_output_close(&bake->output);
    amb_output_close(&bake->ground);
}

bool amble_bake(amble_player *player, const amble_bake_def *def, const char *path,
                amble_error *error) {
    if (!amb_check_path(path, error))
        return false;
    Bake bake = {.player = player, .def = def, .format = format_of(path), .culprit = path};
    bool baked = check_request(&bake, error) && check_scene_size(&bake, error) &&
                 bake_to(&bake, path, error);
    clear_bake(&bake);
    return baked || FAIL_AT(error, "%s", bake.culprit);
}
