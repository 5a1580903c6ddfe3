/* Waiting. weft_clock() tells the time. */
#ifndef WEFTP_CLOCK_H
#define WEFTP_CLOCK_H

#include <weft/base.h>

/* In a web page this is the one place where the browser gets its turn, and it lasts until a frame
 * of the browser's. No call through a pointer may lie between main and it. */
void weftp_sleep_seconds(double seconds);

#endif
