set(modules autofit bdf cff pcf pfr psaux pshinter psnames raster sdf sfnt smooth svg truetype type1
    type42)
list(TRANSFORM modules REPLACE ".+" "src/\\0/\\0.c")
set(base base bbox bitmap debug glyph init mm stroke synth system)
list(TRANSFORM base REPLACE ".+" "src/base/ft\\0.c")
library(SOURCES ${base} ${modules} src/cid/type1cid.c src/gzip/ftgzip.c src/lzw/ftlzw.c
        src/winfonts/winfnt.c
    HEADERS include/ft2build.h INCLUDES include DEFINES FT2_BUILD_LIBRARY)
install(DIRECTORY "${SOURCE}/include/freetype" DESTINATION include)
