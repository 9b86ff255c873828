/* The second walker, which does the sine walk beside the driven one. */
#ifndef LAB_TWIN_H
#define LAB_TWIN_H

#include "model/session.h"

/* Adds it to a run, with the driven walker's trip and driving. */
void twin_add(amble_scene *run, double body_height);

#endif
