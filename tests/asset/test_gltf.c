/* The glTF reader, on one square whose file is changed a little for each test. */
#include "asset/reading.h"

#include "asset/draco_strip.h"
#include "io/json.h"

#include <webp/encode.h>

static const struct {
    float positions[4][3];    /* at byte 0 */
    uint16_t indices[6];      /* 48 */
    uint8_t uvs[4][4];        /* 60; two of each four are padding */
    uint8_t joints[2][4][4];  /* 76 and 92 */
    uint8_t weights[2][4][4]; /* 108 and 124 */
    float not_a_number[3];    /* 140 */
} DATA = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}},
          {0, 1, 2, 2, 1, 3},
          {{0, 0}, {255, 0}, {0, 255}, {255, 255}},
          {{{0, 1, 2, 3}}, {{4, 5, 1}}},
          {{{5, 30, 60, 10}, {255}, {255}, {0}}, {{80, 40, 30}}},
          {NAN}};

#define PRIMITIVE "meshes/0/primitives/0/"

static json_t *file; /* that the test is changing */

/* With ' for ". */
static json_t *json_of(const char *text) {
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    json_t *json = json_loads(quoted, JSON_DECODE_ANY, NULL);
    assert_non_null(json);
    return json;
}

static void save(void) {
    assert_int_equal(json_dump_file(file, "a.gltf", 0), 0);
}

/* Sets what a path leads to, or removes it given NULL, and saves the file. */
static void change(const char *path, const char *text) {
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    json_t *at = file;
    char **step = steps;
    for (; step[1]; step++)
        at = json_is_array(at) ? json_array_get(at, strtoul(*step, NULL, 10))
                               : json_object_get(at, *step);
    assert_int_equal(
        text ? json_object_set_new(at, *step, json_of(text)) : json_object_del(at, *step), 0);
    save();
}

static void start(void) {
    assert_true(g_file_set_contents("a.bin", (const char *)&DATA, sizeof DATA, NULL));
    json_decref(file);
    file = json_of(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}],"
        " 'buffers': [{'uri': 'a.bin', 'byteLength': 152}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 152},"
        "                 {'buffer': 0, 'byteOffset': 60, 'byteLength': 80, 'byteStride': 4}],"
        " 'accessors': ["
        "  {'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 4},"
        "  {'bufferView': 0, 'byteOffset': 48, 'componentType': 5123, 'type': 'SCALAR', 'count': "
        "6},"
        "  {'bufferView': 1, 'componentType': 5121, 'type': 'VEC2', 'count': 4, 'normalized': "
        "true},"
        "  {'bufferView': 1, 'byteOffset': 16, 'componentType': 5121, 'type': 'VEC4', 'count': 4},"
        "  {'bufferView': 1, 'byteOffset': 32, 'componentType': 5121, 'type': 'VEC4', 'count': 4},"
        "  {'bufferView': 1, 'byteOffset': 48, 'componentType': 5121, 'type': 'VEC4', 'count': 4,"
        "   'normalized': true},"
        "  {'bufferView': 1, 'byteOffset': 64, 'componentType': 5121, 'type': 'VEC4', 'count': 4,"
        "   'normalized': true},"
        "  {'componentType': 5126, 'type': 'VEC3', 'count': 4, 'sparse': {'count': 1,"
        "   'indices': {'bufferView': 0, 'byteOffset': 52, 'componentType': 5123},"
        "   'values': {'bufferView': 0, 'byteOffset': 36}}}]}");
    save();
}

static void start_textured(const char *uri) {
    g_autofree char *images = g_strdup_printf("[{'uri': '%s'}]", uri);
    start();
    change("images", images);
    change("textures", "[{'source': 0}]");
    change("materials", "[{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]");
    change(PRIMITIVE "material", "0");
    change(PRIMITIVE "attributes/TEXCOORD_0", "2");
}

static void start_skinned(void) {
    start();
    change("nodes", "[{'mesh': 0, 'skin': 0, 'translation': [9, 9, 9]},"
                    " {'children': [2, 3, 4, 5, 6]}, {}, {}, {}, {'translation': [0, 0, 3]}, {}]");
    change("skins", "[{'joints': [1, 2, 3, 4, 5, 6]}]");
    change(PRIMITIVE "attributes",
           "{'POSITION': 0, 'JOINTS_0': 3, 'JOINTS_1': 4, 'WEIGHTS_0': 5, 'WEIGHTS_1': 6}");
}

