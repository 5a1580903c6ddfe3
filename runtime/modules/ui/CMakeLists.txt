weft_layer(ui SCHEMA
    USES audio input render
    API raw_event.h ui.h
    OFFERS frames.h services.h tree.h
    SOURCES binding.c control_titles.c editor.c events.c field.c focus.c frames.c image.c layout.c
        lists.c options.c paint.c pointer.c services.c tree.c widgets.c)
