/* Cuts a small sample of every format at every length. No cut may crash or hang, and none may be
 * taken for something else than the whole file, unless its format cannot tell. AMBLE_EVERY_CUT in
 * the environment includes the formats that have no small sample, which takes minutes. */

#include "fuzz/rasters.h"
#include "io/asset/picture.h"
#include "io/ground/session.h"

#include "fuzz/folder.h" /* last, since it declares `error` */

#include <unistd.h>

static const size_t LARGEST_SMALL = 4096, CUTS_OF_LARGE = 64;

typedef bool Try(const char *path);

/* Shortens the file to nothing, and gives the shortest length that was accepted. */
static size_t shortest_accepted(const char *cut, const char *opened, Try *try_file) {
    size_t size;
    g_free(content_of(cut, &size));
    if (!try_file(opened))
        fail_msg("%s is refused whole", opened);
    size_t shortest = size;
    size_t step =
        size > LARGEST_SMALL && !g_getenv("AMBLE_EVERY_CUT") ? size / CUTS_OF_LARGE | 1 : 1;
    while (size >= step) {
        size -= step;
        assert_int_equal(truncate(cut, (off_t)size), 0);
        shortest = try_file(opened) ? size : shortest;
    }
    return shortest;
}

/* All that may go is the space at its end. */
static void assert_cuts_refused(const char *path, Try *try_file) {
    size_t size;
    g_autofree char *content = content_of(path, &size);
    for (size_t at = shortest_accepted(path, path, try_file); at < size; at++)
        if (!g_ascii_isspace(content[at]))
            fail_msg("%s is accepted without byte %zu of %zu", path, at, size);
}

/* ---- amble's own parsers --------------------------------------------------------------------- */

static void cut_seed(const char *name, const char *seed) {
    const Target *target = enter_target(name);
    size_t size;
    g_autofree char *content = content_of(seed, &size);
    save_input(target->file, content, size);
    assert_cuts_refused(target->file, target->try_file);
}

static void own_formats_are_refused(void **state) {
    (void)state;
    cut_seed("scene", "seeds/orders");
    cut_seed("rig_file", "seeds/person");
    cut_seed("rig_file", "seeds/strider");
    cut_seed("gltf", "seeds/level");
    cut_seed("gltf", "seeds/level_as_text");
    cut_seed("gltf", "seeds/draco");
    cut_seed("urdf", "seeds/painted");
}

static void a_gltf_buffer_is_refused(void **state) {
    (void)state;
    enter_target("gltf");
    size_t size;
    g_free(content_of("floor.bin", &size));
    assert_int_equal(shortest_accepted("floor.bin", "floor.gltf", try_level), size);
}

/* ---- Assimp ---------------------------------------------------------------------------------- */

static bool try_tetrahedron(const char *path) {
    amble_model *model = NULL;
    amble_ground *ground = try_level(path) ? amble_read_level(path, NULL, &model, NULL) : NULL;
    if (ground)
        assert_int_equal(model->meshes[0]->size.indices, 4 * 3);
    amble_model_destroy(model);
    amble_ground_destroy(ground);
    return ground;
}

static void assimp_formats_are_whole_or_refused(void **state) {
    (void)state;
    static const char *const NAMES[] = {"text.fbx",   "binary.fbx", "text.dae",  "text.stl",
                                        "binary.stl", "text.ply",   "binary.ply"};
    enter_target("gltf");
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        (void)shortest_accepted(NAMES[i], NAMES[i], try_tetrahedron);
}

/* Neither says how long it is, so a cut after any line is a whole file. */
static void an_obj_and_its_materials_may_end_anywhere(void **state) {
    (void)state;
    enter_target("gltf");
    assert_int_equal(shortest_accepted("part.mtl", "part.obj", try_level), 0);
    assert_true(shortest_accepted("part.obj", "part.obj", try_level) > 0);
}

/* ---- Textures -------------------------------------------------------------------------------- */

