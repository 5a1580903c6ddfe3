weft_layer(space SCHEMA
    USES core
    API space.h
    OFFERS frames.h
    SOURCES space.c)
