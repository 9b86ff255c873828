/* Reading URDF: the tree, the mechanics, what is shown, where meshes are found, and mistakes. */
#include "io/asset/asset.h"
#include "io/scratch.h"

#include <math.h>

#define JOINT(name, type, parent, child, inside)                                                   \
    "<joint name='" name "' type='" type "'><parent link='" parent "'/><child link='" child        \
    "'/>" inside "</joint>\n"
#define TWO_LINKS "<link name='a'/><link name='b'/>\n"
#define LIMIT "<limit lower='-1' upper='1' velocity='2'/>"
#define SHOWN(kind, shape) "<" kind "><geometry>" shape "</geometry></" kind ">"

static const char TRIANGLE[] =
    "solid t\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n"
    "vertex 0 2 3\nendloop\nendfacet\nendsolid t\n";

static void put_deep(const char *path, const char *text) {
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0755), 0);
    put(path, text);
}

/* The body starts on line 2. */
static Asset *try_robot(const char *path, const char *body, const char *const *packages) {
    g_autofree char *text = g_strconcat("<robot name='r'>\n", body, "</robot>\n", NULL);
    put_deep(path, text);
    error = (amble_error){0};
    return amb_read_asset(path, packages, &error);
}

static Asset *robot(const char *body) {
    Asset *asset = try_robot("r.urdf", body, NULL);
    assert_string_equal(error.message, "");
    return asset;
}

static const amble_mechanics *mechanics_of(const Asset *asset, int node) {
    return &g_array_index(asset->mechanics, amble_mechanics, node);
}

static void assert_place(amble_vec3 place, float x, float y, float z) {
    assert_float_equal(place.x, x, 1e-5);
    assert_float_equal(place.y, y, 1e-5);
    assert_float_equal(place.z, z, 1e-5);
}

/* The far corner of the box around a piece, in its link's frame. */
static amble_vec3 far_corner(const Asset *asset, int index) {
    const amble_piece *piece = asset->pieces->pdata[index];
    const amble_mesh *mesh = asset->meshes->pdata[piece->mesh];
    amble_vec3 far = {-INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < mesh->size.vertices; i++) {
        amble_vec3 at = amble_matrix_apply(&piece->matrix, mesh->vertices[i].position);
        far = (amble_vec3){fmaxf(far.x, at.x), fmaxf(far.y, at.y), fmaxf(far.z, at.z)};
    }
    return far;
}

static void an_origin_may_have_a_quaternion(void **state) {
    (void)state;
    g_autoptr(Asset) asset =
        robot(TWO_LINKS JOINT("j", "fixed", "a", "b", "<origin quat_xyzw='0 3 0 4'/>"));
    amble_quaternion turn = asset_node(asset, 1)->transform.rotation;
    assert_place((amble_vec3){turn.x, turn.y, turn.w}, 0, 0.6f, 0.8f);
    assert_null(try_robot(
        "r.urdf",
        TWO_LINKS JOINT("j", "fixed", "a", "b", "<origin rpy='0 0 0' quat_xyzw='0 0 0 1'/>"),
        NULL));
    assert_non_null(strstr(error.message, "line 3: <origin> may have rpy or quat_xyzw"));
    put("r.urdf", "<robot version='2.0'/>");
    assert_null(amb_read_asset("r.urdf", NULL, &error));
    assert_non_null(strstr(error.message, "it is URDF 2.0"));
}

static void a_mesh_is_read_once_however_it_is_spelt(void **state) {
    (void)state;
    put_deep("parts/t.stl", TRIANGLE);
    g_autoptr(Asset) asset =
        robot("<link name='a'>" SHOWN("visual", "<mesh filename='parts/t.stl'/>")
                  SHOWN("visual", "<mesh filename='./parts/../parts/t.stl'/>") "</link>");
    assert_int_equal(asset->pieces->len, 2);
    assert_int_equal(asset->meshes->len, 1);
}

