/* What JavaScript cannot reach in the public headers: inline functions, and function pointers. */
#include <amble/amble.h>

#define EXPORT(name) __attribute__((export_name(#name)))

/* Fills a definition with its defaults. The package finds each by its struct's name. */
#define RESET(type, defaults)                                                                      \
    EXPORT(type##_reset) void type##_reset(struct type *def);                                      \
    void type##_reset(struct type *def) {                                                          \
        *def = defaults;                                                                           \
    }

/* `context` tells the package which of its functions to ask. */
__attribute__((import_module("amble"), import_name("look_down"))) void
look_down(void *context, amble_point origin, const amble_vec3 *offsets, amble_hit *hits, int count);

RESET(amble_callback_ground_def, amble_callback_ground_defaults(look_down, NULL))
RESET(amble_grid_def, amble_grid_defaults())
RESET(amble_hills_def, amble_hills_defaults())
RESET(amble_mesh_ground_def, amble_mesh_ground_defaults())
RESET(amble_path_def, amble_path_defaults(NULL, 0))
RESET(amble_pose_format_def, amble_pose_format_defaults(NULL))
RESET(amble_route_def, amble_route_defaults((amble_point){0}))
RESET(amble_skeleton_def, amble_skeleton_defaults())
RESET(amble_style, amble_style_defaults())
RESET(amble_trip_def, amble_trip_defaults(NULL))
RESET(amble_walker_def, amble_walker_defaults(NULL))
RESET(amble_world_def, amble_world_defaults())
