/* Entities that follow paths. Their places are written before the physics phase, so a platform
 * carries what stands on it in the same step. */
#include <math.h>

#include "core/core.h"
#include "shared.h"
#include "space/frames.h"
#include "weft_tiled.h"
#include "weft_tween/follow_paths.h"

#define LENGTH_OF(list)                                                                            \
    ((list).count < sizeof((list).items) / sizeof *(list).items                                    \
         ? (list).count                                                                            \
         : sizeof((list).items) / sizeof *(list).items)

typedef struct Line {
    const weft_Vec2 *points;
    size_t count;
    size_t segments; /* as many as the points, if it is closed */
    double length;
} Line;

typedef struct Spot {
    weft_Vec2 at, heading;
} Spot;

static weft_Vec2 segment_of(const Line *line, size_t i) {
    return weft_vec2_sub(line->points[(i + 1) % line->count], line->points[i]);
}

static Line find_line(const weft_World *world, weft_Entity entity, bool closed) {
    const weft_Path *path = weft_Path_get(world, entity);
    const weft_MapPath *drawn = weft_MapPath_get(world, entity);
    Line line = {0};
    if (drawn) line = (Line){drawn->points.items, LENGTH_OF(drawn->points), 0, 0};
    if (path && !line.count) line = (Line){path->points.items, LENGTH_OF(path->points), 0, 0};
    if (line.count) line.segments = closed ? line.count : line.count - 1;
    for (size_t i = 0; i < line.segments; i++)
        line.length += weft_vec2_length(segment_of(&line, i));
    return line;
}

/* Beyond its ends, where an easing may overshoot, the line goes straight on. */
static Spot spot_at(const Line *line, double distance) {
    Spot spot = {line->points[0], {0, 0}};
    double begins = 0;
    for (size_t i = 0; i < line->segments; i++) {
        weft_Vec2 segment = segment_of(line, i);
        double length = weft_vec2_length(segment);
        if (length == 0) continue;
        float share = (float)((distance - begins) / length);
        spot.heading = segment;
        spot.at = share == 1 ? line->points[(i + 1) % line->count]
                             : weft_vec2_add_scaled(line->points[i], segment, share);
        begins += length;
        if (distance <= begins) break;
    }
    return spot;
}

static double eased_distance(const weft_PathFollower *follower, double length) {
    if (follower->ease == weft_Ease_linear || length == 0) return follower->distance;
    float share = (float)(follower->distance / length);
    if (follower->backwards) return (1 - weft_ease(follower->ease, 1 - share)) * length;
    return weft_ease(follower->ease, share) * length;
}

/* Each of these gives the seconds that are left. */
static double rest(weft_PathFollower *follower, double seconds) {
    double resting = follower->resting > 0 ? follower->resting : 0;
    follower->resting = resting > seconds ? (float)(resting - seconds) : 0;
    return resting > seconds ? 0 : seconds - resting;
}

static double travel(weft_PathFollower *follower, double length, double seconds, bool *arrives) {
    double ahead = follower->backwards ? follower->distance : length - follower->distance;
    double reach = follower->speed * seconds;
    *arrives = reach >= ahead - length * WEFTP_END_TOLERANCE;
    if (!*arrives) {
        follower->distance += follower->backwards ? -reach : reach;
        return 0;
    }
    follower->distance = follower->backwards ? 0 : length;
    return reach > ahead ? (reach - ahead) / follower->speed : 0;
}

/* One that jumps back to the start rests at the end first. */
static bool wrap(weft_PathFollower *follower, double length) {
    bool wraps = follower->mode == weft_PathMode_around || follower->mode == weft_PathMode_again;
    if (!wraps || follower->distance != (follower->backwards ? 0 : length)) return false;
    follower->distance = length - follower->distance;
    return follower->mode == weft_PathMode_again;
}

/* Gives whether it has jumped. Whole rounds within one step are skipped, and send no events. */
static bool advance(weft_follow_paths_Row it, double length) {
    weft_PathFollower *follower = it.path_follower;
    bool jumped = false;
    for (double seconds = it.dt; (seconds = rest(follower, seconds)) > 0;) {
        bool arrives = false;
        if (!(follower->speed > 0)) break;
        jumped |= wrap(follower, length);
        seconds = travel(follower, length, seconds, &arrives);
        if (!arrives) break;
        if (length > 0 || follower->mode == weft_PathMode_once)
            weft_PathEnd_emit(it.outbox, (weft_PathEnd){it.entity, follower->backwards});
        follower->finished = follower->mode == weft_PathMode_once;
        if (follower->finished || length == 0) break;
        follower->backwards ^= follower->mode == weft_PathMode_back_and_forth;
        follower->resting = follower->wait > 0 ? follower->wait : 0;
        seconds = fmod(seconds, 2 * (length / follower->speed + follower->resting));
    }
    return jumped;
}

