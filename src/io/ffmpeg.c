#include "io/ffmpeg.h"

#include "model/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    QUOTED_BYTES = 400
};

struct Ffmpeg {
    GSubprocess *process;
    int input; /* a socket, since writing to a plain pipe with no reader would raise SIGPIPE */
    int log;   /* a nameless file, since a pipe that nobody drains would stall it */
};

static GStrv arguments_for(const char *options, const char *const *files) {
    /* Without -xerror, it reports success for a file whose end did not fit on the disk. */
    g_autofree char *line =
        g_strconcat("ffmpeg -nostdin -loglevel error -xerror -y ", options, NULL);
    GStrv words = g_strsplit(line, " ", -1);
    for (char **word = words; *word; word++) {
        if (g_str_equal(*word, "FILE")) {
            g_free(*word);
            *word = g_strconcat("file:", *files++, NULL);
        }
    }
    return words;
}

static bool connect_streams(Ffmpeg *ffmpeg, GSubprocessLauncher *launcher, amble_error *error) {
    g_autoptr(GError) problem = NULL;
    g_autofree char *log_path = NULL;
    ffmpeg->log = g_file_open_tmp("amble-XXXXXX.log", &log_path, &problem);
    if (ffmpeg->log < 0)
        return FAIL(error, AMBLE_SYSTEM, "cannot start ffmpeg: %s", problem->message);
    (void)g_unlink(log_path);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(error, AMBLE_SYSTEM, "cannot start ffmpeg: %s", g_strerror(errno));
    ffmpeg->input = ends[0];
    g_subprocess_launcher_take_stdin_fd(launcher, ends[1]);
    g_subprocess_launcher_take_stderr_fd(launcher, fcntl(ffmpeg->log, F_DUPFD_CLOEXEC, 0));
    return true;
}

static bool launch(Ffmpeg *ffmpeg, const char *const *arguments, amble_error *error) {
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    if (!connect_streams(ffmpeg, launcher, error))
        return false;
    g_autoptr(GError) problem = NULL;
    ffmpeg->process = g_subprocess_launcher_spawnv(launcher, arguments, &problem);
    if (g_error_matches(problem, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
        return FAIL(
            error, AMBLE_SYSTEM,
            "video needs ffmpeg, which is not on the PATH; install it, or write PNG frames");
    return ffmpeg->process ||
           FAIL(error, AMBLE_SYSTEM, "cannot start ffmpeg: %s", problem->message);
}

Ffmpeg *amb_ffmpeg_start(const char *options, const char *const *files, amble_error *error) {
    Ffmpeg *ffmpeg = g_new(Ffmpeg, 1);
    *ffmpeg = (Ffmpeg){.input = -1, .log = -1};
    g_auto(GStrv) arguments = arguments_for(options, files);
    if (launch(ffmpeg, (const char *const *)arguments, error))
        return ffmpeg;
    amb_ffmpeg_free(ffmpeg);
    return NULL;
}

bool amb_ffmpeg_feed(Ffmpeg *ffmpeg, const uint8_t *data, size_t size, amble_error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(ffmpeg->input, data + done, size - done, MSG_NOSIGNAL);
        if (sent >= 0)
            done += (size_t)sent;
        else if (errno != EINTR)
            return amb_ffmpeg_wait(ffmpeg, error) &&
                   FAIL(error, AMBLE_SYSTEM, "ffmpeg stopped before the last frame");
    }
    return true;
}

bool amb_ffmpeg_wait(Ffmpeg *ffmpeg, amble_error *error) {
    (void)shutdown(ffmpeg->input, SHUT_WR);
    g_autoptr(GError) problem = NULL;
    if (g_subprocess_wait_check(ffmpeg->process, NULL, &problem))
        return true;
    char said[QUOTED_BYTES] = {0};
    bool spoke = pread(ffmpeg->log, said, sizeof said - 1, 0) > 0;
    return FAIL(error, AMBLE_SYSTEM, "ffmpeg failed: %s",
                spoke ? g_strstrip(g_strdelimit(said, "\r\n", ' ')) : problem->message);
}

void amb_ffmpeg_free(Ffmpeg *ffmpeg) {
    if (!ffmpeg)
        return;
    if (ffmpeg->process)
        g_subprocess_force_exit(ffmpeg->process);
    if (ffmpeg->input >= 0)
        close(ffmpeg->input);
    if (ffmpeg->log >= 0)
        close(ffmpeg->log);
    if (ffmpeg->process) {
        /* Once it is gone it cannot make its file again, after the caller has removed that. */
        (void)g_subprocess_wait(ffmpeg->process, NULL, NULL);
        g_object_unref(ffmpeg->process);
    }
    g_free(ffmpeg);
}
