#include "asset/draco_strip.h"

#include <draco/compression/encode.h>
#include <fstream>

static draco::PointAttribute *add_attribute(draco::Mesh &mesh, draco::GeometryAttribute::Type use,
                                            draco::DataType type) {
    draco::GeometryAttribute attribute;
    attribute.Init(use, nullptr, 3, type, type == draco::DT_UINT8, 3 * draco::DataTypeLength(type),
                   0);
    return mesh.attribute(mesh.AddAttribute(attribute, true, mesh.num_points()));
}

int write_draco_strip(const char *path, int vertices) {
    draco::Mesh mesh;
    mesh.set_num_points(vertices);
    auto positions = add_attribute(mesh, draco::GeometryAttribute::POSITION, draco::DT_FLOAT32);
    auto colors = add_attribute(mesh, draco::GeometryAttribute::COLOR, draco::DT_UINT8);
    for (int i = 0; i < vertices; i++) {
        int row = i / 2;
        float position[] = {float(row), float(i % 2), 0};
        uint8_t color[] = {0, 255, uint8_t(i)};
        positions->SetAttributeValue(draco::AttributeValueIndex(i), position);
        colors->SetAttributeValue(draco::AttributeValueIndex(i), color);
        if (i >= 2)
            mesh.AddFace({draco::PointIndex(i - 2), draco::PointIndex(i - 1 + i % 2),
                          draco::PointIndex(i - i % 2)});
    }
    draco::EncoderBuffer buffer;
    if (!draco::Encoder().EncodeMeshToBuffer(mesh, &buffer).ok())
        return 0;
    std::ofstream(path, std::ios::binary).write(buffer.data(), std::streamsize(buffer.size()));
    return int(buffer.size());
}
