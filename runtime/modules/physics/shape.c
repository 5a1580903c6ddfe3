/* Building polygons, and measuring shapes. */
#include "shape.h"

static bool sorts_before(Vec a, Vec b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

/* Whether b lies more than tolerance outside the line from a to c. */
static bool bulges(Vec a, Vec b, Vec c, float tolerance) {
    return cross(sub(b, a), sub(c, a)) > tolerance * length(sub(c, a));
}

/* Andrew's monotone chain. Sorting first makes the result the same for any winding. */
static int convex_hull(const Vec *points, int count, float tolerance, Vec *hull) {
    Vec sorted[MAX_CORNERS];
    for (int i = 0; i < count; i++) {
        int at = i;
        for (; at > 0 && sorts_before(points[i], sorted[at - 1]); at--) sorted[at] = sorted[at - 1];
        sorted[at] = points[i];
    }
    int size = 0;
    for (int half = 0; half < 2; half++) {
        int base = size;
        for (int i = 0; i < count; i++) {
            Vec point = sorted[half ? count - 1 - i : i];
            while (size - base >= 2 && !bulges(hull[size - 2], hull[size - 1], point, 0)) size--;
            hull[size++] = point;
        }
        size--;
    }
    for (int i = 0; i < size && size >= 3;) {
        if (bulges(hull[(i + size - 1) % size], hull[i], hull[(i + 1) % size], tolerance)) {
            i++;
        } else {
            size--;
            memmove(hull + i, hull + i + 1, (size_t)(size - i) * sizeof *hull);
            i = 0;
        }
    }
    return size;
}

float weftp_perimeter(const Vec *points, int count) {
    float total = 0;
    for (int i = 0; i < count; i++) total += length(sub(points[(i + 1) % count], points[i]));
    return total;
}

/* Twice the signed area. */
static float area_and_centroid(const Vec *points, int count, Vec *centroid) {
    float area = 0;
    Vec moment = {0, 0};
    for (int i = 1; i + 1 < count; i++) {
        Vec b = sub(points[i], points[0]), c = sub(points[i + 1], points[0]);
        area += cross(b, c);
        moment = advance(moment, add(b, c), cross(b, c));
    }
    *centroid =
        area == 0 ? points[0] : add(points[0], vec(moment.x / (3 * area), moment.y / (3 * area)));
    return area;
}

Outline weftp_make_polygon(Shape *shape, const Vec *points, uint32_t count) {
    if (count < 3 || count > MAX_CORNERS) return OUTLINE_FLAT;
    for (uint32_t i = 0; i < count; i++)
        if (!within(points[i], MAX_SIZE)) return OUTLINE_NOT_FINITE;
    Bounds box = bounds_around(points[0], vec(0, 0));
    for (uint32_t i = 1; i < count; i++) box = joined(box, bounds_around(points[i], vec(0, 0)));
    Vec hull[2 * MAX_CORNERS], unused;
    float tolerance = HULL_TOLERANCE * greater(box.right - box.left, box.bottom - box.top);
    int size = convex_hull(points, (int)count, tolerance, hull);
    if (size < 3 || size > MAX_CORNERS) return OUTLINE_FLAT;

    float area = area_and_centroid(hull, size, &shape->centre);
    shape->radius = 0;
    shape->count = size;
    for (int i = 0; i < size; i++) {
        shape->corners[i] = sub(hull[i], shape->centre);
        shape->normals[i] = unit_or(perpendicular(sub(hull[i], hull[(i + 1) % size])), vec(1, 0));
    }
    if (!valid_size(weftp_inner_radius(shape))) return OUTLINE_FLAT;

    /* A dent loses area, and an outline that crosses itself or doubles back gains length. */
    bool dented = fabsf(area_and_centroid(points, (int)count, &unused)) < area * CONVEX_MIN_AREA;
    bool tangled =
        weftp_perimeter(points, (int)count) > weftp_perimeter(hull, size) * CONVEX_MAX_PERIMETER;
    return dented || tangled ? OUTLINE_CONCAVE : OUTLINE_CONVEX;
}

void weftp_place_shape(Shape *placed, const Shape *shape, Vec centre, Vec turn) {
    placed->centre = centre;
    placed->radius = shape->radius;
    placed->count = shape->count;
    for (int i = 0; i < shape->count; i++) {
        placed->corners[i] = rotate(turn, shape->corners[i]);
        placed->normals[i] = rotate(turn, shape->normals[i]);
    }
    for (int i = 0; is_segment(shape) && i < 2; i++)
        placed->onward[i] = rotate(turn, shape->onward[i]);
}

Bounds weftp_shape_bounds(const Shape *shape) {
    Bounds bounds = {0, 0, 0, 0};
    for (int i = 0; i < shape->count; i++)
        bounds = joined(bounds, bounds_around(shape->corners[i], vec(0, 0)));
    return shifted(grown(bounds, shape->radius), shape->centre);
}

float weftp_inner_radius(const Shape *shape) {
    if (shape->count <= 2) return shape->radius;
    float radius = INFINITY;
    for (int i = 0; i < shape->count; i++)
        radius = lesser(radius, dot(shape->normals[i], shape->corners[i]));
    return radius;
}

Moments weftp_outline_moments(const Vec *points, int count) {
    Moments moments;
    moments.area = 0.5f * area_and_centroid(points, count, &moments.centroid);
    double area = 0, moment = 0;
    for (int i = 0; i < count; i++) {
        Vec a = sub(points[i], moments.centroid),
            b = sub(points[(i + 1) % count], moments.centroid);
        area += cross(a, b);
        moment += (double)cross(a, b) * (dot(a, a) + dot(a, b) + dot(b, b));
    }
    moments.unit_inertia = (float)(moment / (6 * area));
    return moments;
}

/* A capsule is a box between two half discs, whose centroids lie 4r / 3pi beyond its ends. */
Moments weftp_shape_moments(const Shape *shape) {
    if (shape->count > 2) {
        Moments moments = weftp_outline_moments(shape->corners, shape->count);
        return (Moments){{0, 0}, moments.area, moments.unit_inertia};
    }
    float r = shape->radius, half = shape->count ? length(shape->corners[0]) : 0;
    float disc = WEFT_PI * r * r, box = 4 * r * half, area = disc + box;
    float of_disc = 0.5f * r * r + half * (half + 8 * r / (3 * WEFT_PI));
    float of_box = (r * r + half * half) / 3;
    return (Moments){{0, 0}, area, disc / area * of_disc + box / area * of_box};
}

float weftp_core_reach(const Shape *shape, Vec direction) {
    float reach = 0;
    for (int i = 0; i < shape->count; i++)
        reach = greater(reach, dot(shape->corners[i], direction));
    return reach;
}

float weftp_core_distance(const Shape *shape, Vec point, Vec *normal) {
    if (!shape->count) {
        *normal = unit_or(point, vec(0, -1));
        return length(point);
    }
    int face = 0;
    float distance = -INFINITY;
    for (int i = 0; i < shape->count; i++) {
        float here = dot(shape->normals[i], sub(point, shape->corners[i]));
        face = here > distance ? i : face;
        distance = greater(here, distance);
    }
    *normal = shape->normals[face];
    if (distance <= 0 && shape->count > 2) return distance;
    Vec along = perpendicular(*normal), beyond = sub(point, shape->corners[face]);
    if (dot(beyond, along) >= 0) {
        beyond = sub(point, shape->corners[next_corner(shape, face)]);
        if (dot(beyond, along) <= 0) return distance;
    }
    *normal = unit_or(beyond, *normal);
    return length(beyond);
}
