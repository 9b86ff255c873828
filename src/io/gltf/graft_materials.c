/* Copies a glTF file's images, textures and materials into a document. */
#include "io/gltf/grafting.h"

/* Others may point into lists that a bake does not keep. */
static bool is_kept(const char *extension) {
    return g_str_has_prefix(extension, "KHR_materials_") ||
           g_str_equal(extension, "KHR_texture_transform");
}

static json_t *copy_images(Graft *graft) {
    json_t *indices = json_array();
    for (guint i = 0; i < graft->source->images->len; i++) {
        GBytes *file = graft->source->images->pdata[i];
        int index = file ? amb_gltf_add_image(graft->gltf, file) : -1;
        if (file)
            amb_copy_labels(source_item(graft->source, "images", (int)i),
                            amb_gltf_item(graft->gltf, "images", index));
        json_array_append_new(indices, json_integer(index));
    }
    return indices;
}

static json_t *copy_textures(Graft *graft) {
    const Source *source = graft->source;
    g_autoptr(json_t) images = copy_images(graft);
    int first_sampler = (int)json_array_size(json_object_get(graft->gltf->json, "samplers"));
    for (int i = 0; i < source_count(source, "samplers"); i++) {
        json_t *sampler = json_copy(source_item(source, "samplers", i));
        json_object_del(sampler, "extensions");
        amb_gltf_add(graft->gltf, "samplers", sampler);
    }
    json_t *indices = json_array();
    for (int i = 0; i < source_count(source, "textures"); i++) {
        const json_t *from = source_item(source, "textures", i);
        int image = (int)number_at(images, (size_t)image_of_texture(from), -1), index = -1;
        if (image >= 0) {
            json_t *texture = json_pack("{s:i}", "source", image);
            amb_copy_labels(from, texture);
            if (index_in(from, "sampler") >= 0)
                set_index(texture, "sampler", first_sampler + index_in(from, "sampler"));
            index = amb_gltf_add(graft->gltf, "textures", texture);
        }
        json_array_append_new(indices, json_integer(index));
    }
    return indices;
}

static void sift_extensions(Gltf *gltf, json_t *object) {
    json_t *extensions = json_object_get(object, "extensions"), *value;
    const char *name;
    void *next;
    json_object_foreach_safe(extensions, next, name, value) {
        if (is_kept(name))
            amb_gltf_declare(gltf, "extensionsUsed", name);
        else
            json_object_del(extensions, name);
    }
    if (json_object_size(extensions) == 0)
        json_object_del(object, "extensions");
}

/* Wherever a material or its extensions pick a texture, the member's name ends in "Texture". */
static void repoint(Gltf *gltf, json_t *object, const json_t *textures) {
    sift_extensions(gltf, object);
    const char *name;
    void *next;
    json_t *member;
    json_object_foreach_safe(object, next, name, member) {
        if (g_str_has_suffix(name, "Texture")) {
            int texture = (int)number_at(textures, (size_t)index_in(member, "index"), -1);
            if (texture < 0) {
                json_object_del(object, name);
                continue;
            }
            set_index(member, "index", texture);
        }
        if (json_is_object(member) && !g_str_equal(name, "extras"))
            repoint(gltf, member, textures);
    }
}

json_t *amb_graft_materials(Graft *graft) {
    g_autoptr(json_t) textures = copy_textures(graft);
    json_t *indices = json_array();
    for (int i = 0; i < source_count(graft->source, "materials"); i++) {
        json_t *material = json_deep_copy(source_item(graft->source, "materials", i));
        repoint(graft->gltf, material, textures);
        json_array_append_new(indices,
                              json_integer(amb_gltf_add(graft->gltf, "materials", material)));
    }
    return indices;
}
