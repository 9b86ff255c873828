/* The lab's own spheres and lines in the view: the path, the target and the shots. */
#ifndef LAB_MARKS_H
#define LAB_MARKS_H

#include "model/handles.h"

#include <glib.h>

typedef struct Marks {
    GArray *spheres, *lines;
} Marks;

void marks_init(Marks *marks);
void marks_clear(Marks *marks);
/* The arrays hold until the next call. */
amble_geometry marks_draw(Marks *marks, const Session *session, const Handles *handles,
                          amble_vec3 eye);

#endif
