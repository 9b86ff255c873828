/* The lab's own spheres and lines in the view: the target, the shots and where they hit. */
#ifndef LAB_MARKS_H
#define LAB_MARKS_H

#include "model/session.h"

#include <glib.h>

typedef struct Marks {
    GArray *spheres, *lines;
} Marks;

void marks_init(Marks *marks);
void marks_clear(Marks *marks);
/* The arrays hold until the next call. */
amble_geometry marks_draw(Marks *marks, const Session *session);

#endif
