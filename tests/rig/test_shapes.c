#include "rig/support.h"

static Vec corner(const ShapeMesh *mesh, int triangle, int which) {
    uint32_t index = mesh->indices[3 * triangle + which % 3];
    assert_true(index < (uint32_t)mesh->size.vertices);
    return vec_from(mesh->vertices[index].position);
}

/* Twice the triangle's area, along its normal. */
static Vec area_normal(const ShapeMesh *mesh, int triangle) {
    Vec first = corner(mesh, triangle, 0);
    return cross(subtract(corner(mesh, triangle, 1), first),
                 subtract(corner(mesh, triangle, 2), first));
}

static void each_fills_the_unit_cube(void **state) {
    (void)state;
    for (int shape = 0; shape < AMBLE_SHAPE_COUNT; shape++) {
        ShapeMesh mesh = mesh_of(shape);
        Vec low = {0, 0, 0}, high = {0, 0, 0};
        for (int i = 0; i < mesh.size.vertices; i++) {
            amble_vec3 p = mesh.vertices[i].position;
            low = (Vec){fminf(low.x, p.x), fminf(low.y, p.y), fminf(low.z, p.z)};
            high = (Vec){fmaxf(high.x, p.x), fmaxf(high.y, p.y), fmaxf(high.z, p.z)};
        }
        assert_at(low, -0.5f, -0.5f, -0.5f);
        assert_at(high, 0.5f, 0.5f, 0.5f);
    }
}

static int count_edges(const ShapeMesh *mesh, Vec from, Vec to) {
    int count = 0;
    for (int i = 0; i < mesh->size.indices; i++)
        count += length(subtract(corner(mesh, i / 3, i), from)) == 0 &&
                 length(subtract(corner(mesh, i / 3, i + 1), to)) == 0;
    return count;
}

static void each_is_watertight(void **state) {
    (void)state;
    for (int shape = 0; shape < AMBLE_SHAPE_COUNT; shape++) {
        ShapeMesh mesh = mesh_of(shape);
        for (int i = 0; i < mesh.size.indices; i++)
            assert_int_equal(
                count_edges(&mesh, corner(&mesh, i / 3, i + 1), corner(&mesh, i / 3, i)), 1);
    }
}

static void each_encloses_nearly_its_ideal_volume(void **state) {
    (void)state;
    const float ideal[AMBLE_SHAPE_COUNT] = {1, 0.5f, PI / 4, PI / 8 + PI / 12, PI / 6};
    for (int shape = 0; shape < AMBLE_SHAPE_COUNT; shape++) {
        ShapeMesh mesh = mesh_of(shape);
        float volume = 0; /* negative if the triangles are clockwise */
        for (int i = 0; i < mesh.size.indices / 3; i++)
            volume += dot(corner(&mesh, i, 0), area_normal(&mesh, i)) / 6;
        assert_true(volume > 0.94f * ideal[shape] && volume < 1.0001f * ideal[shape]);
    }
}

static void normals_are_unit_and_face_outward(void **state) {
    (void)state;
    for (int shape = 0; shape < AMBLE_SHAPE_COUNT; shape++) {
        ShapeMesh mesh = mesh_of(shape);
        for (int i = 0; i < mesh.size.indices; i++) {
            Vec normal = vec_from(mesh.vertices[mesh.indices[i]].normal);
            assert_true(fabsf(length(normal) - 1) < 1e-6f);
            assert_true(dot(normal, normalized(area_normal(&mesh, i / 3))) > 0.57f);
        }
    }
}

static void the_wedge_slopes_down_toward_z(void **state) {
    (void)state;
    ShapeMesh mesh = mesh_of(AMBLE_SHAPE_WEDGE);
    for (int i = 0; i < mesh.size.vertices; i++)
        assert_true(mesh.vertices[i].position.y + mesh.vertices[i].position.z <= 0);
}

static void bad_requests_are_refused(void **state) {
    (void)state;
    ShapeMesh mesh = mesh_of(AMBLE_SHAPE_SPHERE);
    amble_error error;
    assert_false(
        amble_shape_mesh(AMBLE_SHAPE_COUNT, mesh.vertices, mesh.indices, mesh.size, &error));
    assert_false(amble_shape_mesh(AMBLE_SHAPE_SPHERE, NULL, mesh.indices, mesh.size, &error));
    mesh.size.indices--;
    assert_false(
        amble_shape_mesh(AMBLE_SHAPE_SPHERE, mesh.vertices, mesh.indices, mesh.size, &error));
    assert_non_null(strstr(error.message, "a sphere has"));
    assert_null(amble_shape_name(AMBLE_SHAPE_COUNT));
    assert_int_equal(amble_shape_size(AMBLE_SHAPE_COUNT).vertices, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fills_the_unit_cube),
        cmocka_unit_test(each_is_watertight),
        cmocka_unit_test(each_encloses_nearly_its_ideal_volume),
        cmocka_unit_test(normals_are_unit_and_face_outward),
        cmocka_unit_test(the_wedge_slopes_down_toward_z),
        cmocka_unit_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
