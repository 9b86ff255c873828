/* Assimp's materials and their pictures. */
#include "io/asset/assimp.h"
#include "io/asset/picture.h"
#include "io/asset/reference.h"
#include "io/asset/surface.h"

#include <assimp/material.h>

static const amble_color UNPAINTED = {0.8f, 0.8f, 0.8f}, WHITE = {1, 1, 1};
static const float ROUGHNESS = 0.7f, HALF_CLEAR = 0.5f;

/* A material names one by its file, or as `*` and its index. These formats embed only whole files,
 * which Assimp marks with a height of 0. */
static const struct aiTexture *find_embedded(Imported *scene, const char *reference) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        g_autofree char *by_index = g_strdup_printf("*%u", i);
        if (texture->mHeight == 0 && texture->mWidth > 0 && texture->pcData &&
            (g_str_equal(reference, by_index) ||
             g_str_equal(amb_last_name(reference), amb_last_name(texture->mFilename.data))))
            return texture;
    }
    return NULL;
}

static Picture *load(Import *import, const char *reference, amble_error *error) {
    const struct aiTexture *embedded = find_embedded(import->scene, reference);
    if (!embedded)
        return amb_load_picture(import->asset, reference, &import->texels, error);
    g_autoptr(GBytes) bytes = g_bytes_new_static(embedded->pcData, embedded->mWidth);
    g_autofree char *name = g_strdup_printf(".%.3s", embedded->achFormatHint);
    return amb_decode_picture(bytes, name, &import->texels, error);
}

static const Picture *picture_of(Import *import, const struct aiMaterial *material,
                                 enum aiTextureType use) {
    struct aiString reference;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(use, 0), &reference) != aiReturn_SUCCESS ||
        reference.length == 0)
        return NULL;
    if (!g_hash_table_contains(import->pictures, reference.data)) {
        amble_error problem;
        Picture *picture = load(import, reference.data, &problem);
        if (!picture)
            amb_asset_warn(import->asset, "the texture %s is left out: %s", reference.data,
                           problem.message);
        g_hash_table_insert(import->pictures, g_strdup(reference.data), picture);
    }
    return g_hash_table_lookup(import->pictures, reference.data);
}

static enum aiTextureType color_use(const struct aiMaterial *material) {
    return aiGetMaterialTextureCount(material, aiTextureType_DIFFUSE) > 0
               ? aiTextureType_DIFFUSE
               : aiTextureType_BASE_COLOR;
}

static int setting_of(const struct aiMaterial *material, const char *key, int otherwise) {
    int value;
    return aiGetMaterialIntegerArray(material, key, color_use(material), 0, &value, NULL) ==
                   aiReturn_SUCCESS
               ? value
               : otherwise;
}

static amble_wrap wrap_of(const struct aiMaterial *material, const char *key) {
    int mode = setting_of(material, key, aiTextureMapMode_Wrap);
    return mode == aiTextureMapMode_Wrap     ? AMBLE_WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? AMBLE_WRAP_MIRROR
                                             : AMBLE_WRAP_CLAMP;
}

/* A picture wraps as the first material that uses it says. */
static const amble_texture *texture_of(Import *import, const struct aiMaterial *material) {
    const Picture *picture = picture_of(import, material, color_use(material));
    if (picture && !g_hash_table_contains(import->textures, picture)) {
        amble_texture *texture = amb_add_texture(import->asset, picture);
        if (texture) {
            texture->wrap_u = wrap_of(material, _AI_MATKEY_MAPPINGMODE_U_BASE);
            texture->wrap_v = wrap_of(material, _AI_MATKEY_MAPPINGMODE_V_BASE);
        }
        g_hash_table_insert(import->textures, (void *)picture, texture);
    }
    return g_hash_table_lookup(import->textures, picture);
}

static const struct aiMaterial *material_of(const Import *import, const struct aiMesh *mesh) {
    Imported *scene = import->scene;
    return mesh->mMaterialIndex < scene->mNumMaterials ? scene->mMaterials[mesh->mMaterialIndex]
                                                       : NULL;
}

