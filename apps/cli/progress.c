#include "progress.h"
#include "terminal.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 30,
    BAR_PERIOD = G_USEC_PER_SEC / 5, /* also its delay, so that quick work shows none */
};

static volatile sig_atomic_t deferred_signal;

static struct {
    gint64 started, due;
    bool showing;
} bar;

static void draw_bar(const char *label, double done, double seconds_spent) {
    g_autofree char *filled = g_strnfill((gsize)(CLAMP(done, 0, 1) * BAR_WIDTH), '#');
    fprintf(stderr, "\r%s [%-*s] %3.0f%%", label, BAR_WIDTH, filled, 100 * done);
    if (done > 0)
        fprintf(stderr, ", %.0f s left", seconds_spent * (1 - done) / done);
    fputs("\033[K", stderr);
    bar.showing = true;
}

static bool report_progress(void *label, double done) {
    gint64 now = g_get_monotonic_time();
    if (!bar.started) {
        bar.started = now;
        bar.due = isatty(STDERR_FILENO) ? now + BAR_PERIOD : G_MAXINT64;
    }
    if (now >= bar.due) {
        draw_bar(label, done, (double)(now - bar.started) / G_USEC_PER_SEC);
        bar.due = now + BAR_PERIOD;
    }
    return !deferred_signal;
}

bool progress_show(const char *label, double done, amble_error *error) {
    return report_progress((void *)label, done) || fail(error, "interrupted");
}

amble_progress progress_callback(const char *label) {
    return (amble_progress){report_progress, (void *)label};
}

void progress_clear(void) {
    if (bar.showing)
        fputs("\r\033[K", stderr);
    bar.showing = false;
    bar.started = 0;
}

/* Some writers report no progress. With no room left they fail as on a full disk, and tidy up. */
static void note_signal(int number) {
    deferred_signal = number;
    (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){0});
}

void defer_interrupts(void) {
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction defer = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        struct sigaction present;
        /* What nohup or a shell has told us to ignore stays ignored. */
        if (sigaction(signals[i], NULL, &present) == 0 && present.sa_handler != SIG_IGN)
            sigaction(signals[i], &defer, NULL);
    }
    /* Past the limit on file size, let the write fail, so that the writer can tidy up. */
    signal(SIGXFSZ, SIG_IGN);
}

void obey_interrupt(void) {
    if (!deferred_signal)
        return;
    signal(deferred_signal, SIG_DFL);
    raise(deferred_signal);
}