static void joints_keep_their_mechanics(void **state) {
    (void)state;
    g_autoptr(Asset) asset =
        robot("<link name='d'/><link name='c'/><link name='e'/><!-- <link name='x'/> -->"
              "<link name='b'><inertial><origin xyz='1 2 3'/><mass value='2.5'/></inertial></link>"
              "<link name='a'/><transmission><joint name='knee'/></transmission>" //
              JOINT("knee", "revolute", "a", "b",
                    "<origin xyz='0 0 -1' rpy='1.5707963 0 1.5707963'/><axis xyz='0 2 0'/>"
                    "<limit lower='-2.7' upper='-0.5' velocity='3'/>")      //
              JOINT("wheel", "continuous", "b", "c", LIMIT)                 //
              JOINT("weld", "fixed", "c", "d", "<axis xyz='0 0 0'/>" LIMIT) //
              JOINT("ram", "prismatic", "a", "e",
                    LIMIT "<mimic joint='knee' multiplier='0.1' offset='0.2'/>"));
    assert_int_equal(asset->nodes->len, 5);
    assert_string_equal(asset_node(asset, 0)->name, "a");
    assert_string_equal(asset->joint_names->pdata[1], "knee");
    assert_int_equal(asset_node(asset, 3)->parent, 2);
    amble_matrix origin = amble_matrix_from_transform(&asset_node(asset, 1)->transform);
    assert_place(amble_matrix_apply(&origin, (amble_vec3){1, 2, 3}), 3, 1, 1);

    const amble_mechanics *knee = mechanics_of(asset, 1), *ram = mechanics_of(asset, 4);
    assert_place(knee->axis, 0, 1, 0);
    assert_place(knee->center, 1, 2, 3);
    assert_float_equal(knee->mass, 2.5, 0);
    assert_float_equal(knee->top_speed, 171.887, 1e-3);
    assert_float_equal(knee->low, -154.699, 1e-3);
    assert_true(knee->low * G_PI / 180 >= -2.7 && knee->high * G_PI / 180 <= -0.5);
    assert_true(isinf(mechanics_of(asset, 2)->high));
    assert_int_equal(mechanics_of(asset, 3)->kind, AMBLE_JOINT_FIXED);
    assert_int_equal(ram->kind, AMBLE_JOINT_SLIDE);
    assert_int_equal(ram->follows, 1);
    assert_float_equal(ram->ratio * 180 / G_PI, 0.1, 1e-6);
    assert_float_equal(ram->offset, 0.2, 1e-6);
}

static void a_base_may_float_in_the_world(void **state) {
    (void)state;
    g_autoptr(Asset) asset = robot(TWO_LINKS JOINT("free", "floating", "a", "b", ""));
    assert_int_equal(asset->nodes->len, 1);
    assert_string_equal(asset_node(asset, 0)->name, "b");
}

static void primitives_have_their_sizes_and_colours(void **state) {
    (void)state;
    g_autoptr(Asset) asset = robot(
        "<link name='a'><visual><origin xyz='1 0 0'/><geometry><box size='2 4 6'/></geometry>"
        "<material name='red'/></visual>" SHOWN("visual", "<cylinder radius='1' length='8'/>") //
        SHOWN("collision",
              "<box size='9 9 9'/>") "</link>"
                                     "<material name='red'><color rgba='1 0 0.5 1'/></material>");
    assert_int_equal(asset->pieces->len, 2);
    assert_place(far_corner(asset, 0), 2, 2, 3);
    assert_place(far_corner(asset, 1), 1, 1, 4);
    amble_color color = ((amble_piece *)asset->pieces->pdata[0])->material.color;
    assert_place((amble_vec3){color.r, color.g, color.b}, 1, 0, 0.5f);
}

