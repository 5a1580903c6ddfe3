weft_layer(audio SCHEMA
    USES space
    API audio.h
    OFFERS cues.h
    SOURCES cues.c)
