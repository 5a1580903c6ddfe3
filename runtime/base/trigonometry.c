/* Taylor series in double precision, from operations that IEEE 754 defines exactly. */
#include "trigonometry.h"

#include <math.h>

static const double PI = 3.14159265358979323846;

/* A quarter turn in two parts: the first has 33 bits, so small multiples of it are exact. */
static const double QUARTER_HIGH = 1.57079632673412561417, QUARTER_LOW = 6.07710050650619224932e-11;

static double sine_series(double x) {
    double s = x * x;
    double tail = 1.0 / 362880 + s * (-1.0 / 39916800 + s * (1.0 / 6227020800));
    return x * (1 + s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * tail))));
}

static double cosine_series(double x) {
    double s = x * x;
    double tail = 1.0 / 40320 + s * (-1.0 / 3628800 + s * (1.0 / 479001600));
    return 1 + s * (-1.0 / 2 + s * (1.0 / 24 + s * (-1.0 / 720 + s * tail)));
}

/* What is left of a finite angle beyond the nearest number of quarter turns. */
static inline double reduce(double angle, uint32_t *quarters) {
    if (fabs(angle) > 1e6) angle = fmod(angle, 2 * PI);
    int32_t nearest = (int32_t)(angle * (2 / PI) + copysign(0.5, angle));
    *quarters = (uint32_t)nearest;
    return (angle - nearest * QUARTER_HIGH) - nearest * QUARTER_LOW;
}

/* The sine of angle plus some quarter turns. */
static float shifted_sine(double angle, uint32_t shift) {
    if (!isfinite(angle)) return NAN;
    uint32_t quarters;
    double rest = reduce(angle, &quarters);
    quarters += shift;
    double value = quarters & 1 ? cosine_series(rest) : sine_series(rest);
    return (float)(quarters & 2 ? -value : value);
}

weft_Vec2 weftp_cos_and_sin(float angle) {
    if (!isfinite(angle)) return (weft_Vec2){NAN, NAN};
    uint32_t quarters;
    double rest = reduce(angle, &quarters);
    float sine = (float)sine_series(rest), cosine = (float)cosine_series(rest);
    const float by_quarter[4] = {sine, cosine, -sine, -cosine};
    return (weft_Vec2){by_quarter[(quarters + 1) % 4], by_quarter[quarters % 4]};
}

float weft_sin(float angle) { return shifted_sine(angle, 0); }
float weft_cos(float angle) { return shifted_sine(angle, 1); }

/* For a ratio from 0 to 1. Above tan(pi/12) it turns back by pi/6, so the series is short. */
static double arctangent(double ratio) {
    const double root3 = 1.73205080756887729353;
    bool turned = ratio > 2 - root3;
    double x = turned ? (ratio * root3 - 1) / (ratio + root3) : ratio, s = x * x;
    double tail = 1.0 / 9 + s * (-1.0 / 11 + s * (1.0 / 13 + s * (-1.0 / 15)));
    double angle = x * (1 + s * (-1.0 / 3 + s * (1.0 / 5 + s * (-1.0 / 7 + s * tail))));
    return turned ? angle + PI / 6 : angle;
}

float weft_atan2(float y, float x) {
    if (isnan(x) || isnan(y)) return NAN;
    double across = fabs((double)x), down = fabs((double)y), angle = 0;
    if (down == across)
        angle = down == 0 ? 0 : PI / 4;
    else
        angle = down < across ? arctangent(down / across) : PI / 2 - arctangent(across / down);
    if (signbit(x)) angle = PI - angle;
    return (float)(signbit(y) ? -angle : angle);
}
