/* Replays the fuzzer's seeds, and the inputs in finds/ with which it once found a fault. */
#include "fuzz/folder.h"

/* Gives how many the reader refused. */
static int replay(const Target *target, const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    int refusals = 0;
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, entry, NULL);
        size_t size;
        g_autofree char *content = content_of(path, &size);
        save_input(target->file, content, size);
        bool is_accepted = target->try_file(target->file);
        print_message("%s: %s\n", path, is_accepted ? "accepted" : "refused");
        refusals += !is_accepted;
    }
    return refusals;
}

static void seeds_are_accepted_and_finds_break_no_promise(void **state) {
    (void)state;
    for (int i = 0; target_name(i); i++) {
        const Target *target = enter_target(target_name(i));
        g_autofree char *finds = g_build_filename(FINDS_FOLDER, target->name, NULL);
        assert_int_equal(replay(target, "seeds"), 0);
        (void)replay(target, finds);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(seeds_are_accepted_and_finds_break_no_promise)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
