/* What every reader and writer needs. Messages leave the file's name for the caller to add. */
#ifndef AMBLE_IO_FILES_H
#define AMBLE_IO_FILES_H

#include "io/paths.h"
#include "model/failure.h"

#include <amble/io.h>

#include <glib/gstdio.h>
#include <stdio.h>

/* Refuses a null or empty path, which no message could name. */
bool amb_check_path(const char *path, amble_error *error);

/* Opening a pipe or a device could block for ever, and renaming over one would remove it. */
bool amb_check_regular(const GStatBuf *info, amble_error *error);
/* Says "cannot VERB it", with the cause that errno gave. Always false. */
bool amb_fail_to(const char *verb, int problem, amble_error *error);
/* Always false too. */
static inline bool amb_fail_for_memory(amble_error *error) {
    return FAIL(error, AMBLE_OUT_OF_MEMORY, "there is not enough memory to read it");
}

/* The content of a regular file that is not empty, mapped and not read. */
GBytes *amb_map_input(const char *path, amble_error *error);
/* For a container of GBytes. */
static inline void amb_release_bytes(void *bytes) {
    g_bytes_unref(bytes);
}
bool amb_starts_with(GBytes *bytes, const char *signature);
/* Whether it starts with UTF-8's byte-order mark. */
bool amb_has_mark(GBytes *text);
/* The same bytes, less that. */
GBytes *amb_without_mark(GBytes *text);
/* For a reader whose own refusal of such text would not say why. */
bool amb_check_not_utf16(GBytes *content, amble_error *error);

/* Saving through a link changes the file that it names, or makes it, and keeps the link. This gives
 * that file's absolute path, which the caller frees. */
char *amb_follow_links(const char *path);

/* A hidden file beside its target, which takes the target's place once it is complete. */
typedef struct Output {
    char *target, *draft; /* absolute */
    FILE *stream;
    int problem; /* errno of the first write that failed */
} Output;

bool amb_output_open(Output *output, const char *path, amble_error *error);
/* A failure is remembered, and reported by the commit. */
void amb_output_write(Output *output, const void *data, size_t size);
/* Ends the writing. Files that belong together are all finished before any is committed. */
bool amb_output_finish(Output *output, amble_error *error);
/* Finishes it too, if need be. */
bool amb_output_commit(Output *output, amble_error *error);
/* Frees it, and removes the draft unless it was committed. */
void amb_output_close(Output *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Output, amb_output_close)

/* All of the above, for content that is ready. */
bool amb_write_whole(const char *path, const void *data, size_t size, amble_error *error);

#endif
