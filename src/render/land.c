#include "land.h"

/* Of the grid's longer side. */
static const float BLOCK_THICKNESS = 0.04f;

Land amb_land_of(const amble_player *player) {
    const amble_world *world = amble_player_world(player);
    Land land = {.ground = amble_player_terrain(player), .origin = amble_world_origin(world)};
    land.corner = (amble_point){-land.origin.x, -land.origin.y, -land.origin.z};
    land.base = (float)land.corner.y;
    land.grid = land.ground ? amble_ground_grid(land.ground) : NULL;
    const amble_mesh_ground *level = land.ground ? amble_ground_mesh(land.ground) : NULL;
    if (level) {
        land.is_level = true;
        land.bounds = (Box){
            to_place(land.origin, (amble_point){level->low.x, level->low.y, level->low.z}),
            to_place(land.origin, (amble_point){level->high.x, level->high.y, level->high.z})};
        land.base = land.bounds.low.y;
    }
    if (!land.grid)
        return land;

    double width = (land.grid->columns - 1) * land.grid->cell_x;
    double depth = (land.grid->rows - 1) * land.grid->cell_z;
    land.corner.x -= width / 2;
    land.corner.z -= depth / 2;
    land.bounds.low =
        vec((float)land.corner.x, (float)(land.corner.y + land.grid->lowest), (float)land.corner.z);
    land.bounds.high =
        vec((float)(land.corner.x + width), (float)(land.corner.y + land.grid->highest),
            (float)(land.corner.z + depth));
    land.base = land.bounds.low.y - BLOCK_THICKNESS * (float)fmax(width, depth);
    return land;
}

float amb_land_surface(const Land *land, float x, float z, vec3s *normal) {
    *normal = GLMS_YUP;
    if (!land->ground)
        return land->base;
    amble_point above = {land->origin.x + x, land->grid ? land->grid->highest : land->origin.y,
                         land->origin.z + z};
    amble_vec3 found = {0, 1, 0};
    double height = amble_ground_height(land->ground, above, &found);
    *normal = to_glm(found);
    return (float)(height - land->origin.y);
}

float amb_land_under(const Land *land, vec3s point) {
    if (!land->is_level)
        return land_height(land, point.x, point.z);
    return (float)(amble_ground_height(land->ground, to_point(land->origin, point), NULL) -
                   land->origin.y);
}
