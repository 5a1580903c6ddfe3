#ifndef GAME_H
#define GAME_H

#include "arcade.h"
#include "check.h"

/* The gallery is four rows of ten cells. Two cameras share it: one has three rows. */
enum { CELL = 16, WIDTH = 10 * CELL, HEIGHT = 4 * CELL };

void hang_gallery(weft_World *world);

void check_media(void);
void check_input(const char *bindings_path);

#endif
