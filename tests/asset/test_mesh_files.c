/* The plain meshes that come through Assimp, and the making of scenery. */
#include "asset/reading.h"

#define PLY_HEADER                                                                                 \
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"                \
    "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"            \
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n"                         \
    "0 0 0 255 0 0\n1 0 0 255 0 0\n1 1 0 255 0 0\n0 1 0 255 0 0\n"

static void an_obj_has_its_materials_as_windows_saved_them(void **state) {
    (void)state;
    assert_int_equal(g_mkdir("模型 1", 0700), 0);
    put_picture("模型 1/Wall.png");
    put("模型 1/paints.mtl", "\xEF\xBB\xBFnewmtl wall\r\nmap_Kd D:\\art\\wall.png\r\n"
                             "newmtl floor\r\nKd 0.2 0.4 0.6\r\n");
    put("模型 1/a.OBJ", "\xEF\xBB\xBFmtllib Paints.mtl\r\nv 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\n"
                        "v 0 1 0\r\nvt 0.25 1\r\nusemtl wall\r\nf 1/1 2/1 3/1 4/1\r\n"
                        "usemtl floor\r\nf 1 2 3\r\n");
    g_autoptr(Asset) asset = read_asset("模型 1/a.OBJ");
    assert_shows_picture(piece_of(asset, 0));
    const amble_mesh *wall = mesh_of(asset, 0);
    assert_int_equal(wall->size.indices, 6);
    assert_vector(corner_of(wall, 0).normal, 0, 0, 1);
    assert_vector((amble_vec3){wall->uvs->u, wall->uvs->v, 0}, 0.25f, 0, 0);
    amble_color floor = piece_of(asset, 1)->material.color;
    assert_vector((amble_vec3){floor.r, floor.g, floor.b}, 0.2f, 0.4f, 0.6f);
}

static void an_obj_is_read_however_it_is_typed(void **state) {
    (void)state;
    static const char *const SECOND_VERTICES[] = {
        "  v 0.5 2 3",
        "v .5 2 3",
        "V\t,5 2 3 # top, 1",
        "v 0.5 2 3#top",
        "v 0.5 \\\r\n 2\\\n3",
        "v 1 4 6 2",
        "v 0.5 2 3 1 0",
        "v 0.5 2 3 1 0 0 1",
        "# C:\\\nv 0.5 2 3",
        "o a\\\nv 0.5 2 3",
        "vn nan -1.#IND inf\nv 0.5 2 3",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SECOND_VERTICES); i++) {
        g_autofree char *text =
            g_strdup_printf("v 0 0 0\n%s\nv 0 0 1\nv 9 9 9\n\tf 1 2 -2 # lid", SECOND_VERTICES[i]);
        put("a.obj", text);
        assert_vector(frozen_corner(read_asset("a.obj"), 1), 0.5f, 2, 3);
    }
}

