/* An accessor's numbers, however the file stores them. */
#include "io/asset/surface.h"
#include "io/gltf/source.h"

#include <math.h>
#include <stdlib.h>

static const double MAX_VALUES = 2e8;
static const double COPIES = 2; /* its values, and what a caller makes of them */

size_t amb_component_size(int component) {
    switch (component) {
    case GLTF_BYTE:
    case GLTF_UNSIGNED_BYTE:
        return 1;
    case GLTF_SHORT:
    case GLTF_UNSIGNED_SHORT:
        return 2;
    case GLTF_UNSIGNED_INT:
    case GLTF_FLOAT:
        return 4;
    default:
        return 0;
    }
}

/* What stands for 1. */
static double scale_of(const Elements *elements) {
    if (!elements->normalized)
        return 1;
    bool is_signed = elements->component == GLTF_BYTE || elements->component == GLTF_SHORT;
    return ldexp(1, (int)amb_component_size(elements->component) * CHAR_BIT - is_signed) - 1;
}

void amb_elements_to_floats(Elements *elements) {
    double scale = scale_of(elements);
    for (int i = 0; elements->normalized && i < elements->count * elements->width; i++)
        elements->values[i] = fmax(elements->values[i] / scale, -1);
    elements->component = GLTF_FLOAT;
    elements->normalized = false;
}

void amb_elements_destroy(Elements *elements) {
    if (elements)
        g_free(elements->values);
    g_free(elements);
}

Elements amb_describe_accessor(const json_t *accessor) {
    Elements elements = {.component = index_in(accessor, "componentType"),
                         .count = index_in(accessor, "count")};
    if (!amb_component_size(elements.component))
        elements.component = 0;
    elements.normalized =
        json_is_true(json_object_get(accessor, "normalized")) && elements.component != GLTF_FLOAT;
    for (int width = 1; width <= GLTF_MATRIX_WIDTH; width++)
        if (g_strcmp0(amb_gltf_type(width), text_in(accessor, "type")) == 0)
            elements.width = width;
    return elements;
}

static double value_at(const uint8_t *bytes, int component) {
    union {
        int8_t byte;
        int16_t half;
        uint16_t unsigned_half;
        uint32_t word;
        float real;
    } value = {.word = 0};
    switch (component) {
    case GLTF_BYTE:
        memcpy(&value, bytes, 1);
        return value.byte;
    case GLTF_UNSIGNED_BYTE:
        return *bytes;
    case GLTF_SHORT:
    case GLTF_UNSIGNED_SHORT:
        memcpy(&value, bytes, 2);
        return component == GLTF_SHORT ? value.half : value.unsigned_half;
    default:
        memcpy(&value, bytes, 4);
        return component == GLTF_FLOAT ? (double)value.real : (double)value.word;
    }
}

static size_t item_of(Pick pick, int index) {
    return pick.items ? pick.items[index] : (size_t)index;
}

/* Where an item is among those picked, or -1. */
static ptrdiff_t place_of(Pick pick, uint32_t item) {
    if (!pick.items)
        return item < (uint32_t)pick.count ? (ptrdiff_t)item : -1;
    const uint32_t *found =
        bsearch(&item, pick.items, (size_t)pick.count, sizeof item, amb_compare_indices);
    return found ? found - pick.items : -1;
}

/* Items as they lie in a buffer. */
typedef struct Run {
    const uint8_t *first;
    size_t stride;
    int component, width;
} Run;

/* `place` has a bufferView and a byteOffset. */
static bool find_run(const Source *source, const json_t *place, Elements kind, Run *run,
                     amble_error *error) {
    int view = index_in(place, "bufferView");
    g_autoptr(GBytes) bytes = amb_source_view(source, view);
    size_t span = amb_component_size(kind.component) * (size_t)kind.width;
    size_t stride = (size_t)number_in(source_item(source, "bufferViews", view), "byteStride", 0);
    size_t offset = (size_t)number_in(place, "byteOffset", 0);
    stride = stride ? stride : span;
    if (stride < span)
        return FAIL(error, AMBLE_INVALID, "its items are wider than their byteStride");
    if ((double)(offset + span) + (double)stride * (kind.count - 1) >
        (double)g_bytes_get_size(bytes))
        return FAIL(error, AMBLE_INVALID, "it runs past the end of bufferViews[%d]", view);
    const uint8_t *start = g_bytes_get_data(bytes, NULL);
    *run = (Run){start + offset, stride, kind.component, kind.width};
    return true;
}

