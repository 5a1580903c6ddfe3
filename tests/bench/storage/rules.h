/* What each system does to one entity. Weft, the plain arrays and the peers all run these. */
#ifndef RULES_H
#define RULES_H

#include "field.h"

static inline void move_rule(Position *position, const Velocity *velocity, float dt) {
    position->x += velocity->x * dt;
    position->y += velocity->y * dt;
}

static inline void boost_rule(Position *position, const Boost *boost, float dt) {
    position->x += boost->x * dt;
    position->y += boost->y * dt;
}

static inline void chase_rule(Velocity *velocity, const Position *position, const Target *target) {
    float x = target->x - position->x, y = target->y - position->y, distance = sqrtf(x * x + y * y);
    if (distance < 20) return;
    velocity->x = velocity->x * 0.9f + x / distance * 8;
    velocity->y = velocity->y * 0.9f + y / distance * 8;
}

static inline void bounce_rule(Position *position, Velocity *velocity) {
    if (position->x < 0 || position->x > 1000) {
        position->x = position->x < 0 ? 0 : 1000;
        velocity->x = -velocity->x;
    }
    if (position->y < 0 || position->y > 1000) {
        position->y = position->y < 0 ? 0 : 1000;
        velocity->y = -velocity->y;
    }
}

static inline void poison_rule(Health *health, Poison *poison) {
    if (--poison->left < 0) poison->left = 40;
    if (poison->left > 20) health->hp -= poison->dose;
    if (health->hp <= 0) health->hp = health->most;
}

static inline void heal_rule(Health *health) {
    health->hp = health->hp < health->most ? health->hp + 1 : health->most / 4;
}

static inline void shoot_rule(Gun *gun, const Health *health, float dt) {
    gun->cooldown -= dt;
    if (gun->cooldown > 0) return;
    gun->cooldown = health->hp < health->most / 2 ? 0.2f : 0.5f;
    gun->shots++;
}

static inline void animate_rule(Look *look, const Velocity *velocity, float dt) {
    look->age += dt;
    look->frame = (uint32_t)(int32_t)(look->age * 10) % 4 + (velocity && velocity->x < 0 ? 4 : 0);
}

#endif
