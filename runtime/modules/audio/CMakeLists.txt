weft_layer(audio SCHEMA
    USES assets local space
    API audio.h
    OFFERS services.h speakers.h
    SOURCES cues.c loops.c mixer.c music.c shots.c voice.c)
