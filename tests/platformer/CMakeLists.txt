if(TARGET platformer)
    set(game "${weft_SOURCE_DIR}/game/platformer")
    weft_test(platformer SOURCES platformer_test.c "${game}/menus.c" "${game}/play.c"
        SCHEMA "${game}/platformer.yaml")
endif()
