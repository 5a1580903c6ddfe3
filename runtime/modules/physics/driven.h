/* Moves that physics does not make itself: the game's writing a pose, and a child's following its
 * parent. SteppedPose is where each was when physics last saw it, so these are told from saved
 * state alone.
 *
 * A written move is a teleport if it is long, and unlike the one before. Otherwise it counts as
 * motion for sensors. A solid body that is not dynamic is also driven: it is put back, meets other
 * bodies with the velocity that the move implies, as a kinematic body would, and then makes it. */
#ifndef WEFTP_DRIVEN_H
#define WEFTP_DRIVEN_H

#include "physics_world.h"

/* In the order of a step. */
void weftp_find_written_moves(PhysicsWorld *physics);
/* Before bodies move: the driven go to where the game had put them. */
void weftp_make_written_moves(PhysicsWorld *physics);
/* After bodies have moved: adds them to the displacements of those that are not dynamic. */
void weftp_count_written_moves(PhysicsWorld *physics);
/* Brings children along with their parents, and adds that to their displacements. */
void weftp_move_followers(PhysicsWorld *physics);
/* Just before the crossings, since only sensors notice these. */
void weftp_count_written_dynamic_moves(PhysicsWorld *physics);
/* Brings each SteppedPose up to date. A dynamic body's is kept only in a world with sensors. */
void weftp_record_poses(PhysicsWorld *physics);

#endif