static weft_Vec2 position_of(const weft_World *world, weft_Entity entity) {
    const weft_Position *position = weft_Position_get(world, entity);
    return position ? WEFT_XY(position) : weft_vec2(0, 0);
}

static float angle_of(const weft_World *world, weft_Entity entity) {
    const weft_Rotation *rotation = weft_Rotation_get(world, entity);
    return rotation ? rotation->angle : 0;
}

static weft_Vec2 turned(weft_Vec2 vector, float angle) {
    return weftp_point_in_frame(weft_vec2(0, 0), angle, vector);
}

static Spot out_of_frame(const weft_World *world, weft_Entity frame, Spot spot) {
    float angle = angle_of(world, frame);
    if (weftp_is_mirrored(world, frame)) spot.at.x *= -1, spot.heading.x *= -1;
    return (Spot){weftp_point_in_frame(position_of(world, frame), angle, spot.at),
                  turned(spot.heading, angle)};
}

static Spot into_frame(const weft_World *world, weft_Entity frame, Spot spot) {
    float angle = -angle_of(world, frame);
    spot = (Spot){turned(weft_vec2_sub(spot.at, position_of(world, frame)), angle),
                  turned(spot.heading, angle)};
    if (weftp_is_mirrored(world, frame)) spot.at.x *= -1, spot.heading.x *= -1;
    return spot;
}

/* An entity's own path starts where the entity was, and goes along when something else moves it. */
static Spot on_own_path(weft_PathFollower *follower, weft_LocalTransform now, Spot spot) {
    weft_Vec2 at = {now.x, now.y}, moved = weft_vec2_sub(at, follower->latest);
    follower->origin = follower->started ? weft_vec2_add(follower->origin, moved) : at;
    if (!follower->started) follower->angle = now.angle;
    follower->latest = weftp_point_in_frame(follower->origin, follower->angle, spot.at);
    return (Spot){follower->latest, turned(spot.heading, follower->angle)};
}

static bool put(weft_World *world, weft_Entity entity, uint32_t id, const void *value,
                size_t size) {
    return weftp_overwrite(world, entity, id, value, size) || weft_set(world, entity, id, value);
}

static void move_to(weft_follow_paths_Row it, weft_Entity path, Spot spot) {
    weft_World *world = it.world;
    weft_PathFollower *follower = it.path_follower;
    weft_Entity parent = weft_parent(world, it.entity);
    const weft_LocalTransform *local =
        weft_is_null(parent) ? NULL : weft_LocalTransform_get(world, it.entity);
    if (weft_same(path, it.entity)) {
        weft_Vec2 at = position_of(world, it.entity);
        weft_LocalTransform in_world = {at.x, at.y, angle_of(world, it.entity)};
        spot = on_own_path(follower, local ? *local : in_world, spot);
    } else if (!local || !weft_same(path, parent)) {
        spot = out_of_frame(world, path, spot);
        if (local) spot = into_frame(world, parent, spot);
    }
    bool turns = follower->turns && (spot.heading.x != 0 || spot.heading.y != 0);
    weft_Rotation rotation = {turns ? weft_vec2_angle(spot.heading) : local ? local->angle : 0};
    weft_LocalTransform transform = {spot.at.x, spot.at.y, rotation.angle};
    weft_Position position = {spot.at.x, spot.at.y};
    if (local) {
        put(world, it.entity, weft_LocalTransform_id(world), &transform, sizeof transform);
        return;
    }
    put(world, it.entity, weft_Position_id(world), &position, sizeof position);
    if (turns && !put(world, it.entity, weft_Rotation_id(world), &rotation, sizeof rotation))
        weft_fail(world, "out of memory for a path's follower");
}

static void weft_follow_paths_system(weft_follow_paths_Row it) {
    weft_PathFollower *follower = it.path_follower;
    weft_Entity path = weft_is_null(follower->path) ? it.entity : follower->path;
    bool is_paused = it.time->paused && !follower->ignores_pause;
    if (follower->finished || (is_paused && follower->started) || !weft_alive(it.world, path))
        return;
    Line line = find_line(it.world, path, follower->mode == weft_PathMode_around);
    if (!line.count || !isfinite(line.length) || !isfinite(follower->speed)) {
        weftp_complain(it.world, "cannot follow a path", it.entity,
                       line.count ? "its points and the speed must be finite"
                                  : "it needs a Path or a MapPath with points, there or on 'path'");
        return;
    }
    if (!(follower->distance > 0)) follower->distance = 0;
    if (follower->distance > line.length) follower->distance = line.length;
    if (!follower->started && follower->backwards && follower->distance == 0)
        follower->distance = line.length;

    bool jumped = !is_paused && advance(it, line.length);
    Spot spot = spot_at(&line, eased_distance(follower, line.length));
    if (follower->backwards) spot.heading = weft_vec2_scale(spot.heading, -1);
    move_to(it, path, spot);
    if (jumped || !follower->started) weftp_mark_jump(it.world, it.entity);
    follower->started = true;
}
