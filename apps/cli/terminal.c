#include "terminal.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 30,
    BAR_PERIOD = G_USEC_PER_SEC / 5, /* also its delay, so that quick work shows none */
    FLOAT_DIGITS = 7,
};

static volatile sig_atomic_t deferred_signal;

static struct {
    gint64 started, due;
    bool showing;
} bar;

bool fail(amble_error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    error->status = AMBLE_INVALID;
    g_vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    return false;
}

bool blame(amble_error *error, const char *culprit) {
    amble_error cause = *error;
    return fail(error, "%s: %s", culprit, cause.message);
}

G_GNUC_PRINTF(3, 0)
static void print_line(FILE *stream, const char *prefix, const char *format, va_list values) {
    g_autofree char *bytes = g_strdup_vprintf(format, values);
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    g_autoptr(GString) line = g_string_new(prefix);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(line, g_unichar_iscntrl(character) ? '?' : character);
    }
    progress_clear();
    fprintf(stream, "%s\n", line->str);
}

void say(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(stdout, "", format, values);
    va_end(values);
}

void complain(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(stderr, "amble: ", format, values);
    va_end(values);
}

void say_json(json_t *value) {
    progress_clear();
    json_dumpf(value, stdout,
               JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(FLOAT_DIGITS));
    putchar('\n');
    json_decref(value);
}

json_t *json_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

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

static void note_signal(int number) {
    deferred_signal = number;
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
