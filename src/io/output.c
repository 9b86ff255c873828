/* Writing a file so that an earlier one stays whole until the new one is. */
#include "io/files.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static const int NEW_FILE_MODE = 0666; /* less the user's umask */
static const int PERMISSION_BITS = 0777;
static const int MOST_LINKS = 40; /* in a chain, as Linux allows */

char *amb_follow_links(const char *path) {
    char *target = amb_in_real_folder(path);
    for (int i = 0; i < MOST_LINKS; i++) {
        g_autofree char *link = g_file_read_link(target, NULL);
        if (!link)
            break;
        g_autofree char *folder = g_path_get_dirname(target);
        g_autofree char *next =
            g_build_filename(g_path_is_absolute(link) ? "" : folder, link, NULL);
        g_free(target);
        target = amb_in_real_folder(next);
    }
    return target;
}

static bool has_folder(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    return g_file_test(folder, G_FILE_TEST_EXISTS);
}

static bool check_output(const char *path, amble_error *error) {
    if (!has_folder(path))
        return FAIL(error, AMBLE_SYSTEM, "cannot write it: its folder does not exist");
    /* The system refuses links that loop here, and those that it would not follow for this user. */
    GStatBuf old;
    bool replaces = g_stat(path, &old) == 0;
    if (replaces && !amb_check_regular(&old, error))
        return false;
    if (replaces ? g_access(path, W_OK) != 0 : errno != ENOENT)
        return amb_fail_to("write", errno, error);
    g_autofree char *target = amb_follow_links(path), *folder = g_path_get_dirname(target);
    if (!has_folder(target))
        return FAIL(error, AMBLE_SYSTEM,
                    "cannot write it: it is a link to %s, whose folder does not exist", target);
    return g_access(folder, W_OK) == 0 || amb_fail_to("write", errno, error);
}

bool amble_output_check(const char *path, amble_error *error) {
    return amb_check_path(path, error) && (check_output(path, error) || FAIL_AT(error, "%s", path));
}

bool amb_output_open(Output *output, const char *path, amble_error *error) {
    *output = (Output){0};
    if (!check_output(path, error))
        return false;
    output->target = amb_follow_links(path);
    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *draft = g_build_filename(folder, ".amble-XXXXXX.part", NULL);
    int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    if (descriptor < 0)
        return amb_fail_to("write", errno, error);
    output->draft = g_steal_pointer(&draft);
    GStatBuf old;
    if (g_stat(path, &old) == 0)
        (void)fchmod(descriptor, old.st_mode & PERMISSION_BITS);
    output->stream = fdopen(descriptor, "wb");
    if (!output->stream) {
        close(descriptor);
        return amb_fail_to("write", ENOMEM, error);
    }
    return true;
}

void amb_output_write(Output *output, const void *data, size_t size) {
    if (!output->problem && fwrite(data, 1, size, output->stream) != size)
        output->problem = errno;
}

bool amb_output_finish(Output *output, amble_error *error) {
    FILE *stream = g_steal_pointer(&output->stream);
    /* The content must be on the disk before the name is, or a power cut could leave neither. */
    if (stream && !output->problem && (fflush(stream) != 0 || g_fsync(fileno(stream)) != 0))
        output->problem = errno;
    if (stream && fclose(stream) != 0 && !output->problem)
        output->problem = errno;
    return !output->problem || amb_fail_to("write", output->problem, error);
}

bool amb_output_commit(Output *output, amble_error *error) {
    if (!amb_output_finish(output, error))
        return false;
    if (g_rename(output->draft, output->target) != 0)
        return amb_fail_to("write", errno, error);
    g_clear_pointer(&output->draft, g_free);
    return true;
}

void amb_output_close(Output *output) {
    if (output->stream)
        (void)fclose(output->stream);
    if (output->draft)
        (void)g_unlink(output->draft);
    g_free(output->draft);
    g_free(output->target);
    *output = (Output){0};
}

bool amb_write_whole(const char *path, const void *data, size_t size, amble_error *error) {
    g_auto(Output) output = {0};
    if (!amb_output_open(&output, path, error))
        return false;
    amb_output_write(&output, data, size);
    return amb_output_commit(&output, error);
}
