weft_layer(app
    USES save audio input render ui
    API app.h net.h
    OFFERS network.h platform.h tools.h
    SOURCES controls.c display.c events.c flags.c handover.c hooks.c life.c loop.c monkey.c
        online.c picture.c rollback_check.c settings.c slots.c steps.c supervisor.c world.c)
target_link_libraries(weft_app_layer PRIVATE weft::jansson)
