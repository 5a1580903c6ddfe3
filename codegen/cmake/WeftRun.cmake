# `weft run` sets WEFT_FOR_RUN. A game's own targets then keep their checks, and trade a little of
# their speed for that of an edit. Options that the game gives a target come later, and win.

# Gives the option for the quickest linker that there is, or "".
function(_weft_quick_linker target result)
    set(${result} "" PARENT_SCOPE)
    get_target_property(whole_program ${target} INTERPROCEDURAL_OPTIMIZATION)
    if(whole_program OR "${CMAKE_C_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}" MATCHES "-flto|-fuse-ld"
            OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
        return()
    endif()
    include(CheckLinkerFlag)
    set(CMAKE_REQUIRED_QUIET ON)
    foreach(linker mold gold lld)
        check_linker_flag(C -fuse-ld=${linker} WEFT_LINKS_WITH_${linker})
        if(WEFT_LINKS_WITH_${linker})
            set(${result} -fuse-ld=${linker} PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

function(_weft_prepare_for_run target)
    if(NOT WEFT_FOR_RUN OR MSVC OR NOT CMAKE_BUILD_TYPE STREQUAL "RelWithDebInfo")
        return()
    endif()
    target_compile_options(${target} BEFORE PRIVATE -O1 -UNDEBUG
        $<$<COMPILE_LANG_AND_ID:C,GNU>:-fno-var-tracking-assignments>)
    _weft_quick_linker(${target} linker)
    target_link_options(${target} BEFORE PRIVATE ${linker})
endfunction()
