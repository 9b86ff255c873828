#include "io/ground/tidy.h"
#include "io/ground/companions.h"
#include "io/ground/table.h"
#include "io/ground/words.h"

#include <cpl_conv.h>
#include <cpl_vsi.h>

static const char *const TEXT_DRIVERS[] = {"GRASSASCIIGrid", "GSAG", "GXF", "ZMap", "XYZ", NULL};
static const char GZIP_SIGNATURE[] = "\x1F\x8B";
static const char SEPARATOR = ';'; /* as spreadsheets with decimal commas write */

typedef struct Mends {
    bool commas, holes, signature;
} Mends;

/* ---- What is amiss --------------------------------------------------------------------------- */

static int count_marks(const Words *words, char mark) {
    int count = 0;
    for (const char *at = words->word + 1; at + 1 < words->after; at++)
        count += *at == mark && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]);
    return count;
}

/* Commas that part numbers instead come two to a word, or along with decimal points. */
static bool has_decimal_commas(GBytes *text) {
    bool found = false;
    for (Words words = words_of(text, SEPARATOR); next_word(&words);) {
        int commas = count_marks(&words, ',');
        if (commas > 1 || (commas == 1 && count_marks(&words, '.') > 0))
            return false;
        found |= commas == 1;
    }
    return found;
}

/* GDAL knows a Surfer grid only if the line ends right after its first word. */
static bool has_padded_signature(GBytes *text) {
    return amb_starts_with(text, "DSAA ") || amb_starts_with(text, "DSAA\t");
}

static bool is_height(const Words *words) {
    char text[LONGEST_NUMBER + 1], *end;
    g_snprintf(text, sizeof text, "%.*s", MIN(word_length(words), LONGEST_NUMBER), words->word);
    (void)g_ascii_strtod(g_strdelimit(text, ",", '.'), &end);
    return end - text == word_length(words) || word_is(words, "*") || word_is(words, "null");
}

/* The line on which the header ends; or G_MAXINT, for a driver that checks its heights itself and
 * for a GXF whose heights are packed into letters. */
static int find_end_of_header(GBytes *text, const char *driver) {
    bool is_grass = g_str_equal(driver, "GRASSASCIIGrid"), is_gxf = g_str_equal(driver, "GXF");
    int last = G_MAXINT;
    for (Words words = words_of(text, SEPARATOR); (is_grass || is_gxf) && next_word(&words);) {
        if (is_gxf && word_is(&words, "#GTYPE") && next_word(&words) && !word_is(&words, "0"))
            break;
        if (is_gxf && word_is(&words, "#GRID"))
            return words.line;
        if (is_grass && memchr(words.word, ':', (size_t)word_length(&words)))
            last = words.line;
    }
    return last;
}

static bool check_heights(GBytes *text, const char *driver, amble_error *error) {
    int header = find_end_of_header(text, driver);
    for (Words words = words_of(text, SEPARATOR); header < G_MAXINT && next_word(&words);)
        if (words.line > header && !is_height(&words))
            return refuse_word(&words, "is not a number", error);
    return true;
}

/* ---- Copies ---------------------------------------------------------------------------------- */

static bool refuse_for_memory(amble_error *error) {
    return FAIL(error, AMBLE_OUT_OF_MEMORY, "there is no memory to read it");
}

static char *name_in(const GdalSession *session, const char *path) {
    return g_build_filename(session->folder, CPLGetFilename(path), NULL);
}

static void lend(const char *name, GBytes *content) {
    (void)VSIUnlink(name);
    size_t size;
    GByte *data = (GByte *)g_bytes_get_data(content, &size);
    VSILFILE *file = VSIFileFromMemBuffer(name, data, size, FALSE);
    if (file)
        (void)VSIFCloseL(file);
}

static bool put(VSILFILE *file, const char *from, const char *to) {
    return VSIFWriteL(from, 1, (size_t)(to - from), file) == (size_t)(to - from);
}

static bool put_word(VSILFILE *file, const Words *words, Mends mends) {
    const char *comma = mends.commas && count_marks(words, ',') == 1
                            ? memchr(words->word, ',', (size_t)word_length(words))
                            : NULL;
    if (comma)
        return put(file, words->word, comma) && VSIFPrintfL(file, ".") > 0 &&
               put(file, comma + 1, words->after);
    if (mends.holes && word_is(words, "*"))
        return VSIFPrintfL(file, "nan") > 0;
    if (mends.signature && word_is(words, "DSAA"))
        return VSIFPrintfL(file, "DSAA\n") > 0;
    return put(file, words->word, words->after);
}

