#include "io/gltf/draco_library.h"

#include <draco/compression/decode.h>

struct DracoMesh : draco::Mesh {};

DracoMesh *amb_draco_open(const void *data, size_t size, size_t *vertices, size_t *triangles) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(data), size);
        auto mesh = std::make_unique<DracoMesh>();
        if (!draco::Decoder().DecodeBufferToGeometry(&buffer, mesh.get()).ok())
            return nullptr;
        *vertices = mesh->num_points();
        *triangles = mesh->num_faces();
        return mesh.release();
    } catch (const std::exception &) { /* a damaged count asked for too much memory */
        return nullptr;
    }
}

void amb_draco_close(DracoMesh *mesh) {
    delete mesh;
}

void amb_draco_indices(const DracoMesh *mesh, double *indices) {
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face)
        for (draco::PointIndex corner : mesh->face(face))
            *indices++ = corner.value();
}

bool amb_draco_attribute(DracoMesh *mesh, int id, int width, double *values) {
    int index = mesh->GetAttributeIdByUniqueId(static_cast<uint32_t>(id));
    if (index < 0)
        return false;
    draco::PointAttribute *attribute = mesh->attribute(index);
    attribute->set_normalized(false);
    for (draco::PointIndex point(0); point < mesh->num_points(); ++point, values += width) {
        draco::AttributeValueIndex item = attribute->mapped_index(point);
        if (item.value() >= attribute->size() ||
            !attribute->ConvertValue(item, static_cast<int8_t>(width), values))
            return false;
    }
    return true;
}
