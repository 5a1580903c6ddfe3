#include "vitals/heal.h"

static void heal_system(heal_Row it) { it.health->hp += 10; }

/* Compiled before any game's schema is known, yet it works in each one's worlds. */
weft_Entity admit_patient(weft_World *world) {
    weft_Entity patient = Patient_spawn(world);
    Health_mut(world, patient)->hp++;
    return patient;
}
