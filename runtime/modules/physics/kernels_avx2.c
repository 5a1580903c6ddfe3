/* The vector code, eight lanes at a time where the compiler can target AVX2. */
#include <weft/types.h>

#if WEFT_HAS_AVX2
#define WIDE_AVX2
#endif
#include "collision_kernel.h"
#include "contact_kernel.h"
#include "joint_kernel.h"

const Kernels weftp_kernels_avx2 = {collide_round_pairs, collide_box_pairs, collide_octagon_pairs,
                                    solve_contacts, solve_joints};
