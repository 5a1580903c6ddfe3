weft_layer(tiled SCHEMA
    USES physics render save
    API tiled.h
    SOURCES carry.c cells.c check.c colliders.c draw.c edit.c first_release.c grid.c load.c memory.c
        notes.c patch.c paths.c plan.c populate.c properties.c settings.c tiles.c)