enum {
    SIDE = 6
};

static bool try_picture(const char *path) {
    size_t size, spent = 0;
    char *content = content_of(path, &size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(content, size);
    Picture *picture = amb_decode_picture(bytes, path, &spent, &error);
    if (!picture)
        return refused(&error);
    assert_int_equal(gdk_pixbuf_get_width(picture->pixels), SIDE);
    amb_picture_destroy(picture);
    return true;
}

static void textures_are_refused(void **state) {
    (void)state;
    static const char *const NAMES[] = {"a.png", "a.jpeg", "a.webp", "a.bmp", "a.gif", "a.tiff"};
    const size_t tga_header = 18;
    enter_target("gltf");
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        assert_cuts_refused(NAMES[i], try_picture);
    assert_int_equal(shortest_accepted("a.tga", "a.tga", try_picture),
                     tga_header + SIDE * SIDE * 3);
}

/* ---- Elevation ------------------------------------------------------------------------------- */

static amble_ground *whole_ground;
static GHashTable *formats_cut; /* by their names in words */

static amble_ground *read_whole(const char *path) {
    amble_elevation facts = {.size = sizeof facts};
    amble_ground *ground = amble_read_elevation(path, NULL, &facts, &error);
    if (!ground)
        fail_msg("%s", error.message);
    g_hash_table_add(formats_cut, (void *)facts.format);
    return ground;
}

static bool try_same_ground(const char *path) {
    amble_ground *ground = amble_read_elevation(path, NULL, NULL, &error);
    if (!ground)
        return refused(&error);
    const amble_grid *grid = amble_ground_grid(ground), *whole = amble_ground_grid(whole_ground);
    size_t bytes = (size_t)grid->columns * (size_t)grid->rows * sizeof *grid->heights;
    if (grid->columns != whole->columns || grid->rows != whole->rows ||
        memcmp(grid->heights, whole->heights, bytes) != 0)
        fail_msg("a cut of %s gives other heights", path);
    amble_ground_destroy(ground);
    return true;
}

static void cut_elevation(const char *cut, const char *opened) {
    whole_ground = read_whole(opened);
    const amble_grid *grid = amble_ground_grid(whole_ground);
    assert_true(grid->highest > grid->lowest); /* or zeros in place of samples could pass */
    (void)shortest_accepted(cut, opened, try_same_ground);
    amble_ground_destroy(whole_ground);
}

static void cut_what_gdal_writes(void) {
    static const struct {
        const char *driver, *path;
        GDALDataType type;
    } FORMATS[] = {
        {"GTiff", "a.tif", GDT_Float32},     {"PNG", "b.png", GDT_UInt16},
        {"JPEG", "c.jpg", GDT_Byte},         {"BMP", "d.bmp", GDT_Byte},
        {"PNM", "e.pgm", GDT_Byte},          {"JP2OpenJPEG", "f.jp2", GDT_UInt16},
        {"GPKG", "g.gpkg", GDT_Float32},     {"USGSDEM", "h.dem", GDT_Int16},
        {"SIGDEM", "i.sigdem", GDT_Float32}, {"HFA", "j.img", GDT_Float32},
        {"EHdr", "k.bil", GDT_Int16},        {"ENVI", "l.dat", GDT_Float32},
        {"BT", "m.bt", GDT_Float32},         {"HF2", "n.hf2", GDT_Float32},
        {"GSAG", "o.grd", GDT_Float32},      {"GSBG", "p.grd", GDT_Float32},
        {"GS7BG", "q.grd", GDT_Float32},     {"SAGA", "r.sdat", GDT_Float32},
        {"RST", "s.rst", GDT_Float32},       {"PCRaster", "t.map", GDT_Float32},
        {"ZMap", "w.dat", GDT_Float32},      {"AAIGrid", "y.asc", GDT_Int16},
        {"BAG", "z.bag", GDT_Float32},       {"Terragen", "a.ter", GDT_Float32},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        write_raster(FORMATS[i].driver, FORMATS[i].path, FORMATS[i].type);
        cut_elevation(FORMATS[i].path, FORMATS[i].path);
    }
    write_raster("RRASTER", "u.grd", GDT_Float32);
    cut_elevation("u.gri", "u.grd");
    write_degree_tile("SRTMHGT", "N46E007.hgt", SRTM_SIDE);
    cut_elevation("N46E007.hgt", "N46E007.hgt");
    write_degree_tile("DTED", "n46.dt0", DTED_SIDE);
    cut_elevation("n46.dt0", "n46.dt0");
}

static void cut_what_gdal_only_reads(void) {
    put("floats.hdr",
        "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nbyteorder LSBFIRST\n");
    put("floats.flt", "aaaAbbbAcccAdddA");
    cut_elevation("floats.flt", "floats.flt");
    write_tga("a.tga");
    cut_elevation("a.tga", "a.tga");
    write_packed_tga("b.tga");
    cut_elevation("b.tga", "b.tga");
    write_leveller("b.ter");
    cut_elevation("b.ter", "b.ter");
    write_japanese_dem("a.mem");
    cut_elevation("a.mem", "a.mem");
    static const char *const PARTS[] = {"hdr.adf", "dblbnd.adf", "sta.adf", "w001001.adf",
                                        "w001001x.adf"};
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        write_arc_info_grid();
        cut_elevation(PARTS[i], "hdr.adf");
    }
}

