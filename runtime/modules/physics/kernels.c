/* The vector code, as wide as every processor of its kind allows. */
#include "collision_kernel.h"
#include "contact_kernel.h"
#include "joint_kernel.h"

const Kernels weftp_kernels = {collide_round_pairs, collide_box_pairs, collide_octagon_pairs,
                               solve_contacts, solve_joints};
