/* Styles of walking: a few numbers, and presets of them.
 *
 * Threads: Any thread may make these calls. */
#ifndef AMBLE_STYLE_H
#define AMBLE_STYLE_H

#include <amble/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How a body walks, on top of its rig's own style. Factors multiply and the rest add. */
typedef struct amble_style {
    size_t size;
    float stride;       /* factor on the length of a step: 0.5 to 1.3 */
    float step_height;  /* factor on how high the feet lift: 0.5 to 6 */
    float stance_width; /* factor on how far apart they land: 0.5 to 2 */
    float crouch;       /* share of their length that the legs fold by: 0 to 0.3 */
    float bounce;       /* factor on the body's rise and fall: 0 to 3 */
    float sway;         /* factor on its shift from side to side: 0 to 3 */
    float lean;         /* degrees that the trunk bends forward: -20 to 40 */
    float arm_swing;    /* factor on the swing of arms, hips and tail: 0 to 2.5 */
    float asymmetry;    /* a limp: 1 spares the left side and -1 the right */
    float idle;         /* how much it breathes and shifts its weight while standing: 0 to 2 */
} amble_style;

/* The style that changes nothing. */
static inline amble_style amble_style_defaults(void) {
    amble_style style;
    memset(&style, 0, sizeof style);
    style.size = sizeof style;
    style.stride = style.step_height = style.stance_width = 1;
    style.bounce = style.sway = style.arm_swing = 1;
    return style;
}

/* The names of the presets, from index 0 until NULL. The first, "natural", is the defaults. */
AMBLE_API const char *amble_style_name(int index);
/* Fills in `style`, whose `size` must be set, from the preset of that name. */
AMBLE_API bool amble_style_preset(const char *name, amble_style *style, amble_error *error);
/* Fails, naming the field and its range, for a style that a walker would refuse. */
AMBLE_API bool amble_style_check(const amble_style *style, amble_error *error);

#ifdef __cplusplus
}
#endif
#endif
