weft_layer(input SCHEMA
    USES core
    API input.h
    OFFERS services.h
    SOURCES bindings.c controls.c services.c state.c)
