/* Pictures and video, and that a failed write costs no file. */
#include "scratch.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <signal.h>
#include <sys/resource.h>

static const uint8_t ORANGE[3] = {230, 120, 30};

static amble_image *orange_image(int width, int height) {
    amble_image *image = amble_image_create(width, height, &error);
    for (int i = 0; i < width * height * 3; i++)
        image->pixels[i] = ORANGE[i % 3];
    return image;
}

TEST(png_and_ppm_hold_the_pixels) {
    amble_image *image = orange_image(3, 2);
    image->pixels[10] = 7;
    assert_done(amble_write_image(image, "a.PPM", &error));
    size_t size;
    g_autofree char *ppm = content_of("a.PPM", &size);
    assert_int_equal(size, 11 + 18);
    assert_memory_equal(ppm, "P6\n3 2\n255\n", 11);
    assert_memory_equal(ppm + 11, image->pixels, 18);

    assert_done(amble_write_image(image, "a.png", &error));
    g_autoptr(GdkPixbuf) png = gdk_pixbuf_new_from_file("a.png", NULL);
    assert_memory_equal(gdk_pixbuf_get_pixels(png) + gdk_pixbuf_get_rowstride(png),
                        image->pixels + 9, 9);
    assert_refused(amble_write_image(image, "a.jpg", &error), "a.jpg: a picture's name must end");
    amble_image_destroy(image);
}

TEST(replacing_keeps_links_and_permissions_and_spares_what_is_no_file) {
    amble_image *image = orange_image(1, 1);
    put("real.ppm", "old");
    assert_true(run("sh -c 'chmod 640 real.ppm; ln -s real.ppm link.ppm; mkfifo pipe.ppm'"));
    assert_done(amble_write_image(image, "link.ppm", &error));
    GStatBuf info;
    assert_int_equal(g_stat("real.ppm", &info), 0);
    assert_true((info.st_mode & 0777) == 0640 && info.st_size == 14);
    assert_true(g_file_test("link.ppm", G_FILE_TEST_IS_SYMLINK));
    assert_refused(amble_write_image(image, "pipe.ppm", &error), "not an ordinary file");
    assert_refused(amble_write_image(image, "no/a.ppm", &error), "its folder does not exist");
    assert_int_equal(files_here(), 3);
    amble_image_destroy(image);
}

TEST(running_out_of_room_leaves_the_old_file) {
    put("a.ppm", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    (void)signal(SIGXFSZ, SIG_IGN);
    /* The small one fails only when it is flushed. */
    for (int side = 10; side <= 100; side *= 10) {
        amble_image *image = orange_image(side, side);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
        bool written = amble_write_image(image, "a.ppm", &error);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_false(written);
        assert_says("a.ppm: cannot write it");
        assert_untouched("a.ppm", 1);
        amble_image_destroy(image);
    }
}

static bool write_video(const char *path, int width, int height, int frames) {
    amble_video *video = amble_video_open(path, width, height, 29.97, &error);
    amble_image *image = orange_image(width, height);
    bool fed = video;
    for (int i = 0; fed && i < frames; i++)
        fed = amble_video_add(video, image, &error);
    amble_image_destroy(image);
    if (!fed)
        amble_video_abandon(video);
    return fed && amble_video_finish(video, &error);
}

static void assert_decodes(const char *path, int pixels) {
    assert_int_equal(g_rename(path, "video"), 0);
    assert_true(run("ffmpeg -nostdin -v error -y -i video -f rawvideo -pix_fmt rgb24 raw"));
    size_t size;
    g_autofree char *raw = content_of("raw", &size);
    assert_int_equal(size, pixels * 3);
    for (size_t i = 0; i < size; i++)
        assert_near((uint8_t)raw[i], ORANGE[i % 3], 4);
    assert_int_equal(g_unlink("video") | g_unlink("raw"), 0);
}

TEST(video_keeps_its_frames_and_colours_under_any_name) {
    assert_true(run("mkdir -- '-i a:%d'"));
    assert_done(write_video("-i a:%d/-y b:%d.mp4", 33, 17, 5));
    assert_decodes("-i a:%d/-y b:%d.mp4", 34 * 18 * 5);
    assert_done(write_video("-i a:%d/$(c).GIF", 33, 17, 5));
    assert_decodes("-i a:%d/$(c).GIF", 33 * 17 * 5);
    assert_int_equal(g_rmdir("-i a:%d"), 0);
}

TEST(an_unfinished_video_leaves_the_old_file) {
    put("a.gif", "old");
    amble_video *video = amble_video_open("a.gif", 8, 8, 30, &error);
    amble_image *right = orange_image(8, 8), *wrong = orange_image(8, 9);
    assert_done(amble_video_add(video, right, &error));
    assert_refused(amble_video_add(video, wrong, &error), "does not fit");
    amble_video_abandon(video);
    assert_refused(write_video("a.gif", 8, 8, 0), "no frames");
    assert_refused(amble_video_open("a.gif", 8, 8, NAN, &error), "frames a second");
    assert_refused(amble_video_open("a.avi", 8, 8, 30, &error), "must end in .mp4 or .gif");
    assert_untouched("a.gif", 1);
    amble_image_destroy(right);
    amble_image_destroy(wrong);
}

TEST(a_missing_or_failing_ffmpeg_is_explained) {
    g_autofree char *usual = g_strdup(g_getenv("PATH"));
    put("a.mp4", "old");
    g_setenv("PATH", *state, TRUE);
    assert_refused(write_video("a.mp4", 8, 8, 1), "a.mp4: video needs ffmpeg");
    put("ffmpeg", "#!/bin/sh\necho 'No such encoder' >&2\nexit 1\n");
    assert_refused(write_video("a.mp4", 500, 500, 9), "a.mp4: ffmpeg failed: No such encoder");
    put("ffmpeg", "#!/bin/sh\n");
    assert_refused(write_video("a.mp4", 500, 500, 9), "ffmpeg stopped before the last frame");
    put("ffmpeg", "#!/bin/sh\nread everything\nexit 0\n");
    assert_refused(write_video("a.mp4", 8, 8, 1), "without writing the whole video");
    g_setenv("PATH", usual, TRUE);
    assert_untouched("a.mp4", 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(png_and_ppm_hold_the_pixels),
        SCRATCH_TEST(replacing_keeps_links_and_permissions_and_spares_what_is_no_file),
        SCRATCH_TEST(running_out_of_room_leaves_the_old_file),
        SCRATCH_TEST(video_keeps_its_frames_and_colours_under_any_name),
        SCRATCH_TEST(an_unfinished_video_leaves_the_old_file),
        SCRATCH_TEST(a_missing_or_failing_ffmpeg_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