static char *data_uri(const char *path) {
    size_t size;
    g_autofree char *content = content_of(path, &size);
    g_autofree char *encoded = g_base64_encode((const guchar *)content, size);
    return g_strconcat("data:application/octet-stream;base64,", encoded, NULL);
}

static void lists_strips_and_fans_face_as_they_should(void **state) {
    (void)state;
    static const struct {
        const char *mode;
        float facing; /* of the second triangle; this square's corners are in a strip's order */
    } CASES[] = {{"4", 1}, {"5", 1}, {"6", -1}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        start();
        change(PRIMITIVE "mode", CASES[i].mode);
        if (i > 0)
            change(PRIMITIVE "indices", NULL);
        g_autoptr(Asset) asset = read_asset("a.gltf");
        assert_int_equal(mesh_of(asset, 0)->size.indices, 6);
        assert_vector(corner_of(mesh_of(asset, 0), 0).normal, 0, 0, 1);
        assert_vector(corner_of(mesh_of(asset, 0), 5).normal, 0, 0, CASES[i].facing);
    }
}

static void lines_and_other_scenes_are_left_out(void **state) {
    (void)state;
    start();
    change("nodes", "[{'mesh': 0}, {'name': 'shown', 'mesh': 0}]");
    change("scenes", "[{'nodes': [0]}, {'nodes': [1]}]");
    change("scene", "1");
    change(PRIMITIVE "mode", "1");
    g_autoptr(Asset) asset = read_asset("a.gltf");
    assert_int_equal(asset->nodes->len, 1);
    assert_string_equal(asset_node(asset, 0)->name, "shown");
    assert_int_equal(asset->pieces->len, 0);
}

static void a_matrix_above_a_mesh_moves_it(void **state) {
    (void)state;
    start();
    change("nodes", "[{'mesh': 0, 'scale': [2, 2, 2]},"
                    " {'children': [0], 'matrix': [0,1,0,0, 1,0,0,0, 0,0,1,0, 5,6,7,1]}]");
    change("scenes/0/nodes", "[1]");
    assert_vector(frozen_corner(read_asset("a.gltf"), 1), 5, 8, 7);
}

static void a_sparse_morph_target_rests_at_its_weight(void **state) {
    (void)state;
    start();
    change(PRIMITIVE "targets", "[{'POSITION': 7}]");
    change("meshes/0/weights", "[0.5]");
    assert_vector(frozen_corner(read_asset("a.gltf"), 1), 1, 0, 0);
    assert_vector(frozen_corner(read_asset("a.gltf"), 2), 0.5f, 1.5f, 0);
    change("nodes/0/weights", "[1]");
    assert_vector(frozen_corner(read_asset("a.gltf"), 2), 1, 2, 0);
}

static void the_four_heaviest_influences_move_a_vertex(void **state) {
    (void)state;
    start_skinned();
    g_autoptr(Asset) asset = read_asset("a.gltf");
    const amble_mesh *mesh = mesh_of(asset, 0);
    /* Joint 1 is listed twice, with 30 each time. */
    assert_memory_equal(mesh->influences[0].bones, ((uint16_t[]){4, 2, 1, 5}),
                        4 * sizeof(uint16_t));
    assert_float_equal(mesh->influences[0].weights[0], 80.0 / 240, 1e-6);
    assert_float_equal(mesh->influences[mesh->indices[5]].weights[0], 1, 0); /* it had none */
    assert_vector(frozen_corner(read_asset("a.gltf"), 0), 0, 0, 1);
}

