/* A target's seeds and their companions, for a test that runs in a scratch folder. */
#ifndef AMBLE_TESTS_FUZZ_FOLDER_H
#define AMBLE_TESTS_FUZZ_FOLDER_H

#include "fuzz/targets.h"
#include "io/scratch.h"

/* Fills the current folder as seeds.py does. */
static inline const Target *enter_target(const char *name) {
    g_autofree char *seeds = g_shell_quote(SEEDS_FOLDER);
    g_autofree char *command = g_strdup_printf("cp -R %s/%s/. .", seeds, name);
    assert_true(run("rm -rf seeds") && run(command));
    const Target *target = find_target(name);
    if (target->write_seeds)
        target->write_seeds();
    return target;
}

#endif
