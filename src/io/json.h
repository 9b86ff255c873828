/* Jansson, with values that free themselves at the end of a scope. */
#ifndef AMBLE_IO_JSON_H
#define AMBLE_IO_JSON_H

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

#endif
