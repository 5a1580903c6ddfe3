#ifndef WEFTP_TRIGONOMETRY_H
#define WEFTP_TRIGONOMETRY_H

#include <weft/base.h>

/* The bits of weft_cos() and weft_sin(), in little more time than one of them. */
weft_Vec2 weftp_cos_and_sin(float angle);

#endif
