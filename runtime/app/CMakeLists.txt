weft_layer(app
    USES save audio input render ui
    API app.h
    OFFERS platform.h tools.h
    SOURCES controls.c display.c events.c flags.c hooks.c life.c loop.c picture.c settings.c
        slots.c steps.c world.c)
