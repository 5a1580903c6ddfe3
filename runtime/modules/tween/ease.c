/* Easing curves, from operations that IEEE 754 defines exactly. Each family is given by its `in`
 * curve: `out` is that curve turned half round, and `in_out` is one after the other. */
#include <math.h>

#include "weft_tween.h"

/* In the order of the enum Ease, after `linear`. */
typedef enum Family { SINE, QUAD, CUBIC, QUART, QUINT, EXPO, CIRC, BACK, ELASTIC, BOUNCE } Family;
typedef enum Variant { EASE_IN, EASE_OUT, EASE_IN_OUT, VARIANTS } Variant;

_Static_assert(weft_Ease_in_out_bounce == (BOUNCE + 1) * VARIANTS, "each family has its variants");

/* Makes `back` overshoot by a tenth. */
static const double OVERSHOOT = 1.70158;
/* Of `elastic`, as a share of the time. */
static const double PERIOD = 0.3;

static double power_of_two(double exponent) {
    const double ln2 = 0.69314718055994530942;
    double whole = floor(exponent), x = (exponent - whole) * ln2, sum = 1;
    for (int term = 10; term > 0; term--) sum = 1 + sum * x / term;
    return ldexp(sum, (int)whole);
}

/* Doubles ten times over, and is lowered so that it starts from 0. */
static double growth(double t) { return (power_of_two(10 * t) - 1) / 1023; }

/* A fall that takes one unit of time, then bounces that each take half as long as the last. */
static double fall_and_bounce(double t) {
    double time = t * 2.75, peak = 0, half = 1;
    while (time > peak + half && half > 0.125) {
        peak += half * 1.5;
        half /= 2;
    }
    return 1 - half * half + (time - peak) * (time - peak);
}

static double ease_in(Family family, double t) {
    switch (family) {
    case SINE: return 1 - (double)weft_cos((float)t * (WEFT_PI / 2));
    case QUAD: return t * t;
    case CUBIC: return t * t * t;
    case QUART: return t * t * t * t;
    case QUINT: return t * t * t * t * t;
    case EXPO: return growth(t);
    case CIRC: return 1 - sqrt(1 - t * t);
    case BACK: return t * t * ((OVERSHOOT + 1) * t - OVERSHOOT);
    case ELASTIC: return growth(t) * (double)weft_cos((float)((1 - t) / PERIOD) * (2 * WEFT_PI));
    default: return 1 - fall_and_bounce(1 - t);
    }
}

float weft_ease(int ease, float share) {
    if (!(share > 0)) return 0;
    if (share >= 1) return 1;
    if (ease <= weft_Ease_linear || ease > weft_Ease_in_out_bounce) return share;
    Family family = (Family)((ease - 1) / VARIANTS);
    Variant variant = (Variant)((ease - 1) % VARIANTS);
    double t = share;
    if (variant == EASE_IN) return (float)ease_in(family, t);
    if (variant == EASE_OUT) return (float)(1 - ease_in(family, 1 - t));
    return (float)(t < 0.5 ? ease_in(family, 2 * t) / 2 : 1 - ease_in(family, 2 - 2 * t) / 2);
}
