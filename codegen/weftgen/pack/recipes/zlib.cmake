library(SOURCES *.c EXCEPT gz*.c HEADERS zlib.h zconf.h)
