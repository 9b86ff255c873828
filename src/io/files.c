#include "io/files.h"
#include "io/inputs.h"

#include <errno.h>
#include <unistd.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

bool amb_fail_to(const char *verb, int problem, amble_error *error) {
    return FAIL(error, AMBLE_SYSTEM, "cannot %s it: %s", verb, g_strerror(problem));
}

bool amb_check_regular(const GStatBuf *info, amble_error *error) {
    return S_ISREG(info->st_mode) || FAIL(error, AMBLE_INVALID, "it is %s, not an ordinary file",
                                          S_ISDIR(info->st_mode) ? "a folder" : "a pipe or device");
}

bool amb_check_path(const char *path, amble_error *error) {
    return (path && *path) || FAIL(error, AMBLE_INVALID, "no file name was given");
}

static bool check_input(const char *path, amble_error *error) {
    GStatBuf info;
    if (g_stat(path, &info) != 0 || g_access(path, R_OK) != 0)
        return amb_fail_to("read", errno, error);
    return amb_check_regular(&info, error) &&
           (info.st_size > 0 || FAIL(error, AMBLE_INVALID, "the file is empty"));
}

GBytes *amb_map_input(const char *path, amble_error *error) {
    amb_note_input(path);
    if (!check_input(path, error))
        return NULL;
    g_autoptr(GError) problem = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &problem);
    if (g_error_matches(problem, G_FILE_ERROR, G_FILE_ERROR_NOMEM))
        amb_fail_for_memory(error);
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