static guint pieces_with_ball_of(const char *radius) {
    g_autofree char *body = g_strdup_printf(
        "<link name='a'/><link name='b'>" SHOWN("visual", "<sphere radius='0.02'/>") //
        SHOWN("collision", "<sphere radius='%s'/>") "</link>" JOINT("j", "revolute", "a", "b",
                                                                    LIMIT),
        radius);
    g_autoptr(Asset) asset = robot(body);
    return asset->pieces->len;
}

static void a_foot_ball_counts_where_it_stands_proud(void **state) {
    (void)state;
    assert_int_equal(pieces_with_ball_of("0.03"), 2);
    assert_int_equal(pieces_with_ball_of("0.02"), 1);
}

static bool finds_mesh(const char *reference, const char *package_folder) {
    g_autofree char *body = g_strdup_printf(
        "<link name='a'>" SHOWN("visual", "<mesh filename='%s' scale='2 1 1'/>") "</link>",
        reference);
    g_autoptr(Asset) asset =
        try_robot("work/bot/urdf/r.urdf", body, (const char *[]){package_folder, NULL});
    assert_non_null(asset);
    assert_int_equal(asset->pieces->len + asset->warnings->len, 1);
    if (asset->pieces->len > 0)
        assert_place(far_corner(asset, 0), 2, 2, 3);
    return asset->pieces->len > 0;
}

static void meshes_are_found_however_they_are_named(void **folder) {
    put_deep("work/bot/meshes/leg 1.stl", TRIANGLE);
    put_deep("store/parts/foot.stl", TRIANGLE);
    g_autofree char *url = g_strconcat("file://", (char *)*folder, "/store/parts/foot.stl", NULL);
    const char *const found[] = {"../meshes/leg 1.stl",
                                 "..\\meshes\\LEG 1.STL",
                                 "meshes/leg 1.stl",
                                 "package://bot/meshes/leg%201.stl",
                                 "package://renamed/meshes/leg 1.stl",
                                 url};
    for (size_t i = 0; i < G_N_ELEMENTS(found); i++)
        assert_true(finds_mesh(found[i], NULL));
    assert_false(finds_mesh("package://parts/foot.stl", NULL));
    assert_true(finds_mesh("package://parts/foot.stl", "store"));
    assert_true(finds_mesh("package://parts/foot.stl", "store/parts"));
    g_setenv("ROS_PACKAGE_PATH", "nowhere:store", TRUE);
    assert_true(finds_mesh("package://parts/foot.stl", NULL));
    g_unsetenv("ROS_PACKAGE_PATH");
}

static void collada_keeps_its_axes_and_its_unit(void **state) {
    (void)state;
    const char *const ups[] = {"Z_UP", "Y_UP"};
    for (size_t i = 0; i < G_N_ELEMENTS(ups); i++) {
        g_autofree char *text = g_strdup_printf(
            "<?xml version='1.0'?><COLLADA version='1.4.1'><asset><unit meter='0.5'/>"
            "<up_axis>%s</up_axis></asset><library_geometries><geometry id='g'><mesh><source "
            "id='p'>"
            "<float_array id='f' count='9'>0 0 0 2 0 0 0 4 6</float_array><technique_common>"
            "<accessor source='#f' count='3' stride='3'><param name='X' type='float'/>"
            "<param name='Y' type='float'/><param name='Z' type='float'/></accessor>"
            "</technique_common></source><vertices id='v'><input semantic='POSITION' source='#p'/>"
            "</vertices><triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/>"
            "<p>0 1 2</p></triangles></mesh></geometry></library_geometries><library_visual_scenes>"
            "<visual_scene id='s'><node id='n'><instance_geometry url='#g'/></node></visual_scene>"
            "</library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>",
            ups[i]);
        put("m.dae", text);
        g_autoptr(Asset) asset =
            robot("<link name='a'>" SHOWN("visual", "<mesh filename='m.dae'/>") "</link>");
        assert_int_equal(asset->pieces->len, 1);
        assert_place(far_corner(asset, 0), 1, 2, 3);
    }
}

