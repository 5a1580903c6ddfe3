# Only weft::app refers to these, so a headless program links none of them.
if(WEFT_INSPECTOR)
    target_sources(weft_core PRIVATE
        child.c events.c fields.c history.c inspector.c listing.c notices.c outlines.c overlays.c
        panel.c prefabs.c timing.c tuner.c values.c widgets.c)
endif()