static void read_item(const Run *run, size_t item, double *to) {
    size_t size = amb_component_size(run->component);
    for (int k = 0; k < run->width; k++)
        to[k] = value_at(run->first + item * run->stride + k * size, run->component);
}

static bool apply_sparse(const Source *source, const json_t *sparse, Elements whole, Pick pick,
                         double *to, amble_error *error) {
    const json_t *place = json_object_get(sparse, "indices");
    int count = index_in(sparse, "count"), component = index_in(place, "componentType");
    if (count < 1 || count > whole.count || !amb_component_size(component) ||
        component == GLTF_FLOAT)
        return FAIL(error, AMBLE_INVALID, "its count or its indices' componentType is wrong");
    Run indices, values;
    if (!find_run(source, place, (Elements){component, 1, .count = count}, &indices, error) ||
        !find_run(source, json_object_get(sparse, "values"),
                  (Elements){whole.component, whole.width, .count = count}, &values, error))
        return false;
    for (size_t i = 0; i < (size_t)count; i++) {
        double item;
        read_item(&indices, i, &item);
        if (item < 0 || item >= whole.count)
            return FAIL(error, AMBLE_INVALID, "it replaces item %.0f, and there are only %d", item,
                        whole.count);
        ptrdiff_t at = place_of(pick, (uint32_t)item);
        if (at >= 0)
            read_item(&values, i, &to[at * whole.width]);
    }
    return true;
}

static bool check_kind(Elements whole, int width, amble_error *error) {
    if (!whole.component || !whole.width)
        return FAIL(error, AMBLE_INVALID, "amble does not know its type or componentType");
    if (width && whole.width != width)
        return FAIL(error, AMBLE_INVALID, "it is a %s, where a %s is needed",
                    amb_gltf_type(whole.width), amb_gltf_type(width));
    return (whole.count >= 1 && (double)whole.count * whole.width <= MAX_VALUES) ||
           FAIL(error, AMBLE_LIMIT, "it must hold from 1 to %.0f numbers", MAX_VALUES);
}

static bool fill(const Source *source, const json_t *accessor, int width, Pick pick,
                 Elements *elements, amble_error *error) {
    const Elements *decoded = g_hash_table_lookup(source->decoded, accessor);
    Elements whole = decoded ? *decoded : amb_describe_accessor(accessor);
    bool is_stored = !decoded && index_in(accessor, "bufferView") >= 0;
    size_t item_size = (size_t)whole.width * sizeof(double);
    Run run = {0};
    if (!check_kind(whole, width, error) ||
        (is_stored && !find_run(source, accessor, whole, &run, error)) ||
        !amb_check_room(COPIES * pick.count * (double)item_size, error))
        return false;
    *elements = whole;
    elements->count = pick.count;
    elements->values = amb_new_items((size_t)pick.count, item_size);
    for (int i = 0; i < pick.count; i++) {
        double *to = &elements->values[i * whole.width];
        if (decoded)
            memcpy(to, &decoded->values[item_of(pick, i) * whole.width], item_size);
        else if (is_stored)
            read_item(&run, item_of(pick, i), to);
    }
    const json_t *sparse = decoded ? NULL : json_object_get(accessor, "sparse");
    return !sparse || apply_sparse(source, sparse, whole, pick, elements->values, error) ||
           FAIL_AT(error, "sparse");
}

Elements *amb_unpack_some(const Source *source, int accessor, int width, Pick pick,
                          amble_error *error) {
    g_autoptr(Elements) elements = NEW_ITEMS(Elements, 1);
    if (fill(source, source_item(source, "accessors", accessor), width, pick, elements, error))
        return g_steal_pointer(&elements);
    add_place(error, "accessors[%d]", accessor);
    return NULL;
}

Elements *amb_unpack(const Source *source, int accessor, int width, amble_error *error) {
    Pick all = {.count = index_in(source_item(source, "accessors", accessor), "count")};
    return amb_unpack_some(source, accessor, width, all, error);
}
