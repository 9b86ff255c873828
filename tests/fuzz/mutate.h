/* Changes that keep a file's syntax, so that they reach the code behind its parser. */
#ifndef AMBLE_TESTS_FUZZ_MUTATE_H
#define AMBLE_TESTS_FUZZ_MUTATE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Dice {
    GRand *random;
    const GPtrArray *words; /* that the format's reader knows */
} Dice;

/* From 0 to below `count`, or 0. */
static inline size_t roll(const Dice *dice, size_t count) {
    return count ? g_rand_int(dice->random) % count : 0;
}

static inline const char *any_word(const Dice *dice) {
    return dice->words->pdata[roll(dice, dice->words->len)];
}

/* One near `number`, or one at the edge of some type. Always finite. */
double another_number(const Dice *dice, double number);

/* Each changes `file`, perhaps with a part of `donor`, or is false if it finds no hold in them. */
bool mutate_json(const Dice *dice, GString *file, const GString *donor);
bool mutate_gltf(const Dice *dice, GString *file, const GString *donor);
bool mutate_xml(const Dice *dice, GString *file, const GString *donor);
bool mutate_text(const Dice *dice, GString *file, const GString *donor);
bool mutate_binary(const Dice *dice, GString *file, const GString *donor);

#endif