static void a_texture_has_its_transform_sampler_and_cutoff(void **state) {
    (void)state;
    put_picture("skin.png");
    start_textured("skin.png");
    change("samplers", "[{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728}]");
    change("textures/0/sampler", "0");
    change("materials/0/alphaMode", "'MASK'");
    change("materials/0/pbrMetallicRoughness/baseColorFactor", "[0.214041, 1, 0, 1]");
    change(
        "materials/0/pbrMetallicRoughness/baseColorTexture/extensions",
        "{'KHR_texture_transform': {'offset': [0.5, 0], 'scale': [2, 1], 'rotation': 1.5707963}}");
    g_autoptr(Asset) asset = read_asset("a.gltf");
    const amble_piece *piece = piece_of(asset, 0);
    assert_shows_picture(piece);
    assert_true(piece->texture->blocky && piece->texture->wrap_u == AMBLE_WRAP_CLAMP &&
                piece->texture->wrap_v == AMBLE_WRAP_MIRROR);
    amble_uv uv = mesh_of(asset, 0)->uvs[1];
    assert_vector((amble_vec3){uv.u, uv.v, piece->cutoff}, 0.5f, -2, 0.5f);
    assert_float_equal(piece->material.color.r, 0.5, 1e-4);
}

static void a_texture_is_found_however_it_is_named(void **state) {
    (void)state;
    assert_int_equal(g_mkdir("Textures", 0700), 0);
    put_picture("Textures/é skin.png");
    uint8_t *webp;
    size_t size = WebPEncodeLosslessRGB((uint8_t[]){255, 0, 0, 0, 0, 255}, 2, 1, 6, &webp);
    assert_true(g_file_set_contents("skin.webp", (const char *)webp, (gssize)size, NULL));
    WebPFree(webp);
    g_autofree char *embedded = data_uri("Textures/é skin.png");
    const char *uris[] = {"Textures/%C3%A9%20skin.png", "textures\\\\é skin.PNG",
                          "C:\\\\art\\\\é skin.png", "skin.webp", embedded};
    for (size_t i = 0; i < G_N_ELEMENTS(uris); i++) {
        start_textured(uris[i]);
        g_autoptr(Asset) asset = read_asset("a.gltf");
        assert_shows_picture(piece_of(asset, 0));
    }
}

static void what_is_not_a_picture_is_one_warning(void **state) {
    (void)state;
    put("notes.png", "some notes");
    put("short.png", "\x89PNG\r\n\x1a\n");
    const char *uris[] = {"absent.png", "notes.png", "short.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(uris); i++) {
        start_textured(uris[i]);
        change("textures", "[{'source': 0}, {'source': 0}]");
        g_autoptr(Asset) asset = read_asset("a.gltf");
        assert_null(piece_of(asset, 0)->texture);
        assert_int_equal(asset->warnings->len, 1);
        assert_non_null(strstr(asset->warnings->pdata[0], uris[i]));
    }
}

static void a_buffer_may_be_a_data_uri(void **state) {
    (void)state;
    start();
    g_autofree char *uri = data_uri("a.bin"), *quoted = g_strdup_printf("'%s'", uri);
    change("buffers/0/uri", quoted);
    assert_int_equal(g_unlink("a.bin"), 0);
    assert_vector(frozen_corner(read_asset("a.gltf"), 5), 1, 1, 0);
}

static void a_buffer_must_be_named_as_one(void **state) {
    (void)state;
    start();
    assert_true(run("mv a.bin notes.txt") && run("ln -s notes.txt a.bin"));
    assert_unreadable("a.gltf", "must be a .bin");
    change("buffers/0/uri", "'notes.txt'");
    assert_unreadable("a.gltf", "must be a .bin");
}

static void start_draco(int vertices) {
    start();
    g_autofree char *size = g_strdup_printf("%d", write_draco_strip("a.bin", vertices));
    change("bufferViews", "[{'buffer': 0}]");
    change("bufferViews/0/byteLength", size);
    change("buffers/0/byteLength", size);
    change("extensionsRequired", "['KHR_draco_mesh_compression']");
    change("accessors",
           "[{'componentType': 5126, 'type': 'VEC3', 'count': 1},"
           " {'componentType': 5125, 'type': 'SCALAR', 'count': 1},"
           " {'componentType': 5121, 'type': 'VEC3', 'count': 1, 'normalized': true}]");
    change(PRIMITIVE "attributes/COLOR_0", "2");
    change(PRIMITIVE "extensions",
           "{'KHR_draco_mesh_compression':"
           " {'bufferView': 0, 'attributes': {'POSITION': 0, 'COLOR_0': 1}}}");
}

