weft_layer(inspect
    USES app physics
    OFFERS inspector.h
    SOURCES deeds.c events.c fields.c follow.c history.c initial.c inspector.c listing.c notices.c
        outlines.c overlays.c panel.c places.c prefabs.c retune.c timing.c tuner.c typing.c
        values.c)
target_link_libraries(weft_inspect_layer PRIVATE weft::jansson)
