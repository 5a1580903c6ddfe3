foreach(name layout options typing widgets)
    weft_test(ui-${name} SOURCES ${name}.c SCHEMA shop.yaml)
    # They keep their settings in one file.
    set_tests_properties(ui-${name} PROPERTIES RESOURCE_LOCK shop-settings)
endforeach()
if(TARGET weft::app)
    weft_test(ui-sdl SOURCES sdl.c SCHEMA form.yaml LIBRARIES weft::app weft::sdl)
endif()