static void draco_is_decoded_past_sixteen_bit_indices(void **state) {
    (void)state;
    const int vertices = 70000;
    start_draco(vertices);
    g_autoptr(Asset) asset = read_asset("a.gltf");
    const amble_mesh *mesh = mesh_of(asset, 0);
    assert_int_equal(mesh->size.indices, 3 * (vertices - 2));
    for (int i = 0; i < mesh->size.indices; i++) {
        amble_vec3 at = corner_of(mesh, i).position;
        amble_color color = mesh->colors[mesh->indices[i]];
        assert_true(fabsf(at.x - corner_of(mesh, i - i % 3).position.x) <= 1);
        assert_float_equal(color.g, 1, 1e-6);
        assert_int_equal(color.b == 0, (int)(2 * at.x + at.y) % 256 == 0);
    }
    start_draco(4);
    change("bufferViews/0/byteLength", "20");
    assert_unreadable("a.gltf", "Draco data: it is damaged");
}

static void a_primitive_reads_only_its_own_of_the_vertices(void **state) {
    (void)state;
    start();
    change("accessors/1/byteOffset", "54");
    change("accessors/1/count", "3");
    change("accessors/7/sparse/indices/byteOffset", "58");
    change(PRIMITIVE "targets", "[{'POSITION': 7}]");
    change("meshes/0/weights", "[2]");
    g_autoptr(Asset) asset = read_asset("a.gltf");
    assert_int_equal(mesh_of(asset, 0)->size.vertices, 3);
    for (int corner = 0; corner < 3; corner++) {
        const float *at = DATA.positions[DATA.indices[3 + corner]];
        float moved = corner == 2 ? 2 : 0;
        const float *by = DATA.positions[3];
        assert_vector(corner_of(mesh_of(asset, 0), corner).position, at[0] + moved * by[0],
                      at[1] + moved * by[1], at[2] + moved * by[2]);
    }
}

static void a_faceted_mesh_ignores_its_morph_targets_normals(void **state) {
    (void)state;
    start();
    change(PRIMITIVE "targets", "[{'NORMAL': 0}]");
    change("meshes/0/weights", "[1]");
    g_autoptr(Asset) asset = read_asset("a.gltf");
    assert_vector(corner_of(mesh_of(asset, 0), 1).normal, 0, 0, 1);
}

static void only_a_mask_has_a_cutoff_of_its_own(void **state) {
    (void)state;
    put_picture("a.png");
    start_textured("a.png");
    change("materials/0/alphaCutoff", "0.1");
    change("materials/0/pbrMetallicRoughness/baseColorFactor", "[1, 1, 1, 0.25]");
    change("materials/0/alphaMode", "'MASK'");
    g_autoptr(Asset) masked = read_asset("a.gltf");
    assert_float_equal(piece_of(masked, 0)->cutoff, 0.4, 1e-6);
    change("materials/0/alphaMode", "'BLEND'");
    g_autoptr(Asset) blended = read_asset("a.gltf");
    assert_float_equal(piece_of(blended, 0)->cutoff, 0.5, 1e-6);
}

static void odd_names_and_padding_are_read(void **state) {
    (void)state;
    static const char TEXT[] = "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": "
                               "[{\"name\": \"a\\u0000\"}, {\"name\": \"Fu\xDF\"}]}\0\0";
    assert_true(g_file_set_contents("a.gltf", TEXT, sizeof TEXT, NULL));
    g_autoptr(Asset) asset = read_asset("a.gltf");
    assert_string_equal(asset_node(asset, 0)->name, "a");
    assert_string_equal(asset_node(asset, 1)->name, "Fu\uFFFD");
}

