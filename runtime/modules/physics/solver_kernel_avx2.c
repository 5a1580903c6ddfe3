/* The solver's passes, eight lanes at a time where the compiler can target AVX2. */
#include <weft/types.h>

#if WEFT_HAS_AVX2
#define WIDE_AVX2
#endif
#define KERNEL weftp_kernel_avx2
#include "solver_kernel.h"
