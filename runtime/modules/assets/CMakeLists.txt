weft_layer(assets
    USES core
    API assets.h
    SOURCES assets.c)
