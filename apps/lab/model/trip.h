/* Sending the walker somewhere: to a place that was clicked, or along a path that is drawn. */
#ifndef LAB_TRIP_H
#define LAB_TRIP_H

#include "model/session.h"

bool trip_has_goal(const amble_scene_walker *walker);
/* Whether it has a path or a goal. */
bool trip_is_planned(const amble_scene_walker *walker);
/* Whether it has those, or cues that drive it. */
bool moves_by_itself(const amble_scene_walker *walker);
void trip_forget(amble_scene_walker *walker);
void trip_forget_goal(amble_scene_walker *walker);
/* Gives a walker another's trip, moved over by as much as they start apart. */
void trip_copy(amble_scene_walker *walker, const amble_scene_walker *from);

amble_trip_state trip_state(const Session *session);
bool trip_is_under_way(const Session *session);

/* Walks by a route from where it is to a place on the ground. Unless the scene has a path or
 * commands of its own, that becomes its goal too. */
bool trip_go(Session *session, amble_point place);

/* Each of these changes the scene's path, which takes the place of its goal and its driving, and
 * starts again from time 0. An index out of range adds a point at the end. */
bool trip_add_point(Session *session, int index, amble_point place);
bool trip_move_point(Session *session, int index, amble_point place);
bool trip_remove_point(Session *session, int index);
bool trip_set_pause(Session *session, int index, float seconds);

/* These start again too. */
bool trip_set_speed(Session *session, float speed);
bool trip_clear(Session *session);

#endif