/* Its rotation is left out, since Assimp passes on the file's degrees where it promises radians. */
static struct aiUVTransform tiling_of(const struct aiMaterial *material) {
    const struct aiMaterialProperty *property = NULL;
    struct aiUVTransform tiling = {.mScaling = {1, 1}};
    if (material)
        (void)aiGetMaterialProperty(material, AI_MATKEY_UVTRANSFORM(color_use(material), 0),
                                    &property);
    if (property && property->mDataLength == sizeof tiling)
        memcpy(&tiling, property->mData, sizeof tiling);
    return tiling;
}

amble_uv *amb_import_uvs(const Import *import, const struct aiMesh *mesh) {
    const struct aiMaterial *material = material_of(import, mesh);
    int set = material ? setting_of(material, _AI_MATKEY_UVWSRC_BASE, 0) : 0;
    bool has_set = set >= 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[set];
    const struct aiVector3D *from = mesh->mTextureCoords[has_set ? set : 0];
    struct aiUVTransform tiling = tiling_of(material);
    amble_uv *uvs = from ? g_new(amble_uv, mesh->mNumVertices) : NULL;
    for (unsigned i = 0; uvs && i < mesh->mNumVertices; i++)
        uvs[i] = (amble_uv){from[i].x * tiling.mScaling.x + tiling.mTranslation.x,
                            1 - (from[i].y * tiling.mScaling.y + tiling.mTranslation.y)};
    return uvs;
}

static GBytes *file_of(const Picture *picture) {
    return picture ? g_bytes_ref(picture->file) : NULL;
}

/* The programs that write FBX keep colours linear. The older formats hold them as they look. */
static amble_color color_of(const Import *import, const struct aiMaterial *material) {
    struct aiColor4D c;
    if (aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &c) != aiReturn_SUCCESS)
        return UNPAINTED;
    if (amb_has_extension(import->asset->path, ".fbx"))
        return (amble_color){srgb_of(c.r), srgb_of(c.g), srgb_of(c.b)};
    return (amble_color){share_of(c.r), share_of(c.g), share_of(c.b)};
}

static void note_pictures(const Asset *asset, const struct aiMaterial *material) {
    struct aiString reference;
    for (enum aiTextureType use = aiTextureType_DIFFUSE; use <= AI_TEXTURE_TYPE_MAX; use++)
        if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(use, 0), &reference) ==
            aiReturn_SUCCESS)
            amb_note_picture(asset, reference.data);
}

void amb_import_material(Import *import, const struct aiMesh *mesh, amble_piece *piece,
                         AssetDetails *details) {
    piece->material = (amble_material){.color = UNPAINTED, .roughness = ROUGHNESS};
    const struct aiMaterial *material = material_of(import, mesh);
    if (!material)
        return;
    note_pictures(import->asset, material);
    struct aiString name = {0};
    if (aiGetMaterialString(material, AI_MATKEY_NAME, &name) == aiReturn_SUCCESS && name.length)
        details->material = g_utf8_make_valid(name.data, -1);
    if (mesh->mTextureCoords[0]) {
        piece->texture = texture_of(import, material);
        details->normal_map = file_of(picture_of(import, material, aiTextureType_NORMALS));
        details->glow_map = file_of(picture_of(import, material, aiTextureType_EMISSIVE));
    }
    /* Here a texture takes the colour's place, as do vertex colours where Assimp made one up. */
    bool is_made_up = name.length == 0 || g_str_equal(name.data, AI_DEFAULT_MATERIAL_NAME);
    piece->material.color =
        piece->texture || (is_made_up && mesh->mColors[0]) ? WHITE : color_of(import, material);
    if (piece->texture && aiGetMaterialTextureCount(material, aiTextureType_OPACITY) > 0)
        piece->cutoff = HALF_CLEAR;
    int two_sided = 0;
    (void)aiGetMaterialIntegerArray(material, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    piece->two_sided = two_sided;
    /* Exporters disagree on whether 0 is clear or solid, and nobody means a body to be unseen. */
    ai_real opacity = 1;
    (void)aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &opacity, NULL);
    details->opacity = opacity > 0 ? share_of(opacity) : 1;
}
