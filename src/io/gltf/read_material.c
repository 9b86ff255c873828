/* A glTF file's images and materials, as far as amble draws them. */
#include "io/asset/picture.h"
#include "io/asset/surface.h"
#include "io/gltf/reader.h"

#define SPECULAR_EXTENSION "KHR_materials_pbrSpecularGlossiness"

static const double HALF_CLEAR = 0.5;
static const amble_material UNPAINTED = {.color = {0.8f, 0.8f, 0.8f}, .roughness = 0.8f};

static Picture *read_image(Reader *reader, int index) {
    const json_t *image = source_item(reader->source, "images", index);
    const char *uri = text_in(image, "uri");
    int view = index_in(image, "bufferView");
    bool is_file = uri && !g_str_has_prefix(uri, "data:");
    amble_error problem = {.message = "it has no uri and no bufferView"};
    g_autoptr(GBytes) bytes = uri && !is_file     ? amb_decode_data_uri(uri, &problem)
                              : !uri && view >= 0 ? amb_source_view(reader->source, view)
                                                  : NULL;
    Picture *picture = is_file ? amb_load_picture(reader->asset, uri, &reader->texels, &problem)
                       : bytes ? amb_decode_picture(bytes, NULL, &reader->texels, &problem)
                               : NULL;
    if (!picture && is_file)
        amb_asset_warn(reader->asset, "the texture %s is left out: %s", uri, problem.message);
    else if (!picture)
        amb_asset_warn(reader->asset, "images[%d] is left out: %s", index, problem.message);
    return picture;
}

void amb_read_images(Reader *reader) {
    g_autofree bool *is_shown = NEW_ITEMS(bool, source_count(reader->source, "images"));
    for (int i = 0; i < source_count(reader->source, "textures"); i++) {
        int image = image_of_texture(source_item(reader->source, "textures", i));
        if (image >= 0)
            is_shown[image] = true;
    }
    for (int i = 0; i < source_count(reader->source, "images"); i++) {
        Picture *picture = is_shown[i] ? read_image(reader, i) : NULL;
        const char *uri = text_in(source_item(reader->source, "images", i), "uri");
        if (!picture && uri && !g_str_has_prefix(uri, "data:"))
            amb_note_picture(reader->asset, uri);
        g_ptr_array_add(reader->pictures, picture);
        g_ptr_array_add(reader->source->images, picture ? g_bytes_ref(picture->file) : NULL);
    }
}

static amble_wrap wrap_in(const json_t *sampler, const char *name) {
    int wrap = index_in(sampler, name);
    return wrap == GLTF_CLAMP    ? AMBLE_WRAP_CLAMP
           : wrap == GLTF_MIRROR ? AMBLE_WRAP_MIRROR
                                 : AMBLE_WRAP_REPEAT;
}

static const amble_texture *texture_of(Reader *reader, const json_t *choice) {
    const json_t *json = source_item(reader->source, "textures", index_in(choice, "index"));
    const json_t *sampler = source_item(reader->source, "samplers", index_in(json, "sampler"));
    int image = image_of_texture(json);
    if (image < 0 || !reader->pictures->pdata[image])
        return NULL;
    amble_wrap wrap_u = wrap_in(sampler, "wrapS"), wrap_v = wrap_in(sampler, "wrapT");
    bool blocky = index_in(sampler, "magFilter") == GLTF_NEAREST;
    g_autofree char *key = g_strdup_printf("%d %d %d %d", image, wrap_u, wrap_v, blocky);
    amble_texture *texture = g_hash_table_lookup(reader->textures, key);
    if (!texture) {
        texture = amb_add_texture(reader->asset, reader->pictures->pdata[image]);
        if (!texture)
            return NULL;
        texture->wrap_u = wrap_u;
        texture->wrap_v = wrap_v;
        texture->blocky = blocky;
        g_hash_table_insert(reader->textures, g_steal_pointer(&key), texture);
    }
    return texture;
}

const json_t *amb_color_texture(const json_t *material) {
    const json_t *specular = extension_of(material, SPECULAR_EXTENSION);
    return specular ? json_object_get(specular, "diffuseTexture")
                    : json_object_get(json_object_get(material, "pbrMetallicRoughness"),
                                      "baseColorTexture");
}

/* amble's glow has the surface's own colour, so a map that lights only a part of it is left out. */
static float glow_of(const json_t *material) {
    const json_t *factor = json_object_get(material, "emissiveFactor");
    if (json_object_get(material, "emissiveTexture"))
        return 0;
    return share_of(
        fmax(fmax(number_at(factor, 0, 0), number_at(factor, 1, 0)), number_at(factor, 2, 0)));
}

static amble_material material_of(const json_t *material) {
    const json_t *metal = json_object_get(material, "pbrMetallicRoughness");
    const json_t *specular = extension_of(material, SPECULAR_EXTENSION);
    const json_t *color = specular ? json_object_get(specular, "diffuseFactor")
                                   : json_object_get(metal, "baseColorFactor");
    amble_material paint = {.color = {srgb_of(number_at(color, 0, 1)),
                                      srgb_of(number_at(color, 1, 1)),
                                      srgb_of(number_at(color, 2, 1))},
                            .roughness = UNPAINTED.roughness,
                            .glow = glow_of(material)};
    /* Factors that only scale a map say nothing of the surface. */
    if (!specular && !json_object_get(metal, "metallicRoughnessTexture") &&
        !extension_of(material, "KHR_materials_unlit")) {
        paint.metallic = share_of(number_in(metal, "metallicFactor", 1));
        paint.roughness = share_of(number_in(metal, "roughnessFactor", 1));
    }
    return paint;
}

/* A texel's alpha is multiplied by the material's. Blending is not drawn, and has no cutoff. */
static float cutoff_of(const json_t *material) {
    const json_t *color =
        json_object_get(json_object_get(material, "pbrMetallicRoughness"), "baseColorFactor");
    const char *mode = text_in(material, "alphaMode");
    if (g_strcmp0(mode, "MASK") == 0)
        return share_of(number_in(material, "alphaCutoff", HALF_CLEAR) / number_at(color, 3, 1));
    return g_strcmp0(mode, "BLEND") == 0 ? (float)HALF_CLEAR : 0;
}

void amb_paint_piece(Reader *reader, const json_t *material, amble_piece *piece) {
    piece->material = material ? material_of(material) : UNPAINTED;
    piece->texture = texture_of(reader, amb_color_texture(material));
    piece->two_sided = json_is_true(json_object_get(material, "doubleSided"));
    piece->cutoff = piece->texture ? cutoff_of(material) : 0;
}