static void each_fault_is_named_with_its_place(void **state) {
    (void)state;
    static const struct {
        const char *path, *value, *mention;
    } FAULTS[] = {
        {"asset/version", "'1.0'", "asset.version: it is glTF 1.0"},
        {"asset/version", "'20.0'", "export it as glTF 2.0"},
        {"asset/minVersion", "'2.1'", "asset.minVersion: it needs a reader of glTF 2.1"},
        {"extensionsRequired", "['EXT_meshopt_compression']",
         "extensionsRequired[0]: it requires the extension EXT_meshopt"},
        {"nodes/0/mesh", "1", "nodes[0].mesh: it must be an index into meshes"},
        {"nodes/0/scale", "[1, 1]", "nodes[0].scale: it must be a list of 3"},
        {"nodes/2/children", "[1]", "its own ancestor"},
        {"nodes/2/children", "[3]", "nodes[3]: it has two parents"},
        {"skins/0/joints", "[1, 2]", "names joint 4, and its skin has 2"},
        {"skins/0/inverseBindMatrices", "0", "where a MAT4 is needed"},
        {"accessors/0/count", NULL, "accessors[0].count: it is missing"},
        {"accessors/0/count", "400", "accessors[0]: it runs past the end"},
        {"accessors/0/count", "4000000000", "accessors: its accessors stand for"},
        {"accessors/0/byteOffset", "-4", "accessors[0].byteOffset"},
        {"accessors/0/byteOffset", "104", "vertex 3 is not a number"},
        {"accessors/1/byteOffset", "64", "uses vertex 255, and there are only 4"},
        {"accessors/3/count", "3", "JOINTS_0 has 3 items for 4 vertices"},
        {"accessors/7/sparse/indices/byteOffset", "64", "replaces item 255"},
        {"bufferViews/1/byteLength", "100", "bufferViews[1]: it runs past"},
        {"buffers/0/byteLength", "200", "buffers[0]: it is cut short"},
        {"buffers/0/uri", "'gone.bin'", "gone.bin: it is missing"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTS); i++) {
        start_skinned();
        change(PRIMITIVE "targets", "[{'POSITION': 7}]");
        change("meshes/0/weights", "[1]");
        change(FAULTS[i].path, FAULTS[i].value);
        assert_unreadable("a.gltf", FAULTS[i].mention);
    }
    start();
    assert_unreadable("a.gltf", "a mesh with no skeleton");
    put("a.glb", "{\n oops");
    assert_unreadable("a.glb", "line 2");
    put("a.gltf", "{\"asset\": {\"version\": \"2.0\"},\n\"nodes\": [{},\n{\"mesh\": 0}]}");
    assert_unreadable(
        "a.gltf", "line 3: nodes[1].mesh: it must be an index into meshes, of which there are 0");
    put("a.gltf", "{\n\"extras\": 340282346638528859811704183484516925440}");
    assert_unreadable("a.gltf", "line 2, column 49: it cannot be read as glTF: too big integer");
    put("a.glb", "version https://git-lfs.github.com/spec/v1\n");
    assert_unreadable("a.glb", "git lfs pull");
    assert_true(g_file_set_contents("a.glb", "glTF\2\0\0\0\xFF\0\0\0", 12, NULL));
    assert_unreadable("a.glb", "cut short");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(lists_strips_and_fans_face_as_they_should),
        SCRATCH_TEST(lines_and_other_scenes_are_left_out),
        SCRATCH_TEST(a_matrix_above_a_mesh_moves_it),
        SCRATCH_TEST(a_sparse_morph_target_rests_at_its_weight),
        SCRATCH_TEST(the_four_heaviest_influences_move_a_vertex),
        SCRATCH_TEST(a_texture_has_its_transform_sampler_and_cutoff),
        SCRATCH_TEST(a_texture_is_found_however_it_is_named),
        SCRATCH_TEST(what_is_not_a_picture_is_one_warning),
        SCRATCH_TEST(a_buffer_may_be_a_data_uri),
        SCRATCH_TEST(a_buffer_must_be_named_as_one),
        SCRATCH_TEST(draco_is_decoded_past_sixteen_bit_indices),
        SCRATCH_TEST(a_primitive_reads_only_its_own_of_the_vertices),
        SCRATCH_TEST(a_faceted_mesh_ignores_its_morph_targets_normals),
        SCRATCH_TEST(only_a_mask_has_a_cutoff_of_its_own),
        SCRATCH_TEST(odd_names_and_padding_are_read),
        SCRATCH_TEST(each_fault_is_named_with_its_place),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    json_decref(file);
    return failures;
}
