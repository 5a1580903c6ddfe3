# Without HarfBuzz it would not see the kerning of most fonts, which is in their GPOS table.
library(SOURCES SDL_ttf.c HEADERS SDL_ttf.h DEFINES TTF_USE_HARFBUZZ=1)
