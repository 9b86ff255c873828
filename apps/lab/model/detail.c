#include "model/detail.h"

#include "model/geometry.h"

enum {
    SMALLEST_GRADED = 500 /* walkers */
};

/* In a walker's heights from the eye. Three ticks' travel is then about a pixel. */
static const float HALF_FROM = 20, QUARTER_FROM = 40;

static amble_detail detail_for(const amble_world *world, const amble_actor *actor, amble_vec3 eye) {
    const amble_matrix *root = amble_walker_matrices(world, actor->walker);
    float scale = vec3_length(matrix_axis(root, AXIS_X));
    float distance = vec3_distance(matrix_place(root), eye);
    float heights = distance / (scale * amble_rig_height(actor->model->rig));
    return heights < HALF_FROM      ? AMBLE_DETAIL_FULL
           : heights < QUARTER_FROM ? AMBLE_DETAIL_HALF
                                    : AMBLE_DETAIL_QUARTER;
}

/* The first actor is the one that is measured and traced. A change that is refused for want of
 * memory only leaves a walker at the detail that it had. */
static void set_details(const amble_player *player, const amble_vec3 *eye) {
    amble_world *world = amble_player_world(player);
    int count = amble_player_actor_count(player);
    for (int i = 1; count >= SMALLEST_GRADED && i < count; i++) {
        const amble_actor *actor = amble_player_actor(player, i);
        amble_detail detail = eye ? detail_for(world, actor, *eye) : AMBLE_DETAIL_FULL;
        if (detail != amble_walker_detail(world, actor->walker))
            (void)amble_walker_set_detail(world, actor->walker, detail, NULL);
    }
}

void detail_grade(const amble_player *player, amble_vec3 eye) {
    set_details(player, &eye);
}

void detail_restore(const amble_player *player) {
    set_details(player, NULL);
}
