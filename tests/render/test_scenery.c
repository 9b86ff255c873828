/* A level's materials and shadows, and the hole that opens to show a walker under its roof. */
#include "costume.h"
#include "studio.h"

enum {
    RED,
    GREEN,
    BLUE,
    TILES = 60, /* along each side of the floor, a metre each */
};
static const float ROOF = 2.4f, EAVES = 2; /* metres up, and out from the middle */

typedef struct Plan {
    bool roof;
    amble_vec3 shift;
} Plan;

static void add_slab(amble_mesh *mesh, float x, float y, float z, float side) {
    add_quad(mesh,
             (amble_vec3[]){{x, y, z}, {x, y, z + side}, {x + side, y, z + side}, {x + side, y, z}},
             (amble_vec3){0, 1, 0});
}

static amble_ground *ground_of(const amble_model *model, amble_error *error) {
    GArray *corners = g_array_new(false, false, sizeof(amble_vec3));
    for (int i = 0; i < model->piece_count; i++) {
        const amble_mesh *mesh = model->meshes[model->pieces[i]->mesh];
        for (int k = 0; k < mesh->size.indices; k++) {
            amble_vec3 corner = amble_piece_vertex(model, model->pieces[i], (int)mesh->indices[k],
                                                   &amble_rig_joint(model->rig, 0)->rest);
            g_array_append_val(corners, corner);
        }
    }
    amble_mesh_ground_def def = amble_mesh_ground_defaults();
    def.vertices = (const void *)corners->data;
    def.vertex_count = (int)corners->len;
    def.triangle_count = def.vertex_count / 3;
    amble_ground *ground = amble_mesh_ground_create(&def, error);
    g_array_unref(corners);
    return ground;
}

static void add_roof(amble_model *model) {
    amble_mesh *mesh = empty_mesh(4, 6);
    add_slab(mesh, -EAVES, ROOF, -EAVES, 2 * EAVES);
    model->meshes = g_renew(amble_mesh *, model->meshes, model->mesh_count + 1);
    model->meshes[model->mesh_count] = mesh;
    amble_piece *roof = model->pieces[model->piece_count++] =
        g_memdup2(model->pieces[0], sizeof(amble_piece));
    roof->mesh = model->mesh_count++;
    roof->material = (amble_material){.color = {1, 0, 0}};
    roof->texture = NULL;
}

/* A floor whose texture is blue, with a red roof over its middle. */
static amble_ground *build(void *context, G_GNUC_UNUSED const amble_scene_terrain *terrain,
                           amble_model **level, amble_error *error) {
    const Plan *plan = context;
    amble_mesh *floor = empty_mesh(4 * TILES * TILES, 6 * TILES * TILES);
    for (int z = -TILES / 2; z < TILES / 2; z++)
        for (int x = -TILES / 2; x < TILES / 2; x++)
            add_slab(floor, (float)x, 0, (float)z, 1);
    floor->uvs = g_new(amble_uv, floor->size.vertices);
    for (int i = 0; i < floor->size.vertices; i++)
        floor->uvs[i] = (amble_uv){0.25f, 0.75f};

    amble_model *model = *level = plain_human();
    amble_piece *piece = wear_only(model, floor);
    piece->texture = add_quarters(model);
    piece->matrix = amble_matrix_inverse(&amble_rig_joint(model->rig, 0)->rest);
    piece->matrix.m[0][3] += plan->shift.x;
    piece->matrix.m[1][3] += plan->shift.y;
    if (plan->roof)
        add_roof(model);
    return ground_of(model, error);
}

static Studio *visit(void **state, Plan plan) {
    amble_scene *scene = amble_scene_create();
    amble_scene_set_text(&scene->terrain->file, "level.glb", NULL);
    amble_scene_add_walker(scene, "human", NULL)->at =
        (amble_point){plan.shift.x, plan.shift.y + 1, 0};
    amble_loader loader = {sizeof loader, .load_ground = build, .context = &plan};
    amble_error error;
    amble_player *player = amble_player_create(scene, &loader, &error);
    amble_scene_destroy(scene);
    if (!player)
        fail_msg("%s", error.message);
    Studio *studio = show(state, player);
    studio->camera = (amble_camera){.elevation = 50, .zoom = 0.22f};
    studio->light.elevation = 89;
    return studio;
}

static amble_view view_of(const Studio *studio) {
    return amble_camera_view(&studio->camera, studio->player, (float)WIDTH / HEIGHT);
}

static int channel_at(const Studio *studio, amble_vec3 place, int channel) {
    amble_view view = view_of(studio);
    amble_vec3 at = project(&view, place);
    Picture picture = shoot(studio);
    return picture.pixels[(int)(at.y * HEIGHT)][(int)(at.x * WIDTH)][channel];
}

