#include "sketch.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_BOXES = 256
};

typedef struct {
    amble_matrix to_page; /* from the unit cube */
    amble_color color;
} Box;

/* On the page X runs right, Y down and Z away. */
static amble_matrix world_to_page;
static FILE *page;
static const char *page_path;
static Box boxes[MOST_BOXES];
static int box_count;

void require(bool ok, const amble_error *error) {
    if (!ok) {
        fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

static void require_file(bool ok) {
    if (!ok) {
        perror(page_path);
        exit(EXIT_FAILURE);
    }
}

void sketch_open(const char *path, int width, int height) {
    page_path = path;
    page = fopen(path, "w");
    require_file(page);
    fprintf(page,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "stroke-linejoin='round' stroke-linecap='round' font-family='sans-serif' "
            "font-size='15' text-anchor='middle'>\n"
            "<rect width='100%%' height='100%%' rx='8' fill='#f7f5f0'/>\n",
            width, height, width, height);
}

void sketch_close(void) {
    fputs("</svg>\n", page);
    require_file(!ferror(page) && fclose(page) == 0);
    printf("wrote %s\n", page_path);
}

void sketch_view(float x, float y, float pixels_per_metre, float degrees) {
    float radians = degrees * 3.14159265f / 180;
    float sine = sinf(radians) * pixels_per_metre, cosine = cosf(radians) * pixels_per_metre;
    world_to_page =
        (amble_matrix){{{sine, 0, cosine, x}, {0, -pixels_per_metre, 0, y}, {cosine, 0, -sine, 0}}};
}

void sketch_part(const amble_part *part, const amble_matrix *joint) {
    amble_matrix to_world = amble_matrix_multiply(joint, &part->matrix);
    if (box_count == MOST_BOXES)
        sketch_flush(1);
    boxes[box_count++] =
        (Box){amble_matrix_multiply(&world_to_page, &to_world), part->material.color};
}

void sketch_rig(const amble_rig *rig, const amble_matrix *joints) {
    for (int i = 0; i < amble_rig_part_count(rig); i++) {
        const amble_part *part = amble_rig_part(rig, i);
        sketch_part(part, &joints[part->joint]);
    }
}

/* Of the two faces across an axis, the one that shows. */
static void draw_face(const Box *box, int axis) {
    const float(*m)[4] = box->to_page.m;
    float facing = m[2][axis] / hypotf(hypotf(m[0][axis], m[1][axis]), m[2][axis]);
    if (fabsf(facing) < 0.01f)
        return;
    fputs("<polygon points='", page);
    for (int corner = 0; corner < 4; corner++) {
        float p[3];
        p[axis] = facing < 0 ? 0.5f : -0.5f;
        p[(axis + 1) % 3] = corner < 2 ? -0.5f : 0.5f;
        p[(axis + 2) % 3] = corner % 3 == 0 ? -0.5f : 0.5f;
        amble_vec3 at = amble_matrix_apply(&box->to_page, (amble_vec3){p[0], p[1], p[2]});
        fprintf(page, "%.1f,%.1f ", at.x, at.y);
    }
    float light = 255 * (0.65f + 0.35f * fabsf(facing));
    fprintf(page, "' fill='rgb(%.0f,%.0f,%.0f)'/>\n", light * box->color.r, light * box->color.g,
            light * box->color.b);
}

static int farthest_first(const void *a, const void *b) {
    float first = ((const Box *)a)->to_page.m[2][3], second = ((const Box *)b)->to_page.m[2][3];
    return (first < second) - (first > second);
}

void sketch_flush(float strength) {
    qsort(boxes, (size_t)box_count, sizeof *boxes, farthest_first);
    fprintf(page, "<g stroke='" INK "' opacity='%g'>\n", strength);
    for (int i = 0; i < box_count; i++)
        for (int axis = 0; axis < 3; axis++)
            draw_face(&boxes[i], axis);
    fputs("</g>\n", page);
    box_count = 0;
}

void sketch_pivot(const amble_matrix *joint) {
    amble_matrix to_page = amble_matrix_multiply(&world_to_page, joint);
    fprintf(page,
            "<circle cx='%.1f' cy='%.1f' r='5' fill='" RED "' stroke='white' stroke-width='2'/>\n",
            to_page.m[0][3], to_page.m[1][3]);
}

void sketch_line(amble_vec3 from, amble_vec3 to, const char *color, float width) {
    from = amble_matrix_apply(&world_to_page, from);
    to = amble_matrix_apply(&world_to_page, to);
    fprintf(page, "<path d='M%.1f %.1f %.1f %.1f' stroke='%s' stroke-width='%g'/>\n", from.x,
            from.y, to.x, to.y, color, width);
}

void sketch_ground(const amble_ground *ground, float x, float from_z, float to_z, float bottom) {
    enum {
        STEPS = 200
    };
    amble_vec3 corner = amble_matrix_apply(&world_to_page, (amble_vec3){x, bottom, from_z});
    fprintf(page, "<path fill='#c5d3ae' d='M%.1f %.1f", corner.x, corner.y);
    for (int i = 0; i <= STEPS; i++) {
        float z = from_z + (to_z - from_z) * (float)i / STEPS;
        float y = (float)amble_ground_height(ground, (amble_point){x, 0, z}, NULL);
        amble_vec3 at = amble_matrix_apply(&world_to_page, (amble_vec3){x, y, z});
        fprintf(page, " %.1f %.1f", at.x, at.y);
    }
    fprintf(page, "V%.1fZ'/>\n", corner.y);
}

void sketch_text(float x, float y, const char *text) {
    fprintf(page, "<text x='%g' y='%g' fill='" INK "'>%s</text>\n", x, y, text);
}
