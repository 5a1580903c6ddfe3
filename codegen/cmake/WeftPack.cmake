# `weft pack` sets WEFT_PACK to linux, windows or web. It leaves what it has decided in the build's
# folder weft_pack, and reads there what only CMake knows.

# Makes `target` stand for libraries of weftgen/pack/libraries.py. They need not exist yet: after
# the configure step, `weft pack` builds those that the program links.
function(weft_packed_library target)
    include("${CMAKE_BINARY_DIR}/weft_pack/libraries.cmake")
    if(NOT TARGET ${target})
        add_library(${target} INTERFACE IMPORTED GLOBAL)
    endif()
    foreach(library IN LISTS ARGN)
        # As options, because CMake wants an imported target's include folders to exist.
        list(TRANSFORM ${library}_HEADERS PREPEND -isystem)
        target_compile_options(${target} INTERFACE ${${library}_HEADERS})
        target_link_libraries(${target} INTERFACE ${${library}_LINK})
    endforeach()
endfunction()

# `weft pack` prints this if the program links `target`: what it goes without on this system.
function(weft_pack_note target text)
    _weft_tell_packer(note ${target} "${text}")
endfunction()

function(_weft_begin_pack)
    file(WRITE "${CMAKE_BINARY_DIR}/weft_pack/facts.txt" "")
    # Whatever the game's project has chosen.
    set(WEFT_INSPECTOR OFF PARENT_SCOPE)
endfunction()

function(_weft_tell_packer kind target text)
    if(WEFT_PACK)
        file(APPEND "${CMAKE_BINARY_DIR}/weft_pack/facts.txt" "${kind}\t${target}\t${text}\n")
    endif()
endfunction()

# How a program that links `core` is linked.
function(_weft_link_for_pack core)
    if(WEFT_PACK STREQUAL "web")
        set(script "${weft_SOURCE_DIR}/runtime/base/browser.js")
        # Only the functions between main and the wait for a frame are rewritten so that they can
        # pause. Everything else runs at full speed.
        target_link_options(${core} INTERFACE -O2 "--js-library=${script}" -sASYNCIFY
            -sASYNCIFY_IGNORE_INDIRECT -sASYNCIFY_IMPORTS=weftp_page_wait -sASYNCIFY_STACK_SIZE=65536
            -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sTOTAL_STACK=8MB
            -sEXIT_RUNTIME -sINVOKE_RUN=0 -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,callMain)
        set_property(TARGET ${core} APPEND PROPERTY INTERFACE_LINK_DEPENDS "${script}")
    elseif(WEFT_PACK STREQUAL "windows")
        target_link_options(${core} INTERFACE -static -s -Wl,--gc-sections,--no-insert-timestamp)
        set_property(TARGET ${core} APPEND PROPERTY INTERFACE_LINK_DEPENDS
            "${CMAKE_BINARY_DIR}/weft_pack/resources.o")
    else()
        target_link_options(${core} INTERFACE -static-libgcc $<$<LINK_LANGUAGE:CXX>:-static-libstdc++>
            -s -Wl,--gc-sections,--as-needed)
    endif()
endfunction()
