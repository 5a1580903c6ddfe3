weft_layer(tiled SCHEMA
    USES physics render
    API tiled.h
    SOURCES draw.c load.c paths.c populate.c)