static void it_has_its_own_materials(void **state) {
    Studio *studio = visit(state, (Plan){.roof = true});
    studio->camera = (amble_camera){.focus = AMBLE_FOCUS_TERRAIN, .elevation = 60, .zoom = 3};
    for (int draft = 0; draft < 2; draft++) {
        studio->frame.draft = draft;
        amble_vec3 roof = {0, ROOF, 0}, floor = {8, 0, 0};
        assert_true(channel_at(studio, roof, RED) > 3 * channel_at(studio, roof, BLUE));
        assert_true(channel_at(studio, floor, BLUE) > 3 * channel_at(studio, floor, RED));
    }
}

static void a_roof_shades_the_floor_and_the_walker(void **state) {
    int floor[2], head[2];
    for (int roof = 0; roof < 2; roof++) {
        Studio *studio = visit(state, (Plan){.roof = roof});
        studio->camera = (amble_camera){.elevation = 15, .zoom = 1};
        studio->light = (amble_light){.elevation = 55, .sun = 1, .ambient = 0.5f};
        floor[roof] = channel_at(studio, (amble_vec3){1, 0, -1}, BLUE);
        head[roof] = channel_at(studio, (amble_vec3){0, 1.68f, 0.08f}, RED);
    }
    assert_true(floor[1] < floor[0] - 30);
    assert_true(head[1] < head[0] - 30);
}

static void the_walker_casts_a_shadow_on_it(void **state) {
    Studio *studio = visit(state, (Plan){.roof = false});
    studio->camera.zoom = 0.6f;
    studio->light = (amble_light){.azimuth = 90, .elevation = 45, .sun = 1, .ambient = 0.5f};
    assert_true(channel_at(studio, (amble_vec3){-1.2f, 0, 0}, BLUE) <
                channel_at(studio, (amble_vec3){1.2f, 0, 0}, BLUE) - 30);
}

/* Neither the floor nor the roof has any green. */
static int walker_pixels(const Studio *studio) {
    Picture picture = shoot(studio);
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            count += picture.pixels[y][x][GREEN] > 45;
    return count;
}

static void a_roof_that_would_hide_the_walker_is_cut_away(void **state) {
    int in_the_open = walker_pixels(visit(state, (Plan){.roof = false}));
    Studio *studio = visit(state, (Plan){.roof = true});
    assert_true(in_the_open > 40);
    assert_true(walker_pixels(studio) > in_the_open * 2 / 3);

    amble_view view = view_of(studio);
    amble_vec3 place;
    assert_true(amble_pick_ground(studio->player, amble_view_ray(&view, 0.5f, 0.5f), &place));
    assert_float_equal(place.y, 0, 1e-3);
}

static void a_roof_that_hides_nothing_is_whole(void **state) {
    Studio *studio = visit(state, (Plan){.roof = true});
    studio->camera = (amble_camera){.elevation = 12, .zoom = 0.2f};
    amble_vec3 eaves = {0, ROOF, 0.5f * EAVES}, place;
    assert_true(channel_at(studio, eaves, RED) > 2 * channel_at(studio, eaves, BLUE));
    amble_view view = view_of(studio);
    amble_vec3 at = project(&view, eaves);
    assert_true(amble_pick_ground(studio->player, amble_view_ray(&view, at.x, at.y), &place));
    assert_float_equal(place.y, ROOF, 1e-3);
}

static void what_is_out_of_sight_is_not_drawn(void **state) {
    Studio *studio = visit(state, (Plan){.roof = false});
    const amble_draw_stats *stats = amble_renderer_stats(studio->renderer);
    int64_t triangles[2];
    for (int i = 0; i < 2; i++) {
        studio->camera = (amble_camera){.elevation = 89, .zoom = 0.3f, .pan_x = i ? 1000 : 14};
        shoot(studio); /* which draws the shadows too */
        shoot(studio);
        triangles[i] = stats->triangles;
    }
    assert_in_range(triangles[0] - triangles[1], 1, TILES * TILES);
}

static void it_looks_the_same_far_from_the_origin(void **state) {
    Picture near = shoot(visit(state, (Plan){.roof = true}));
    Picture far = shoot(visit(state, (Plan){.roof = true, .shift = {10000, 4000, 0}}));
    assert_in_range(count_changes(&near, &far, 30), 0, 20);
}

static void kept_shadows_follow_the_sun(void **state) {
    Studio *studio = visit(state, (Plan){.roof = true});
    Picture before = shoot(studio);
    studio->light.elevation = 30;
    Picture between = shoot(studio);
    studio->light.elevation = 89;
    Picture after = shoot(studio);
    assert_true(count_changes(&before, &between, 20) > 500);
    assert_memory_equal(&before, &after, sizeof before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_its_own_materials),
        cmocka_unit_test(a_roof_shades_the_floor_and_the_walker),
        cmocka_unit_test(the_walker_casts_a_shadow_on_it),
        cmocka_unit_test(a_roof_that_would_hide_the_walker_is_cut_away),
        cmocka_unit_test(a_roof_that_hides_nothing_is_whole),
        cmocka_unit_test(what_is_out_of_sight_is_not_drawn),
        cmocka_unit_test(it_looks_the_same_far_from_the_origin),
        cmocka_unit_test(kept_shadows_follow_the_sun),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