static size_t shortest_elevation(const char *cut, const char *opened) {
    amble_ground_destroy(read_whole(opened));
    return shortest_accepted(cut, opened, try_elevation);
}

/* In these, a cut can pass for a smaller grid, a shorter number or a header with less to say. */
static void cut_what_cannot_tell(void) {
    write_raster("XYZ", "a.xyz", GDT_Float32);
    assert_true(shortest_elevation("a.xyz", "a.xyz") > 0);
    write_raster("netCDF", "a.nc", GDT_Float32);
    assert_true(shortest_elevation("a.nc", "a.nc") > RASTER_SAMPLES * sizeof(float));
    write_raster("ENVI", "envi.dat", GDT_Float32);
    assert_true(shortest_elevation("envi.hdr", "envi.dat") > 0);
    put("grass.txt", "north: 2\nsouth: 0\neast: 2\nwest: 0\nrows: 2\ncols: 2\n1 2\n3 4\n");
    assert_true(shortest_elevation("grass.txt", "grass.txt") > 0);
    put("a.gxf", "#TITLE\nA grid of four heights\n#POINTS\n2\n#ROWS\n2\n#GRID\n1 2\n3 4\n");
    assert_true(shortest_elevation("a.gxf", "a.gxf") > 0);
    put("a.r16", "eighteen bytes ...");
    assert_int_equal(shortest_elevation("a.r16", "a.r16"), 2 * 2 * sizeof(uint16_t));
}

static void every_elevation_format_is_whole_or_refused(void **state) {
    (void)state;
    g_autoptr(GHashTable) formats = g_hash_table_new(g_str_hash, g_str_equal);
    formats_cut = formats;
    cut_what_gdal_writes();
    cut_what_gdal_only_reads();
    cut_what_cannot_tell();
    g_auto(GStrv) readers = amb_gdal_readers();
    for (char **name = readers; *name; name++)
        if (!g_hash_table_contains(formats, GDALGetDriverLongName(GDALGetDriverByName(*name))))
            fail_msg("no sample of %s is cut", *name);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(own_formats_are_refused),
        SCRATCH_TEST(a_gltf_buffer_is_refused),
        SCRATCH_TEST(assimp_formats_are_whole_or_refused),
        SCRATCH_TEST(an_obj_and_its_materials_may_end_anywhere),
        SCRATCH_TEST(textures_are_refused),
        SCRATCH_TEST(every_elevation_format_is_whole_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
