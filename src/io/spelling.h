/* What a misspelt name was meant to be. */
#ifndef AMBLE_IO_SPELLING_H
#define AMBLE_IO_SPELLING_H

#include <glib.h>

/* The one that is fewest slips of the hand away, in any case, or else that starts most alike. NULL
 * if none is near. */
const char *amb_nearest_name(const GPtrArray *names, const char *name);

#endif
