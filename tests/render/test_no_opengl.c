/* CMakeLists.txt runs this with every EGL driver hidden. */
#include "stage.h"

static void says_what_to_install(void **state) {
    (void)state;
    amble_error error;
    assert_null(amble_offscreen_create(&error));
    assert_int_equal(error.status, AMBLE_SYSTEM);
    assert_non_null(strstr(error.message, "libegl-mesa0"));
}

static void a_renderer_needs_a_context(void **state) {
    (void)state;
    amble_error error;
    assert_null(amble_renderer_create(&error));
    assert_non_null(strstr(error.message, "no OpenGL context"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(says_what_to_install),
        cmocka_unit_test(a_renderer_needs_a_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