static void absent_meshes_give_one_warning_and_collision_shapes(void **state) {
    (void)state;
    g_autoptr(Asset) asset = robot(
        "<link name='a'>" SHOWN("visual", "<mesh filename='package://p/a.stl'/>") //
        SHOWN("collision",
              "<box size='2 2 2'/>") "</link>"
                                     "<link name='b'>" SHOWN(
                                         "visual", "<mesh filename='r.urdf/b.stl'/>") "</link>" //
        JOINT("j", "fixed", "a", "b", ""));
    assert_int_equal(asset->pieces->len, 1);
    assert_place(far_corner(asset, 0), 1, 1, 1);
    assert_int_equal(asset->warnings->len, 1);
    assert_non_null(strstr(asset->warnings->pdata[0], "2 mesh files were not found"));

    g_autoptr(Asset) own_mesh =
        robot("<link name='a'>" SHOWN("visual", "<mesh filename='r.urdf'/>") "</link>");
    assert_non_null(strstr(own_mesh->warnings->pdata[0], "a robot, not a mesh"));
}

static void a_declared_encoding_is_honoured(void **state) {
    (void)state;
    const char *const files[][2] = {
        {"<?xml version='1.0' encoding='windows-1251'?><robot><link name='\xED\xEE'/></robot>",
         "но"},
        {"<?xml version='1.0' encoding='GB2312'?><robot><link name='\xCD\xC8'/></robot>", "腿"},
        {"<?xml version='1.0' encoding='Shift_JIS'?><robot><link name='\x91\xAB'/></robot>", "足"},
        {"<?xml version='1.0' encoding='EUC-JP'?><robot><link name='\x8F\xAB\xB1'/></robot>", "é"},
        {"<?xml version='1.0' encoding='utf8'?><robot><link name='é腿한'/></robot>", "é腿한"},
        {"\xEF\xBB\xBF<?xml version='1.0' encoding='utf-8'?>\r\n<robot><link name='é'/></robot>",
         "é"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        put("R.URDF", files[i][0]);
        g_autoptr(Asset) asset = amb_read_asset("R.URDF", NULL, NULL);
        assert_non_null(asset);
        assert_string_equal(asset_node(asset, 0)->name, files[i][1]);
    }
}

static void what_xml_forbids_is_named_with_its_line(void **state) {
    (void)state;
    const char *const files[][2] = {
        {"\xEF\xBB\xBF<?xml version='1.0' encoding='UTF-16'?><robot/>", "line 1.*is incorrect"},
        {"\xEF\xBB\xBF<?xml version='1.0' encoding='latin1'?><robot/>", "line 1.*is incorrect"},
        {"<?xml version='1.0' encoding='ANSI'?><robot/>", "line 1.*unknown encoding"},
        {"<?xml version='1.0' encoding='GB2312'?>\n<robot name='\xCD'/>", "line 2.*as UTF-8"},
        {"<robot>\n\n<!-- gr\xF6\xDF -->", "line 3.*as UTF-8"},
        {"<robot>\n<!-- ---- legs ---- -->", "line 2.*-- in a comment"},
        {"<!-- MIT -->\n<?xml version='1.0'?><robot/>", "line 2.*nothing may come before"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        put("r.urdf", files[i][0]);
        assert_null(amb_read_asset("r.urdf", NULL, &error));
        if (!g_regex_match_simple(files[i][1], error.message, 0, 0))
            fail_msg("\"%s\" does not say \"%s\"", error.message, files[i][1]);
    }
}

static void a_misspelt_name_is_a_warning(void **state) {
    (void)state;
    g_autoptr(Asset) asset = robot(
        TWO_LINKS JOINT("j", "revolute", "a", "b",
                        "<orign/><limit uper='1' effort='2'/><dynamics/>") "<gazebo><joint><axes/"
                                                                           "></joint></gazebo>");
    assert_int_equal(asset->warnings->len, 2);
    assert_string_equal(asset->warnings->pdata[0],
                        "line 3: \"orign\" is ignored; did you mean \"origin\"?");
    assert_non_null(strstr(asset->warnings->pdata[1], "did you mean \"upper\"?"));
}

static void mistakes_are_named_with_their_lines(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"", "line 1: the robot has no <link>"},
        {"<link name='a'>\n", "line 3, column 3: it is not valid XML"},
        {"<link/>", "line 2: a <link> has no name"},
        {TWO_LINKS "<link name='a'/>", "line 3: there is already a link named \"a\""},
        {TWO_LINKS, "line 2: links \"a\" and \"b\" both lack a parent"},
        {TWO_LINKS JOINT("j", "fixed", "a", "c", ""), "line 3: the child of joint \"j\" is \"c\""},
        {TWO_LINKS JOINT("j", "fixed", "a", "b", "") JOINT("k", "fixed", "b", "a", ""),
         "line 4: joint \"k\" makes link \"a\" hang from itself"},
        {TWO_LINKS JOINT("j", "fixed", "a", "b", "") JOINT("k", "fixed", "a", "b", ""),
         "line 4: link \"b\" is the child of both"},
        {TWO_LINKS JOINT("j", "planar", "a", "b", ""), "line 3: joint \"j\" is planar"},
        {TWO_LINKS JOINT("j", "ball", "a", "b", ""), "line 3: the type of joint \"j\" must be"},
        {TWO_LINKS JOINT("j", "revolute", "a", "b", ""),
         "line 3: joint \"j\" is revolute, so it needs"},
        {TWO_LINKS JOINT("j", "revolute", "a", "b", "<limit lower='1'/>"),
         "line 3: the lower limit"},
        {TWO_LINKS JOINT("j", "continuous", "a", "b", "<axis xyz='0 0 0'/>"),
         "axis cannot be zero"},
        {TWO_LINKS JOINT("j", "fixed", "a", "b", "<origin xyz='0,5 0 0'/>"),
         "write decimal points"},
        {TWO_LINKS JOINT("j", "fixed", "a", "b", "<origin rpy='0 nan 0'/>"), "must be 3 numbers"},
        {TWO_LINKS JOINT("j", "continuous", "a", "b", "<mimic joint='j'/>"), "mimicking itself"},
        {TWO_LINKS JOINT("j", "continuous", "a", "b", "<mimic joint='k'/>"),
         "not a joint that moves"},
        {"<link name='a'><inertial><mass value='-1'/></inertial></link>", "the mass of link \"a\""},
        {"<link name='a'>" SHOWN("visual", "<sphere/>") "</link>",
         "line 2: <sphere> has no radius"},
        {"<xacro:include filename='leg.xacro'/>", "line 2: it holds xacro macros; expand it"},
        {"<link name='${side}_hip'/>", "`xacro robot.xacro > robot.urdf`"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_null(try_robot("r.urdf", cases[i][0], NULL));
        if (!strstr(error.message, cases[i][1]))
            fail_msg("\"%s\" does not say \"%s\"", error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_origin_may_have_a_quaternion),
        SCRATCH_TEST(a_mesh_is_read_once_however_it_is_spelt),
        SCRATCH_TEST(joints_keep_their_mechanics),
        SCRATCH_TEST(a_base_may_float_in_the_world),
        SCRATCH_TEST(primitives_have_their_sizes_and_colours),
        SCRATCH_TEST(a_foot_ball_counts_where_it_stands_proud),
        SCRATCH_TEST(meshes_are_found_however_they_are_named),
        SCRATCH_TEST(collada_keeps_its_axes_and_its_unit),
        SCRATCH_TEST(absent_meshes_give_one_warning_and_collision_shapes),
        SCRATCH_TEST(a_declared_encoding_is_honoured),
        SCRATCH_TEST(what_xml_forbids_is_named_with_its_line),
        SCRATCH_TEST(a_misspelt_name_is_a_warning),
        SCRATCH_TEST(mistakes_are_named_with_their_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
