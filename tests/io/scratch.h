/* Runs each test in an empty folder of its own. */
#ifndef AMBLE_TESTS_IO_SCRATCH_H
#define AMBLE_TESTS_IO_SCRATCH_H

#include "scene/support.h"

#include <amble/io.h>

#include <glib/gstdio.h>

#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)

static inline bool run(const char *command) {
    int status;
    return g_spawn_command_line_sync(command, NULL, NULL, &status, NULL) && status == 0;
}

static inline int enter_scratch(void **folder) {
    *folder = g_dir_make_tmp("amble-test-XXXXXX", NULL);
    return *folder ? g_chdir(*folder) : -1;
}

static inline int leave_scratch(void **folder) {
    g_autofree char *path = *folder, *quoted = g_shell_quote(path);
    g_autofree char *command = g_strconcat("rm -r ", quoted, NULL);
    return g_chdir("/") == 0 && run(command) ? 0 : -1;
}

static inline void put(const char *path, const char *text) {
    (void)g_unlink(path);
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0755, NULL));
}

static inline char *content_of(const char *path, size_t *size) {
    char *content = NULL;
    assert_true(g_file_get_contents(path, &content, size, NULL));
    return content;
}

static inline int files_here(void) {
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    int count = 0;
    while (g_dir_read_name(folder))
        count++;
    return count;
}

/* For after a failed write over a file that said "old". */
static inline void assert_untouched(const char *path, int files) {
    g_autofree char *content = content_of(path, NULL);
    assert_string_equal(content, "old");
    assert_int_equal(files_here(), files);
}

#endif
