#include "io/room.h"

#include <glib/gstdio.h>
#include <sys/mman.h>

static const double MEGABYTE = 1 << 20;
static const double SPARE_BYTES = 32 << 20; /* for the small things that nobody asks about */

static const double MAX_JSON_VALUES = 5e7;
/* What Jansson and the allocator take for each, on a 64-bit system. */
static const double OBJECT_BYTES = 330, LIST_BYTES = 180, ITEM_BYTES = 50, NAME_BYTES = 130;
static const double COPIES_OF_TEXT = 3; /* while a long string is read */

bool amb_check_room(double bytes, amble_error *error) {
    size_t size = (size_t)MIN(bytes + SPARE_BYTES, (double)(SIZE_MAX / 2));
    /* No page is touched, so asking costs nothing. */
    void *trial = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (trial == MAP_FAILED)
        return FAIL(error, AMBLE_OUT_OF_MEMORY,
                    "it needs about %.0f MB more memory, and the system refuses that",
                    (double)size / MEGABYTE);
    (void)munmap(trial, size);
    return true;
}

bool amb_check_json_room(const char *text, size_t size, amble_error *error) {
    size_t counts[UCHAR_MAX + 1] = {0};
    for (size_t i = 0; i < size; i++)
        counts[(unsigned char)text[i]]++;
    double objects = (double)counts['{'], lists = (double)counts['['];
    double items = (double)counts[','], names = (double)counts[':'];
    if (objects + lists + items > MAX_JSON_VALUES)
        return FAIL(error, AMBLE_LIMIT, "its JSON may hold up to %.0f values", MAX_JSON_VALUES);
    return amb_check_room(objects * OBJECT_BYTES + lists * LIST_BYTES + items * ITEM_BYTES +
                              names * NAME_BYTES + (double)size * COPIES_OF_TEXT,
                          error);
}

bool amb_check_size(double bytes, int most_megabytes, const char *kind, amble_error *error) {
    return bytes <= most_megabytes * MEGABYTE ||
           FAIL(error, AMBLE_LIMIT, "%s holds at most %d MB", kind, most_megabytes);
}

bool amb_check_file_size(const char *path, int most_megabytes, const char *kind,
                         amble_error *error) {
    GStatBuf info;
    return g_stat(path, &info) != 0 ||
           amb_check_size((double)info.st_size, most_megabytes, kind, error);
}
