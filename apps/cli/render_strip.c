#include "render_strip.h"
#include "terminal.h"

#include <math.h>

#define GUTTER 2           /* pixels between pictures */
#define SMALLEST_PICTURE 8 /* pixels a side */
#define EMPTY_PLACE_COST 0.25
#define PATIENCE_SECONDS 60 /* that it waits for a stride */
#define GLYPH_WIDTH 3
#define GLYPH_HEIGHT 5
#define DOTS_TALL 110 /* a picture, in the dots of its stamp */

static int rows_for(int count, int columns) {
    return (count + columns - 1) / columns;
}

static int share_of(int pixels, int parts) {
    return (pixels - (parts - 1) * GUTTER) / parts;
}

bool strip_lay_out(Strip *strip, const int sheet[2], amble_error *error) {
    double least = INFINITY;
    for (int columns = 1; columns <= strip->count; columns++) {
        int rows = rows_for(strip->count, columns);
        int width = share_of(sheet[0], columns), height = share_of(sheet[1], rows);
        if (MIN(width, height) < SMALLEST_PICTURE)
            continue;
        double cost =
            fabs(log((double)width / height)) + EMPTY_PLACE_COST * (rows * columns - strip->count);
        if (cost < least) {
            least = cost;
            strip->columns = columns;
            strip->size[0] = width;
            strip->size[1] = height;
        }
    }
    return isfinite(least) || fail(error, "--size: %dx%d has no room for %d pictures", sheet[0],
                                   sheet[1], strip->count);
}

static uint32_t steps_begun(const amble_player *player) {
    const amble_actor *actor = amble_player_actor(player, 0);
    amble_step step = {.size = sizeof step};
    if (actor)
        (void)amble_walker_get_step(amble_player_world(player), actor->walker, 0, &step, NULL);
    return step.number;
}

/* A stride runs from one lift-off of the first leg to the next. With none after `earliest`, the
 * last one before it will do. */
bool strip_find_stride(Strip *strip, amble_player *player, double earliest, amble_error *error) {
    double duration = amble_player_scene(player)->duration, lift_offs[2] = {NAN, NAN};
    long last = (long)(MIN(duration, earliest + PATIENCE_SECONDS) * AMBLE_TICK_RATE);
    uint32_t begun = steps_begun(player);
    for (long tick = 1; tick <= last && !(lift_offs[0] >= earliest); tick++) {
        if (!amble_player_play_to(player, (double)tick / AMBLE_TICK_RATE, error))
            return false;
        if (steps_begun(player) == begun)
            continue;
        begun = steps_begun(player);
        lift_offs[0] = lift_offs[1];
        lift_offs[1] = amble_player_time(player);
    }
    bool found = !isnan(lift_offs[0]);
    strip->start = found ? lift_offs[0] : 0;
    strip->step = ((found ? lift_offs[1] : duration) - strip->start) / strip->count;
    return true;
}

void strip_look_from_the_side(amble_camera *camera) {
    g_autoptr(amble_scene) plain = amble_scene_create();
    if (camera->mode != AMBLE_CAMERA_FOLLOW || camera->focus != AMBLE_FOCUS_WALKER ||
        camera->azimuth != plain->camera->azimuth || camera->lock_to_heading)
        return;
    camera->azimuth = -90;
    camera->lock_to_heading = true;
    if (camera->zoom == plain->camera->zoom)
        camera->zoom = 1.15F;
}

/* An octal digit for each row, top first, with a bit for each dot. */
static unsigned glyph_of(char character) {
    static const char CHARACTERS[] = "0123456789.s";
    static const unsigned GLYPHS[] = {075557, 026227, 071747, 071717, 055711, 074717,
                                      074757, 071111, 075757, 075717, 000002, 003216};
    const char *found = strchr(CHARACTERS, character);
    return found ? GLYPHS[found - CHARACTERS] : 0;
}

/* Light on a darkened tab in the top left corner, with a dot of margin round each glyph. */
static void stamp(amble_image *picture, const char *text) {
    int dot = MAX(picture->height / DOTS_TALL, 1), pitch = GLYPH_WIDTH + 1;
    int width = MIN(((int)strlen(text) * pitch + 1) * dot, picture->width);
    for (int y = 0; y < (GLYPH_HEIGHT + 2) * dot; y++)
        for (int x = 0; x < width; x++) {
            int row = y / dot - 1, column = x / dot % pitch - 1;
            int bit = (GLYPH_HEIGHT - row) * GLYPH_WIDTH - 1 - column;
            bool inked = row >= 0 && row < GLYPH_HEIGHT && column >= 0 &&
                         (glyph_of(text[x / dot / pitch]) >> bit & 1);
            uint8_t *pixel = &picture->pixels[3 * ((size_t)y * picture->width + x)];
            for (int i = 0; i < 3; i++)
                pixel[i] = inked ? UINT8_MAX : pixel[i] / 3;
        }
}

void strip_paste(const Strip *strip, int index, amble_image *picture, amble_image *sheet) {
    g_autofree char *time = g_strdup_printf("%.2fs", strip_time(strip, index));
    stamp(picture, time);
    size_t left = (size_t)(index % strip->columns) * (picture->width + GUTTER);
    size_t top = (size_t)(index / strip->columns) * (picture->height + GUTTER);
    for (size_t y = 0; y < (size_t)picture->height; y++)
        memcpy(&sheet->pixels[3 * ((top + y) * sheet->width + left)],
               &picture->pixels[3 * y * picture->width], (size_t)3 * picture->width);
}
