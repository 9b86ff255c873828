/* Misuse of amble-pool. */
#include "misuse/spoil.h"

#include <amble/pool.h>

static void pools(void **state) {
    (void)state;
    EACH_MISUSE {
        JUDGE_MADE(amble_pool_destroy, amble_pool_create(BETWEEN(2, 1, AMBLE_MAX_THREADS), WHY));
    }
    amble_pool *pool = amble_pool_create(1, NULL);
    TRY(amble_pool_jobs(PTR(pool)).parallel_for);
    amble_pool_destroy(pool);
    amble_pool_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {MISUSE_TEST(pools)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
