/* The spacing of SDL_ttf's own layout. It tells only the kerning of a font's old `kern` table, and
 * lays out by GPOS and in fractions of a pixel, so this measures what it does. */
#ifndef WEFTP_SDL_KERNING_H
#define WEFTP_SDL_KERNING_H

#include <SDL_ttf.h>

#include "base/table.h"

/* As weftp_Media.kerning. `known` keeps the results, and `face` stands for the font at its size. */
int weftp_find_kerning(weftp_Table *known, TTF_Font *font, uint64_t face, int size, uint32_t left,
                       uint32_t right);

#endif