static void a_wrong_line_of_an_obj_is_told(void **state) {
    (void)state;
    static const char *const LINES[][2] = {
        {"v 1 n/a 3", "line 2: \"n/a\" is not a number"},
        {"v 1 nan 3", "line 2: \"nan\" is not a number"},
        {"v 1 2", "line 2: a vertex needs x, y and z"},
        {"vt 1 x", "line 2: \"x\" is not a number"},
        {"f 1 2 9/1", "line 2: \"9/1\" is past the file's last vertex"},
        {"f 0 1 2", "line 2: \"0\" is not the number of a vertex"},
        {"f 1 -2 1", "line 2: \"-2\" is not the number of a vertex"},
        {"f 1 2,3", "line 2: \"2,3\" is not the number of a vertex"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++) {
        g_autofree char *text =
            g_strdup_printf("v 0 0 0\r\n%s\r\nv 0 0 1\r\nv 9 9 9\r\nf 1 2 3\r\n", LINES[i][0]);
        put("a.obj", text);
        assert_unreadable("a.obj", LINES[i][1]);
    }
}

static Asset *read_with_materials(const char *name, const char *materials) {
    g_autofree char *text = g_strdup_printf(
        "mtllib %s\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n", name);
    put("a.obj", text);
    put("my paints.mtl", materials);
    return read_asset("a.obj");
}

static void materials_are_read_however_they_are_typed(void **state) {
    (void)state;
    put_picture("a b.png");
    static const char *const FILES[][2] = {
        {"my paints.mtl \t", "  newmtl m \n\tmap_Kd a b.png "},
        {"\"my paints.mtl\"", "newmtl m\nKs spectral a.rfl\nmap_Kd \"a b.png\"\n"},
        {"my paints.mtl", "map_Kd none.png\nbump none.png\nnewmtl m\nmap_Kd a b.png\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autoptr(Asset) asset = read_with_materials(FILES[i][0], FILES[i][1]);
        assert_shows_picture(piece_of(asset, 0));
        assert_int_equal(asset->warnings->len, 0);
    }
}

static void materials_that_cannot_be_read_cost_only_a_warning(void **state) {
    (void)state;
    assert_true(g_file_set_contents("wide.mtl", "\xFF\xFEn\0e\0", 6, NULL));
    static const char *const FILES[][2] = {
        {"my paints.mtl", "my paints.mtl: line 2: \"red\" is not a number"},
        {"absent.mtl", "the materials in absent.mtl are left out: it is missing"},
        {"wide.mtl", "the materials in wide.mtl are left out: it is text in UTF-16"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autoptr(Asset) asset = read_with_materials(FILES[i][0], "newmtl m\nKd red\n");
        assert_int_equal(asset->warnings->len, 1);
        assert_true(g_str_has_prefix(asset->warnings->pdata[0], FILES[i][1]));
    }
}

static void a_ply_has_its_vertex_colours(void **state) {
    (void)state;
    put("a.ply", PLY_HEADER "4 0 1 2 3\n");
    g_autoptr(Asset) asset = read_asset("a.ply");
    amble_color color = mesh_of(asset, 0)->colors[0], paint = piece_of(asset, 0)->material.color;
    assert_vector((amble_vec3){color.r * paint.r, color.g, color.b}, 1, 0, 0);
}

static void a_ply_has_its_picture(void **state) {
    (void)state;
    put_picture("a b.png");
    put("a.ply", "ply\r\nformat ascii 1.0\r\ncomment made by a program with a very long name\r\n"
                 "comment TextureFile a b.png \r\nelement vertex 3\r\nproperty float x\r\n"
                 "property float y\r\nproperty float z\r\nproperty float s\r\nproperty float t\r\n"
                 "element face 1\r\nproperty list uchar int vertex_indices\r\nend_header\r\n"
                 "0 0 0 0 0\r\n1 0 0 1 0\r\n0 1 0 0 1\r\n3 0 1 2\r\n");
    g_autoptr(Asset) asset = read_asset("a.ply");
    assert_shows_picture(piece_of(asset, 0));
}

static void an_stl_without_normals_gets_them(void **state) {
    (void)state;
    put("a.stl", "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 0 1 0\n"
                 "vertex 0 0 1\nendloop\nendfacet\nendsolid a\n");
    g_autoptr(Asset) asset = read_asset("a.stl");
    assert_vector(corner_of(mesh_of(asset, 0), 0).normal, 1, 0, 0);
}

static void scenery_is_in_metres_with_y_up(void **state) {
    (void)state;
    put("a.dae",
        "<COLLADA version='1.4.1'><asset><unit meter='0.5'/><up_axis>Z_UP</up_axis></asset>"
        "<library_geometries><geometry id='g'><mesh><source id='s'>"
        "<float_array id='f' count='9'>2 4 6 0 0 0 1 0 0</float_array><technique_common>"
        "<accessor source='#f' count='3' stride='3'><param name='X' type='float'/>"
        "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>"
        "</source><vertices id='v'><input semantic='POSITION' source='#s'/></vertices>"
        "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p>"
        "</triangles></mesh></geometry></library_geometries><library_visual_scenes>"
        "<visual_scene id='w'><node id='n'><translate>0 0 2</translate>"
        "<instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>"
        "<scene><instance_visual_scene url='#w'/></scene></COLLADA>");
    assert_vector(frozen_corner(read_asset("a.dae"), 0), 1, 4, -2);
}

static void a_texture_has_its_own_coordinates_tiling_and_wrap(void **state) {
    (void)state;
    put_picture("a.png");
    put("a.dae",
        "<COLLADA version='1.4.1'><library_images><image id='i'><init_from>a.png</init_from>"
        "</image></library_images><library_effects><effect id='e'><profile_COMMON><technique>"
        "<phong><diffuse><texture texture='i' texcoord='UV1'><extra><technique profile='MAYA'>"
        "<wrapU>0</wrapU><mirrorV>1</mirrorV><repeatU>2</repeatU><offsetV>0.25</offsetV>"
        "</technique></extra></texture></diffuse></phong></technique></profile_COMMON></effect>"
        "</library_effects><library_materials><material id='m'><instance_effect url='#e'/>"
        "</material></library_materials><library_geometries><geometry id='g'><mesh><source id='s'>"
        "<float_array id='f' count='9'>3 0 0 0 0 0 0 1 0</float_array><technique_common>"
        "<accessor source='#f' count='3' stride='3'><param name='X'/><param name='Y'/>"
        "<param name='Z'/></accessor></technique_common></source><vertices id='v'>"
        "<input semantic='POSITION' source='#s'/></vertices><triangles count='1' material='m'>"
        "<input semantic='VERTEX' source='#v' offset='0'/>"
        "<input semantic='TEXCOORD' source='#s' offset='1' set='0'/>"
        "<input semantic='TEXCOORD' source='#s' offset='0' set='1'/><p>0 1 1 1 2 1</p></triangles>"
        "</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id='w'><node>"
        "<instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>"
        "<scene><instance_visual_scene url='#w'/></scene></COLLADA>");
    g_autoptr(Asset) asset = read_asset("a.dae");
    assert_shows_picture(piece_of(asset, 0));
    assert_int_equal(piece_of(asset, 0)->texture->wrap_u, AMBLE_WRAP_CLAMP);
    assert_int_equal(piece_of(asset, 0)->texture->wrap_v, AMBLE_WRAP_MIRROR);
    const amble_uv *first = mesh_of(asset, 0)->uvs;
    assert_vector((amble_vec3){first->u, first->v, 0}, 6, 0.75f, 0);
}

static void a_bad_file_is_named(void **state) {
    (void)state;
    put("a.ply", PLY_HEADER "4 0 1 2 9\n");
    assert_unreadable("a.ply", "uses vertex 9, and there are only 4");
    put("a.obj", "v 0 0 0\nv 1e30 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_unreadable("a.obj", "vertex 1 is not a number, or lies beyond");
    put("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\no left\nf 1 2 3\no right\nf 3 2 1\n");
    assert_unreadable("a.obj", "a mesh with no skeleton");
    put("a.fbx", "This is a letter, and no model.\n");
    assert_unreadable("a.fbx", "cannot make sense of it");
    assert_unreadable("absent.dae", "No such file");
    assert_unreadable("a.blend", ".glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_obj_has_its_materials_as_windows_saved_them),
        SCRATCH_TEST(an_obj_is_read_however_it_is_typed),
        SCRATCH_TEST(a_wrong_line_of_an_obj_is_told),
        SCRATCH_TEST(materials_are_read_however_they_are_typed),
        SCRATCH_TEST(materials_that_cannot_be_read_cost_only_a_warning),
        SCRATCH_TEST(a_ply_has_its_vertex_colours),
        SCRATCH_TEST(a_ply_has_its_picture),
        SCRATCH_TEST(an_stl_without_normals_gets_them),
        SCRATCH_TEST(scenery_is_in_metres_with_y_up),
        SCRATCH_TEST(a_texture_has_its_own_coordinates_tiling_and_wrap),
        SCRATCH_TEST(a_bad_file_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
