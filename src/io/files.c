#include "io/files.h"
#include "io/inputs.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const int NEW_FILE_MODE = 0666; /* less the user's umask */
static const int PERMISSION_BITS = 0777;
static const int MOST_LINKS = 40; /* in a chain, as Linux allows */

static bool fail_to(const char *verb, int problem, amble_error *error) {
    return FAIL(error, AMBLE_SYSTEM, "cannot %s it: %s", verb, g_strerror(problem));
}

/* Opening a pipe or a device could block for ever, and renaming over one would remove it. */
static bool check_regular(const GStatBuf *info, amble_error *error) {
    return S_ISREG(info->st_mode) || FAIL(error, AMBLE_INVALID, "it is %s, not an ordinary file",
                                          S_ISDIR(info->st_mode) ? "a folder" : "a pipe or device");
}

bool amb_check_path(const char *path, amble_error *error) {
    return (path && *path) || FAIL(error, AMBLE_INVALID, "no file name was given");
}

static bool check_input(const char *path, amble_error *error) {
    GStatBuf info;
    if (g_stat(path, &info) != 0 || g_access(path, R_OK) != 0)
        return fail_to("read", errno, error);
    return check_regular(&info, error) &&
           (info.st_size > 0 || FAIL(error, AMBLE_INVALID, "the file is empty"));
}

GBytes *amb_map_input(const char *path, amble_error *error) {
    amb_note_input(path);
    if (!check_input(path, error))
        return NULL;
    g_autoptr(GError) problem = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &problem);
    if (g_error_matches(problem, G_FILE_ERROR, G_FILE_ERROR_NOMEM))
        set_error(error, AMBLE_OUT_OF_MEMORY, "there is not enough memory to read it");
    else if (!file)
        set_error(error, AMBLE_SYSTEM, "%s", problem->message);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

bool amb_starts_with(GBytes *bytes, const char *signature) {
    return g_bytes_get_size(bytes) >= strlen(signature) &&
           memcmp(g_bytes_get_data(bytes, NULL), signature, strlen(signature)) == 0;
}

bool amb_has_mark(GBytes *text) {
    return amb_starts_with(text, BYTE_ORDER_MARK);
}

GBytes *amb_without_mark(GBytes *text) {
    size_t skip = amb_has_mark(text) ? strlen(BYTE_ORDER_MARK) : 0;
    return g_bytes_new_from_bytes(text, skip, g_bytes_get_size(text) - skip);
}

bool amb_check_not_utf16(GBytes *content, amble_error *error) {
    size_t size;
    const char *data = g_bytes_get_data(content, &size);
    bool is_utf16 = size >= 4 && ((memcmp(data, "\xFF\xFE", 2) == 0 && data[3] == '\0') ||
                                  (memcmp(data, "\xFE\xFF", 2) == 0 && data[2] == '\0'));
    return !is_utf16 || FAIL(error, AMBLE_INVALID, "it is text in UTF-16; save it as UTF-8");
}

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
    if (replaces && !check_regular(&old, error))
        return false;
    if (replaces ? g_access(path, W_OK) != 0 : errno != ENOENT)
        return fail_to("write", errno, error);
    g_autofree char *target = amb_follow_links(path), *folder = g_path_get_dirname(target);
    if (!has_folder(target))
        return FAIL(error, AMBLE_SYSTEM,
                    "cannot write it: it is a link to %s, whose folder does not exist", target);
    return g_access(folder, W_OK) == 0 || fail_to("write", errno, error);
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
        return fail_to("write", errno, error);
    output->draft = g_steal_pointer(&draft);
    GStatBuf old;
    if (g_stat(path, &old) == 0)
        (void)fchmod(descriptor, old.st_mode & PERMISSION_BITS);
    output->stream = fdopen(descriptor, "wb");
    if (!output->stream) {
        close(descriptor);
        return fail_to("write", ENOMEM, error);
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
    return !output->problem || fail_to("write", output->problem, error);
}

bool amb_output_commit(Output *output, amble_error *error) {
    if (!amb_output_finish(output, error))
        return false;
    if (g_rename(output->draft, output->target) != 0)
        return fail_to("write", errno, error);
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
