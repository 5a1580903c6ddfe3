/* Where a line may break without a space: the part of Unicode's rules that Chinese and Japanese
 * need. */
#ifndef WEFTP_CANVAS_LINE_BREAKS_H
#define WEFTP_CANVAS_LINE_BREAKS_H

#include <stdbool.h>
#include <stdint.h>

enum { WEFTP_ZERO_WIDTH_SPACE = 0x200b };

bool weftp_consult_break_rules(uint32_t before, uint32_t after);

static inline bool weftp_may_break_between(uint32_t before, uint32_t after) {
    return (before >= WEFTP_ZERO_WIDTH_SPACE || after >= WEFTP_ZERO_WIDTH_SPACE) &&
           weftp_consult_break_rules(before, after);
}

#endif