static bool write_mended(const char *name, GBytes *text, Mends mends) {
    (void)VSIUnlink(name);
    VSILFILE *file = VSIFOpenL(name, "wb");
    if (!file)
        return false;
    Words words = words_of(text, SEPARATOR);
    bool written = true;
    for (const char *done = words.after; written && done < words.end; done = words.after) {
        (void)next_word(&words);
        written = put(file, done, words.word) && put_word(file, &words, mends);
    }
    return VSIFCloseL(file) == 0 && written;
}

static bool has_marked_companion(const char *path) {
    g_auto(GStrv) companions = amb_list_companions(path);
    for (int i = 0; companions[i]; i++) {
        g_autoptr(GBytes) content = amb_map_input(companions[i], NULL);
        if (content && amb_has_mark(content))
            return true;
    }
    return false;
}

static bool copy_companions(const GdalSession *session, const char *path, amble_error *error) {
    g_auto(GStrv) companions = amb_list_companions(path);
    bool copied = true;
    for (int i = 0; copied && companions[i]; i++) {
        g_autoptr(GBytes) content = amb_map_input(companions[i], NULL);
        g_autoptr(GBytes) plain = content ? amb_without_mark(content) : NULL;
        g_autofree char *name = name_in(session, companions[i]);
        copied = !plain || write_mended(name, plain, (Mends){0});
    }
    return copied || refuse_for_memory(error);
}

/* With a header file beside it, it is bare samples, which may look like anything. */
static const char *find_text_driver(const char *path, const char *copy, GBytes *plain) {
    if (amb_has_header_file(path))
        return NULL;
    if (has_padded_signature(plain))
        return "GSAG";
    lend(copy, plain);
    GDALDriverH driver = GDALIdentifyDriverEx(copy, GDAL_OF_RASTER, TEXT_DRIVERS, NULL);
    CPLErrorReset();
    return driver ? GDALGetDriverShortName(driver) : NULL;
}

/* GDAL does not know a table under its titles. One that is compressed it must read by itself. */
static bool is_table(const char *path, const char *driver, GBytes *plain) {
    static const char *const EXTENSIONS[] = {".xyz", ".csv", ".tsv", NULL};
    return driver ? g_str_equal(driver, "XYZ") && !amb_starts_with(plain, GZIP_SIGNATURE)
                  : amb_has_any_extension(path, EXTENSIONS) && !amb_has_header_file(path);
}

static bool write_points(const char *name, GBytes *table, amble_error *error) {
    (void)VSIUnlink(name);
    VSILFILE *file = VSIFOpenL(name, "wb");
    if (!file)
        return refuse_for_memory(error);
    bool written = amb_check_not_utf16(table, error) && amb_copy_points(table, file, error);
    (void)VSIFCloseL(file);
    return written;
}

char *amb_tidy_raster(const GdalSession *session, const char *path, GBytes *content,
                      amble_error *error) {
    g_autofree char *copy = name_in(session, path);
    g_autoptr(GBytes) plain = amb_without_mark(content);
    const char *driver = find_text_driver(path, copy, plain);
    if (is_table(path, driver, plain))
        return write_points(copy, plain, error) && copy_companions(session, path, error)
                   ? g_steal_pointer(&copy)
                   : NULL;
    if (driver && !check_heights(plain, driver, error))
        return NULL;
    Mends mends = {.commas = driver && has_decimal_commas(plain),
                   .holes = g_strcmp0(driver, "GRASSASCIIGrid") == 0,
                   .signature = driver && has_padded_signature(plain)};
    bool is_marked = driver && amb_has_mark(content);
    if (!mends.commas && !mends.holes && !mends.signature && !is_marked &&
        !has_marked_companion(path))
        return g_strdup(path);

    if (!driver)
        lend(copy, content);
    bool written = !driver || write_mended(copy, plain, mends) || refuse_for_memory(error);
    return written && copy_companions(session, path, error) ? g_steal_pointer(&copy) : NULL;
}
