/* libFuzzer's entry points. It runs in a target's folder as seeds.py makes it, and AMBLE_TARGET
 * names the target. scripts/fuzz arranges both. */
#include "fuzz/mutate.h"
#include "fuzz/targets.h"

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* One mutation in this many is libFuzzer's own, of bytes. */
static const size_t RAW_ODDS = 8;

static const Target *target;
static Dice dice;

static GPtrArray *read_dictionary(void) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents("dictionary", &text, NULL, NULL))
        g_error("there is no dictionary here; use scripts/fuzz");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    GPtrArray *words = g_ptr_array_new();
    for (int i = 0; lines[i]; i++)
        g_ptr_array_add(words, g_shell_unquote(lines[i], NULL));
    return words;
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    target = find_target(g_getenv("AMBLE_TARGET"));
    if (!target)
        g_error("AMBLE_TARGET names no target; use scripts/fuzz");
    if (target->write_seeds)
        target->write_seeds();
    dice = (Dice){g_rand_new(), read_dictionary()};
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    save_input(target->file, data, size);
    target->try_file(target->file);
    return 0;
}

/* Gives the size that it wrote to `out`, or 0. */
static size_t mutate(GString *file, const GString *donor, uint8_t *out, size_t room) {
    static bool (*const MUTATORS[])(const Dice *, GString *, const GString *) = {
        [SYNTAX_JSON] = mutate_json, [SYNTAX_GLTF] = mutate_gltf,     [SYNTAX_XML] = mutate_xml,
        [SYNTAX_TEXT] = mutate_text, [SYNTAX_BINARY] = mutate_binary,
    };
    if (!MUTATORS[target->syntax](&dice, file, donor) || file->len > room)
        return 0;
    memcpy(out, file->str, file->len);
    return file->len;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    g_rand_set_seed(dice.random, seed);
    g_autoptr(GString) file = g_string_new_len((const char *)data, (gssize)size);
    size_t written = roll(&dice, RAW_ODDS) ? mutate(file, file, data, room) : 0;
    return written ? written : LLVMFuzzerMutate(data, size, room);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t room, unsigned seed) {
    g_rand_set_seed(dice.random, seed);
    g_autoptr(GString) file = g_string_new_len((const char *)data, (gssize)size);
    g_autoptr(GString) other = g_string_new_len((const char *)donor, (gssize)donor_size);
    return mutate(file, other, out, room);
}
