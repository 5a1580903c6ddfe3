#include "boosting/boost.h"
#include "mixed/animate.h"
#include "mixed/bounce.h"
#include "mixed/chase.h"
#include "mixed/heal.h"
#include "mixed/poison.h"
#include "mixed/shoot.h"
#include "moving/move.h"
#include "rules.h"

static void move_system(move_Row it) { move_rule(it.position, it.velocity, it.dt); }
static void boost_system(boost_Row it) { boost_rule(it.position, it.boost, it.dt); }
static void chase_system(chase_Row it) { chase_rule(it.velocity, it.position, it.target); }
static void bounce_system(bounce_Row it) { bounce_rule(it.position, it.velocity); }
static void poison_system(poison_Row it) { poison_rule(it.health, it.poison); }
static void heal_system(heal_Row it) { heal_rule(it.health); }
static void shoot_system(shoot_Row it) { shoot_rule(it.gun, it.health, it.dt); }
static void animate_system(animate_Row it) { animate_rule(it.look, it.velocity, it.dt); }
