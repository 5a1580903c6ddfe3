# Recompiles only the files that can see a change in a schema. Every file includes the whole schema,
# so its objects are made to depend on a signal of its own instead: see narrow/signals.py. Where
# that cannot be arranged, they depend on the headers as usual.

option(WEFT_NARROW_REBUILDS "After a schema edit, recompile only the files that can see it" ON)

function(_weft_narrowed_languages target result)
    set(${result} "" PARENT_SCOPE)
    # Such a launcher would come before ours, and take Python for the compiler.
    get_property(global_rule GLOBAL PROPERTY RULE_LAUNCH_COMPILE)
    get_property(folder_rule DIRECTORY PROPERTY RULE_LAUNCH_COMPILE)
    get_property(target_rule TARGET ${target} PROPERTY RULE_LAUNCH_COMPILE)
    if(NOT WEFT_NARROW_REBUILDS OR NOT CMAKE_HOST_UNIX OR NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles"
            OR global_rule OR folder_rule OR target_rule)
        return()
    endif()
    set(languages "")
    foreach(language C CXX)
        if(CMAKE_${language}_COMPILER_ID MATCHES "^(GNU|Clang|AppleClang)$"
                AND NOT CMAKE_${language}_SIMULATE_ID)
            list(APPEND languages ${language})
        endif()
    endforeach()
    set(${result} "${languages}" PARENT_SCOPE)
endfunction()

# Runs at the end of the folder, when the target has its sources, its launchers and all its schemas.
# A source that comes later, or from a generator expression, gets no signal.
function(_weft_narrow target)
    _weft_narrowed_languages(${target} languages)
    if(NOT languages)
        return()
    endif()
    _weft_output_folder(${target} folder)
    get_property(steps DIRECTORY PROPERTY _weft_steps_${target})
    get_property(stamps DIRECTORY PROPERTY _weft_stamps_${target})
    get_target_property(sources ${target} SOURCES)
    get_target_property(source_folder ${target} SOURCE_DIR)
    string(GENEX_STRIP "${sources}" sources)
    list(FILTER sources INCLUDE REGEX "\\.(c|cc|cpp|cxx)$")
    set(listing "")
    set(signals "")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${source_folder}" NORMALIZE)
        string(MD5 signal "${source}")
        string(APPEND listing "${signal}.signal ${source}\n")
        list(APPEND signals "${folder}.narrow/${signal}.signal")
    endforeach()
    list(REMOVE_DUPLICATES signals)
    file(CONFIGURE OUTPUT "${folder}.narrow/sources" CONTENT "@listing@" @ONLY)

    set(python "${WEFT_PYTHON}" -B -E -S)
    set(scripts "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/narrow")
    add_custom_command(OUTPUT "${folder}.narrow/headers" BYPRODUCTS ${signals}
        COMMAND ${python} "${scripts}/signals.py" "${folder}"
        DEPENDS ${stamps} "${folder}.narrow/sources"
        COMMENT "Finding the files of ${target} that see a change"
        VERBATIM)
    list(GET steps 0 step)
    add_custom_target(${step}_signals DEPENDS "${folder}.narrow/headers")
    add_dependencies(${step}_signals ${steps})
    add_dependencies(${target} ${step}_signals)
    foreach(language IN LISTS languages)
        get_property(launcher TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER)
        set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER
            ${python} "${scripts}/launcher.py" "${folder}" ${launcher})
    endforeach()
    # Make notices a change of flags but none of launcher, and must recompile when the signals stop.
    target_compile_definitions(${target} PRIVATE WEFTP_NARROWED)
endfunction()

function(_weft_narrow_later target step stamp)
    get_property(earlier DIRECTORY PROPERTY _weft_steps_${target})
    if(NOT earlier)
        cmake_language(EVAL CODE "cmake_language(DEFER CALL _weft_narrow [[${target}]])")
    endif()
    set_property(DIRECTORY APPEND PROPERTY _weft_steps_${target} ${step})
    set_property(DIRECTORY APPEND PROPERTY _weft_stamps_${target} "${stamp}")
endfunction()
