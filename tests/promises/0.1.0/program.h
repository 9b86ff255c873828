/* A program that uses all of release 0.1.0 as it was meant to be used. Its checks of a walk are
 * loose, since a later release may correct one. */
#ifndef PROGRAM_H
#define PROGRAM_H

#if FROZEN
#include "declarations.inc"
#else
#include <amble/io.h>
#include <amble/pool.h>
#include <amble/render.h>
#endif

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

/* Checks the result of a call that was given `&error`. */
#define OK(call) ((call) ? (void)0 : failed(#call, __FILE__, __LINE__))
#define NEAR(value, wanted, slack) check_near(value, wanted, slack, #value, __FILE__, __LINE__)
#define IS(value, wanted) NEAR(value, wanted, 1e-4)
#define IS3(vector, a, b, c) (IS((vector).x, a), IS((vector).y, b), IS((vector).z, c))
#define RGB(color, red, green, blue) (IS((color).r, red), IS((color).g, green), IS((color).b, blue))
/* What `call` gives for each index `i`. A list may gain names at its end. */
#define NAMES(call, ...)                                                                           \
    do {                                                                                           \
        const char *const names[] = {__VA_ARGS__};                                                 \
        for (size_t i = 0; i < sizeof names / sizeof *names; i++)                                  \
            assert_string_equal(call, names[i]);                                                   \
    } while (0)

extern amble_error error;

_Noreturn void failed(const char *call, const char *file, int line);
void check_near(double value, double wanted, double slack, const char *text, const char *file,
                int line);

/* A human who stands at the origin of a plane. */
typedef struct Stage {
    amble_rig *rig;
    amble_world *world;
    amble_walker walker;
} Stage;

int set_stage(void **state);
int clear_stage(void **state);
amble_walker_state state_after(const Stage *stage, double seconds);
amble_style style_of(const amble_rig *rig);
void check_flat_place(amble_point place, double x, double z);

int use_bodies(void);
int use_grounds(void);
int use_worlds(void);
int use_scenes(void);
int open_stored_files(void);
int open_bare_files(void);

#endif
