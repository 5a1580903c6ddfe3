weft_layer(app
    USES save audio input render
    OFFERS pacer.h run.h
    SOURCES flags.c hooks.c loop.c run.c)
