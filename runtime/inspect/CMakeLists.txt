weft_layer(inspect
    USES app physics ai
    OFFERS inspector.h
    SOURCES deeds.c events.c fields.c history.c initial.c inspector.c listing.c notices.c
        outlines.c overlays.c panel.c patches.c places.c prefabs.c retune.c tables.c timing.c
        tuner.c typing.c values.c)
target_link_libraries(weft_inspect_layer PRIVATE weft::jansson)
