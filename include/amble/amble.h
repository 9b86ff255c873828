/* The whole core, `amble`: build a body, give it a ground, and it walks. What follows holds for
 * every library.
 *
 * Space: Metres, seconds, degrees and kilograms. Y is up and the axes are right-handed. A heading
 * is in degrees to the left of +Z, so at 0 a walker faces +Z and its left is +X.
 *
 * Names: Of the calls that read a rig or a walker, one with `get` in its name fills in something of
 * yours and can fail, and one without returns its answer. A `_def` says how to make something.
 * Names are spelt as OpenGL's and glTF's are: `color` and `center`.
 *
 * Errors: A call that ends in an `amble_error` returns false, NULL or a null id when it fails,
 * changes nothing, and explains itself there. That argument may be NULL. A call without one answers
 * a null, a stale id or an index out of range with NULL, 0 or false, unless it names another
 * answer.
 *
 * Ownership: What a call makes is yours to destroy, and every destroy takes NULL. An argument is
 * read only during the call, unless it is marked as borrowed: then it must outlive what borrows it.
 * A const pointer that a call returns belongs to the object that was asked, and lasts as long,
 * unless the call says less. Names from fixed lists are never freed.
 *
 * Threads: There is no global state, so separate objects may be used on separate threads. What
 * never changes may be shared, and anything else belongs to one thread at a time. Each header says
 * which is which.
 *
 * Growth: A struct that starts with `size_t size` may gain fields: start it from its `_defaults`
 * function, or with none zero it and set `size` to its `sizeof`. Set that again if you copy one out
 * of a scene. A struct that amble owns and lends by pointer may gain fields too, so never index
 * past the one that you were lent. Any other struct is fixed, unless it says that fields may be
 * added: then zero it before you fill it in. Enums and lists of names may gain values at their
 * ends, so allow for one that you do not know. A limit with `MAX` in its name may rise. What is
 * marked as final never changes, and so may size an array. */
#ifndef AMBLE_AMBLE_H
#define AMBLE_AMBLE_H

#include <amble/actions.h>
#include <amble/base.h>
#include <amble/builder.h>
#include <amble/events.h>
#include <amble/generators.h>
#include <amble/ground.h>
#include <amble/overlay.h>
#include <amble/poses.h>
#include <amble/posture.h>
#include <amble/queries.h>
#include <amble/rig.h>
#include <amble/shapes.h>
#include <amble/skeleton.h>
#include <amble/snapshot.h>
#include <amble/steer.h>
#include <amble/style.h>
#include <amble/vectors.h>
#include <amble/walker.h>
#include <amble/world.h>

#endif
