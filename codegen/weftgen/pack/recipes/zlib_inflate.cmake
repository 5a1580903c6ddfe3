library(SOURCES src/gzip/adler32.c src/gzip/inffast.c src/gzip/inflate.c src/gzip/inftrees.c
        src/gzip/zutil.c
    HEADERS src/gzip/zlib.h src/gzip/ftzconf.h DEFINES NO_GZIP HAVE_UNISTD_H
        ft_memcpy=memcpy ft_memcmp=memcmp ft_memset=memset)
