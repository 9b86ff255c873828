/* Drawing with your own OpenGL, from the core alone. A built body is five meshes: upload them once,
 * then draw each part with its joint's matrix x its own. It writes opengl.ppm. */
#include "need.h"
#include "opengl_window.h"

static const char VERTEX_SHADER[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "uniform mat4x3 model;\n"
    "uniform vec3 color;\n"
    "out vec3 shade;\n"
    "const vec3 SUN = normalize(vec3(-3, 5, 3));\n"
    "const vec3 EYE = vec3(-19, 5, 15), BACK = normalize(EYE - vec3(0, 1.7, 3.8));\n"
    "const vec3 RIGHT = normalize(cross(vec3(0, 1, 0), BACK)), UP = cross(BACK, RIGHT);\n"
    "void main() {\n"
    "    vec3 at = model * vec4(position, 1);\n"
    /* A part's matrix holds its size, so normals need the inverse transpose. */
    "    vec3 facing = normalize(transpose(inverse(mat3(model))) * normal);\n"
    "    shade = color * (0.55 + 0.15 * facing.y + 0.45 * max(dot(facing, SUN), 0));\n"
    "    if (gl_InstanceID == 1) {\n" /* the second copy is its shadow on the plane */
    "        at -= SUN * at.y / SUN.y;\n"
    "        shade = vec3(0.6, 0.65, 0.73);\n"
    "    }\n"
    "    vec3 seen = (at - EYE) * mat3(RIGHT, UP, BACK);\n"
    "    gl_Position = vec4(seen.xy * vec2(9.0 / 16, 1) * 5.6, -seen.z - 2, -seen.z);\n"
    "}\n";

static const char FRAGMENT_SHADER[] = "#version 330 core\n"
                                      "in vec3 shade;\n"
                                      "out vec4 pixel;\n"
                                      "void main() { pixel = vec4(shade, 1); }\n";

static void attach(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

typedef struct {
    GLuint array;
    int indices;
} Mesh;

static Mesh upload(amble_shape shape) {
    amble_mesh_size size = amble_shape_size(shape);
    Mesh mesh = {0, size.indices};
    GLuint buffers[2];
    glGenVertexArrays(1, &mesh.array);
    glBindVertexArray(mesh.array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, size.vertices * sizeof(amble_vertex), NULL, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, size.indices * sizeof(uint32_t), NULL, GL_STATIC_DRAW);
    need(amble_shape_mesh(shape, glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY),
                          glMapBuffer(GL_ELEMENT_ARRAY_BUFFER, GL_WRITE_ONLY), size, &error));
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glUnmapBuffer(GL_ELEMENT_ARRAY_BUFFER);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(amble_vertex), NULL);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(amble_vertex),
                          (void *)offsetof(amble_vertex, normal));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    return mesh;
}

static void draw(GLuint program, const Mesh *meshes, const amble_rig *rig,
                 const amble_matrix *joints) {
    for (int i = 0; i < amble_rig_part_count(rig); i++) {
        const amble_part *part = amble_rig_part(rig, i);
        amble_matrix model = amble_matrix_multiply(&joints[part->joint], &part->matrix);
        amble_color color = part->material.color;
        /* amble's matrices are rows, so OpenGL is told to transpose them. */
        glUniformMatrix4x3fv(glGetUniformLocation(program, "model"), 1, GL_TRUE, &model.m[0][0]);
        glUniform3f(glGetUniformLocation(program, "color"), color.r, color.g, color.b);
        glBindVertexArray(meshes[part->shape].array);
        glDrawElementsInstanced(GL_TRIANGLES, meshes[part->shape].indices, GL_UNSIGNED_INT, NULL,
                                2);
    }
}

int main(void) {
    if (!window_open()) {
        (void)fputs("EGL gave no OpenGL 3.3 context\n", stderr);
        return 1;
    }
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, VERTEX_SHADER);
    attach(program, GL_FRAGMENT_SHADER, FRAGMENT_SHADER);
    glLinkProgram(program);
    glUseProgram(program);
    Mesh meshes[AMBLE_SHAPE_COUNT];
    for (int shape = 0; shape < AMBLE_SHAPE_COUNT; shape++)
        meshes[shape] = upload(shape);

    amble_world_def world_def = amble_world_defaults();
    amble_world *world = amble_world_create(&world_def, &error);
    amble_rig *rig = amble_rig_builtin("mech", NULL, &error);
    need(world && rig);
    amble_walker_def def = amble_walker_defaults(rig);
    def.at.z = -7;
    def.command.speed = 2;
    amble_walker mech = amble_walker_add(world, &def, &error);
    need(mech);

    glEnable(GL_DEPTH_TEST); /* and no culling, since a part may be mirrored */
    glClearColor(0.8f, 0.85f, 0.9f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    need(amble_world_step(world, 0.7, &error));
    for (int frame = 0; frame < 3; frame++) { /* three moments in one picture */
        need(amble_world_step(world, 2.5, &error));
        draw(program, meshes, rig, amble_walker_matrices(world, mech));
    }

    bool saved = window_save("opengl.ppm");
    puts(saved ? "wrote opengl.ppm" : "could not draw opengl.ppm, or write it");
    amble_world_destroy(world);
    amble_rig_destroy(rig);
    return saved ? 0 : 1;
}
