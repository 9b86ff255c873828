/* amble's core: build a body, give it a ground, and it walks.
 *
 * Space     Metres, seconds and degrees. Y is up and the axes are right-handed. At heading 0 a
 *           walker faces +Z and its left is +X.
 * Errors    A call that can fail returns false, NULL or a null id, changes nothing, and explains
 *           itself in its last argument, which may be NULL.
 * Growth    A struct that starts with `size` may gain fields in later releases. Start a definition
 *           from its `_defaults` function, and set `size` to `sizeof` in one that amble fills.
 * Threads   Rigs and grids never change, so threads may share them. Every other object belongs
 *           to one thread at a time, and a world uses more only through its `jobs`. There is no
 *           global state.
 */
#ifndef AMBLE_AMBLE_H
#define AMBLE_AMBLE_H

#include <amble/actions.h>
#include <amble/base.h>
#include <amble/builder.h>
#include <amble/events.h>
#include <amble/generators.h>
#include <amble/ground.h>
#include <amble/maths.h>
#include <amble/overlay.h>
#include <amble/poses.h>
#include <amble/posture.h>
#include <amble/queries.h>
#include <amble/rig.h>
#include <amble/shapes.h>
#include <amble/skeleton.h>
#include <amble/steer.h>
#include <amble/style.h>
#include <amble/walker.h>
#include <amble/world.h>

#endif
