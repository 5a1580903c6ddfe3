weft_layer(input SCHEMA
    USES core
    API input.h
    SOURCES bindings.c controls.c state.c)
