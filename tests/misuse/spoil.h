/* Makes one sound call into all of its misuses.
 *
 * Wrap each argument or field in the macro for its kind, and the call in TRY:
 *
 *     TRY(amble_walker_jump(PTR(world), ID(walker), LENGTH(0.2f), WHY));
 *
 * The call is then made once for each bad value of each wrapped thing, with the others sound, and
 * again with no amble_error. Each time it must give false, explain itself if it was given WHY, and
 * leave the world as it was. Last it is made with nothing spoilt, and must give true. */
#ifndef AMBLE_TESTS_MISUSE_SPOIL_H
#define AMBLE_TESTS_MISUSE_SPOIL_H

#include <amble/amble.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* For a call that needs some lines before it: EACH_MISUSE { ...; JUDGE(call); } */
#define EACH_MISUSE for (misuses_begin(__FILE__, __LINE__); misuses_next();)
#define JUDGE(worked) misuse_judge(!!(worked))
#define TRY(worked) EACH_MISUSE JUDGE(worked)
/* For a call that makes something. */
#define JUDGE_MADE(destroy, call) destroy(misuse_judge_made(call))

#define WHY misuse_error()

#define WRONG(good, bad) (spoil(#bad " for " #good, 1) ? (bad) : (good))
#define PTR(pointer) (spoil("null for " #pointer, 1) ? NULL : (pointer))
/* NaN and both infinities. The largest floats are tried too, and may be taken if they do no harm.
 */
#define NUM(number) spoil_number(#number, number, true)
#define NUM_OR_NAN(number) spoil_number(#number, number, false)
/* Without the largest floats, where taking them would make the test slow. */
#define FINITE(number) WRONG(WRONG(number, NAN), INFINITY)
#define LENGTH(number) WRONG(NUM(number), -1)
#define VEC(x, y, z) ((amble_vec3){NUM(x), NUM(y), NUM(z)})
#define POINT(x, y, z) ((amble_point){NUM(x), NUM(y), NUM(z)})
#define COMMAND(speed) ((amble_command){NUM(speed), NUM(0), NUM(0)})
#define ID(walker) spoil_id(walker)
/* An index or an enum's value, below `end`. */
#define INDEX(index, end) spoil_index(#index, index, 0, end)
#define INDEX_OR_NONE(index, end) spoil_index(#index, index, -1, end)
#define BETWEEN(count, least, most) spoil_index(#count, count, least, (most) + 1)
#define EXACTLY(count) BETWEEN(count, count, count)
#define NOT_NEGATIVE(count) WRONG(count, -1)
/* Gives a pointer to a struct that starts with its size, and sets that. */
#define SIZED(object) PTR(SIZED_OR_NULL(object))
#define SIZED_OR_NULL(object) ((object).size = spoil_size(sizeof(object)), &(object))
#define ALLOCATOR spoil_allocator()

/* What every test starts with: a mech that is walking on the plane. */
extern amble_rig *rig;
extern amble_world *world;
extern amble_walker walker;

int misuse_set_up(void **state);
int misuse_tear_down(void **state);
#define MISUSE_TEST(test) cmocka_unit_test_setup_teardown(test, misuse_set_up, misuse_tear_down)

void misuses_begin(const char *file, int line);
bool misuses_next(void);
void misuse_judge(bool worked);
void *misuse_judge_made(void *made);
amble_error *misuse_error(void);

/* Which of its `ways` something is to be spoilt in on this round, from 1; or 0 to leave it. */
int spoil(const char *what, int ways);
double spoil_number(const char *what, double good, bool is_nan_bad);
int spoil_index(const char *what, int good, int start, int end);
amble_walker spoil_id(amble_walker good);
size_t spoil_size(size_t good);
amble_allocator spoil_allocator(void);

#endif
