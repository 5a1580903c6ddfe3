# Every format that needs no other library. From 2.8 on, the files are in src/ and include/.
set(formats BMP GIF JPG LBM PCX PNG PNM QOI SVG TGA XCF XPM XV)
list(TRANSFORM formats PREPEND LOAD_)
library(SOURCES IMG*.c src/IMG*.c EXCEPT IMG_xxx.c src/IMG_xxx.c
    HEADERS SDL_image.h include/SDL_image.h INCLUDES . include DEFINES USE_STBIMAGE ${formats})
