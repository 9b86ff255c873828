/* What is done with a file that may be anything, by the fuzzers and by the tests that replay their
 * finds. A refusal is fine. A broken promise aborts, as a crash would. */
#ifndef AMBLE_TESTS_FUZZ_TARGETS_H
#define AMBLE_TESTS_FUZZ_TARGETS_H

#include <amble/io.h>

#include <glib.h>

typedef enum Syntax {
    SYNTAX_JSON,
    SYNTAX_GLTF,
    SYNTAX_XML,
    SYNTAX_TEXT,
    SYNTAX_BINARY,
} Syntax;

typedef struct Target {
    const char *name;
    const char *file; /* what an input is saved as */
    Syntax syntax;
    /* Whether the reader accepted it. It may write files whose names start with "out". */
    bool (*try_file)(const char *path);
    void (*write_seeds)(void); /* into seeds/, where seeds.py cannot; or NULL */
} Target;

/* From index 0 until NULL. */
const char *target_name(int index);
/* Or NULL. */
const Target *find_target(const char *name);

void save_input(const char *path, const void *data, size_t size);

bool try_scene(const char *path);
bool try_model(const char *path);
bool try_level(const char *path);
bool try_elevation(const char *path);
bool try_snapshot(const char *path);
void write_snapshot_seeds(void);

#define PROMISE(condition) ((condition) ? (void)0 : break_promise(#condition, __FILE__, __LINE__))
G_NORETURN void break_promise(const char *condition, const char *file, int line);
/* Checks that there is a message, fit to print. Always false. */
bool refused(const amble_error *error);

#endif
