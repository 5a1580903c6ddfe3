weft_layer(ai
    USES core
    API ai.h internal/ai.h
    SOURCES machine.c tree.c)
