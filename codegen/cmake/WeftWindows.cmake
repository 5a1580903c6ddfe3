# Gives a Windows program the manifest that makes its arguments, and the paths that it gives to the
# C library, UTF-8. A program with a .rc or .manifest file among its sources keeps its own.
function(_weft_use_utf8 target)
    set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows")
    if(NOT WIN32)
        return()
    elseif(WEFT_PACK)
        set(options "${CMAKE_BINARY_DIR}/weft_pack/resources.o")
    elseif(MSVC)
        # CMake asks the linker for a manifest itself, and merges those among the sources.
        target_sources(${target} PUBLIC "$<BUILD_INTERFACE:${folder}/utf8.manifest>")
        return()
    else()
        set(options "${CMAKE_BINARY_DIR}/weft_utf8.o")
        if(NOT EXISTS "${options}")
            execute_process(COMMAND "${CMAKE_RC_COMPILER}" -O coff utf8.rc "${options}"
                WORKING_DIRECTORY "${folder}" COMMAND_ERROR_IS_FATAL ANY)
        endif()
    endif()
    set(is_program "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
    set(has_own "$<BOOL:$<FILTER:$<TARGET_PROPERTY:SOURCES>,INCLUDE,[.](rc|manifest)$>>")
    target_link_options(${target} PUBLIC
        "$<BUILD_INTERFACE:$<$<AND:${is_program},$<NOT:${has_own}>>:${options}>>")
endfunction()
