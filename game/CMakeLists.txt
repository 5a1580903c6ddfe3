# A program that gets a window where the build has one, and runs headless where it has not.
function(weft_game target schema)
    add_executable(${target} ${ARGN})
    weft_own_target(${target})
    weft_add_schema(${target} "${schema}")
    if(TARGET weft::app)
        target_link_libraries(${target} PRIVATE weft::app)
    endif()
endfunction()

add_subdirectory(examples)
