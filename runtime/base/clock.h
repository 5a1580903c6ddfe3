/* Waiting. weft_clock() tells the time. */
#ifndef WEFTP_CLOCK_H
#define WEFTP_CLOCK_H

#include <weft/base.h>

void weftp_sleep_seconds(double seconds);

#endif
