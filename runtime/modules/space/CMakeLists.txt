weft_layer(space SCHEMA
    USES core
    API space.h
    SOURCES space.c)
