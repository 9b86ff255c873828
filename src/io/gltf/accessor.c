/* An accessor's numbers, however the file stores them. */
#include "io/gltf/source.h"

#include <math.h>

static const double MAX_VALUES = 2e8;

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

double amb_elements_scale(const Elements *elements) {
    if (!elements->normalized)
        return 1;
    bool is_signed = elements->component == GLTF_BYTE || elements->component == GLTF_SHORT;
    return ldexp(1, (int)amb_component_size(elements->component) * CHAR_BIT - is_signed) - 1;
}

void amb_elements_to_floats(Elements *elements) {
    double scale = amb_elements_scale(elements);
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

/* `place` has a bufferView and a byteOffset. */
static bool read_values(const Source *source, const json_t *place, Elements *elements,
                        amble_error *error) {
    int view = index_in(place, "bufferView");
    g_autoptr(GBytes) bytes = amb_source_view(source, view);
    size_t size = amb_component_size(elements->component), span = size * (size_t)elements->width;
    size_t stride = (size_t)number_in(source_item(source, "bufferViews", view), "byteStride", 0);
    size_t offset = (size_t)number_in(place, "byteOffset", 0);
    stride = stride ? stride : span;
    if (stride < span)
        return FAIL(error, AMBLE_INVALID, "its items are wider than their byteStride");
    if ((double)(offset + span) + (double)stride * (elements->count - 1) >
        (double)g_bytes_get_size(bytes))
        return FAIL(error, AMBLE_INVALID, "it runs past the end of bufferViews[%d]", view);
    const uint8_t *first = (const uint8_t *)g_bytes_get_data(bytes, NULL) + offset;
    double *to = elements->values;
    for (int i = 0; i < elements->count; i++)
        for (int k = 0; k < elements->width; k++)
            *to++ = value_at(first + i * stride + k * size, elements->component);
    return true;
}

static bool apply_sparse(const Source *source, const json_t *sparse, Elements *elements,
                         amble_error *error) {
    const json_t *place = json_object_get(sparse, "indices");
    int count = index_in(sparse, "count"), width = elements->width;
    int component = index_in(place, "componentType");
    if (count < 1 || count > elements->count || !amb_component_size(component) ||
        component == GLTF_FLOAT)
        return FAIL(error, AMBLE_INVALID, "its count or its indices' componentType is wrong");
    g_autofree double *indices = NEW_ITEMS(double, count);
    g_autofree double *values = NEW_ITEMS(double, (size_t)count *width);
    if (!read_values(source, place, &(Elements){component, 1, count, false, indices}, error) ||
        !read_values(source, json_object_get(sparse, "values"),
                     &(Elements){elements->component, width, count, false, values}, error))
        return false;
    for (int i = 0; i < count; i++) {
        if (indices[i] < 0 || indices[i] >= elements->count)
            return FAIL(error, AMBLE_INVALID, "it replaces item %.0f, and there are only %d",
                        indices[i], elements->count);
        memcpy(&elements->values[(size_t)indices[i] * width], &values[i * width],
               width * sizeof *values);
    }
    return true;
}

static bool fill(const Source *source, const json_t *accessor, int width, Elements *elements,
                 amble_error *error) {
    const Elements *decoded = g_hash_table_lookup(source->decoded, accessor);
    *elements = decoded ? *decoded : amb_describe_accessor(accessor);
    elements->values = NULL;
    if (!elements->component || !elements->width)
        return FAIL(error, AMBLE_INVALID, "amble does not know its type or componentType");
    if (width && elements->width != width)
        return FAIL(error, AMBLE_INVALID, "it is a %s, where a %s is needed",
                    amb_gltf_type(elements->width), amb_gltf_type(width));
    if (elements->count < 1 || (double)elements->count * elements->width > MAX_VALUES)
        return FAIL(error, AMBLE_LIMIT, "it must hold from 1 to %.0f numbers", MAX_VALUES);
    size_t size = (size_t)elements->count * (size_t)elements->width * sizeof(double);
    elements->values = decoded ? g_memdup2(decoded->values, size) : g_try_malloc0(size);
    if (!elements->values)
        return FAIL(error, AMBLE_OUT_OF_MEMORY, "there is no memory for it");
    if (decoded)
        return true;
    if (index_in(accessor, "bufferView") >= 0 && !read_values(source, accessor, elements, error))
        return false;
    const json_t *sparse = json_object_get(accessor, "sparse");
    return !sparse || apply_sparse(source, sparse, elements, error) || FAIL_AT(error, "sparse");
}

Elements *amb_unpack(const Source *source, int accessor, int width, amble_error *error) {
    g_autoptr(Elements) elements = NEW_ITEMS(Elements, 1);
    if (fill(source, source_item(source, "accessors", accessor), width, elements, error))
        return g_steal_pointer(&elements);
    add_place(error, "accessors[%d]", accessor);
    return NULL;
}
