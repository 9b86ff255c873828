/* Writes numbers into a document as accessors. Files in the wild, and lossy compression, leave
 * numbers that a strict reader refuses, so they are mended on the way. */
#include "io/gltf/grafting.h"

#include <math.h>

static const double UNIT_ENOUGH = 1e-4;
static const double WHOLE_ENOUGH = 1e-7; /* a sum of weights */

static void mend_direction(double *v, int width) {
    double size = sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    for (int i = 0; i < 3 && fabs(size - 1) > UNIT_ENOUGH; i++)
        v[i] = size > 0 ? v[i] / size : i == 1;
    if (width == 4) /* a tangent's handedness */
        v[3] = v[3] < 0 ? -1 : 1;
}

static void mend_floats(Elements *elements, Use use) {
    int width = elements->width;
    for (int i = 0; i < elements->count; i++) {
        double *item = &elements->values[(size_t)i * width];
        for (int k = 0; k < width; k++) {
            if (!isfinite(item[k]))
                item[k] = 0;
            if (use == USE_COLORS)
                item[k] = fmin(fmax(item[k], 0), 1);
            if (use == USE_MATRICES && k % 4 == 3)
                item[k] = k == width - 1;
        }
        if (use == USE_DIRECTIONS && width >= 3)
            mend_direction(item, width);
    }
}

/* The largest index of a type would mean the end of a strip. */
static void widen_indices(Elements *elements) {
    double largest = ldexp(1, (int)amb_component_size(elements->component) * CHAR_BIT) - 1;
    for (int i = 0; i < elements->count; i++)
        if (elements->values[i] == largest)
            elements->component = GLTF_UNSIGNED_INT;
}

static void set_bounds(json_t *accessor, const Elements *elements) {
    for (int k = 0; k < elements->width; k++) {
        float low = INFINITY, high = -INFINITY;
        for (int i = 0; i < elements->count; i++) {
            low = fminf(low, (float)elements->values[(size_t)i * elements->width + k]);
            high = fmaxf(high, (float)elements->values[(size_t)i * elements->width + k]);
        }
        bool is_float = elements->component == GLTF_FLOAT;
        amb_gltf_append(accessor, "min", is_float ? json_real(low) : json_integer(llroundf(low)));
        amb_gltf_append(accessor, "max", is_float ? json_real(high) : json_integer(llroundf(high)));
    }
}

static GBytes *pack(const Elements *elements, size_t stride) {
    size_t size = amb_component_size(elements->component);
    uint8_t *bytes = g_malloc0_n((size_t)elements->count, stride);
    const double *value = elements->values;
    for (int i = 0; i < elements->count; i++) {
        for (int k = 0; k < elements->width; k++, value++) {
            uint8_t *to = bytes + i * stride + k * size;
            if (elements->component == GLTF_FLOAT)
                memcpy(to, &(float){(float)*value}, sizeof(float));
            else
                memcpy(to, &(long long){llround(*value)}, size); /* its low bytes come first */
        }
    }
    return g_bytes_new_take(bytes, (size_t)elements->count * stride);
}

int amb_gltf_add_elements(Gltf *gltf, Elements *elements, Use use) {
    if (elements->component == GLTF_FLOAT)
        mend_floats(elements, use);
    if (use == USE_INDICES)
        widen_indices(elements);
    bool is_of_vertices = use >= USE_ATTRIBUTE;
    size_t stride = amb_component_size(elements->component) * (size_t)elements->width;
    if (is_of_vertices)
        stride += -stride % sizeof(uint32_t);
    int target = is_of_vertices ? GLTF_VERTEX_BUFFER : use == USE_INDICES ? GLTF_INDEX_BUFFER : 0;
    int view = amb_gltf_add_view(gltf, pack(elements, stride), target, is_of_vertices ? stride : 0);
    int index = amb_gltf_add_accessor(gltf, view, 0, elements->component,
                                      amb_gltf_type(elements->width), (size_t)elements->count);
    json_t *accessor = amb_gltf_item(gltf, "accessors", index);
    if (elements->normalized)
        json_object_set_new(accessor, "normalized", json_true());
    if (use == USE_POSITIONS || use == USE_TIMES)
        set_bounds(accessor, elements);
    return index;
}

int amb_gltf_add_floats(Gltf *gltf, const void *first, size_t stride, int width, int count,
                        Use use) {
    g_autofree double *values = NEW_ITEMS(double, (size_t)width *(size_t)count);
    for (int i = 0; i < count; i++) {
        const float *item = (const void *)((const char *)first + i * stride);
        for (int k = 0; k < width; k++)
            values[(size_t)i * width + k] = item[k];
    }
    return amb_gltf_add_elements(gltf, &(Elements){GLTF_FLOAT, width, count, false, values}, use);
}

static double *slot_of(Elements **sets, int vertex, int slot) {
    return &sets[slot / 4]->values[4 * vertex + slot % 4];
}

static void mend_vertex(Elements **joints, Elements **weights, int vertex, int slots) {
    double sum = 0;
    for (int slot = 0; slot < slots; slot++) {
        double *weight = slot_of(weights, vertex, slot), *joint = slot_of(joints, vertex, slot);
        *weight = *weight > 0 && isfinite(*weight) ? *weight : 0;
        sum += *weight;
        for (int earlier = 0; earlier < slot; earlier++) {
            double *other = slot_of(weights, vertex, earlier);
            if (*other > 0 && *slot_of(joints, vertex, earlier) == *joint) {
                *other += *weight;
                *weight = 0;
            }
        }
        if (*weight == 0)
            *joint = 0;
    }
    for (int slot = 0; slot < slots && fabs(sum - 1) > WHOLE_ENOUGH; slot++) {
        double *weight = slot_of(weights, vertex, slot);
        *weight = sum > 0 ? *weight / sum : slot == 0;
    }
}

void amb_mend_weights(Elements **joints, Elements **weights, int set_count) {
    for (int set = 0; set < set_count; set++) {
        amb_elements_to_floats(weights[set]);
        if (joints[set]->component != GLTF_UNSIGNED_BYTE)
            joints[set]->component = GLTF_UNSIGNED_SHORT;
    }
    for (int vertex = 0; vertex < joints[0]->count; vertex++)
        mend_vertex(joints, weights, vertex, 4 * set_count);
}
