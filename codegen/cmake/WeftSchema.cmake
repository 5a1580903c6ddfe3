# weft_add_schema(TARGET SCHEMA): generates SCHEMA's C at build time, adds it to TARGET, and links
# weft::core.

# Functions keep the policies that they were defined under, whatever version the game asks for.
cmake_policy(VERSION 3.21...3.25)

include("${CMAKE_CURRENT_LIST_DIR}/WeftAssets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/WeftNarrow.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/WeftPython.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/WeftRun.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/WeftWindows.cmake")
weft_find_python(WEFT_PYTHON "yaml, jinja2" "python3-yaml python3-jinja2" "pyyaml jinja2")
cmake_path(SET generator NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../weft")
set(WEFT_GENERATOR "${generator}" CACHE INTERNAL "")
unset(generator)

# The outputs are named by the schema's `name`. A faulty schema must not stop the configure step,
# so that the build reports it and the next build needs nothing else.
function(_weft_schema_name schema result)
    cmake_path(GET schema STEM name)
    if(EXISTS "${schema}")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${schema}")
        file(READ "${schema}" text LIMIT 65536)
        if("\n${text}" MATCHES "\nname: +([a-z][a-z0-9_]*)[ \r\n]")
            set(name "${CMAKE_MATCH_1}")
        else()
            execute_process(COMMAND "${WEFT_PYTHON}" -X utf8 "${WEFT_GENERATOR}" name "${schema}"
                OUTPUT_VARIABLE found RESULT_VARIABLE failed OUTPUT_STRIP_TRAILING_WHITESPACE
                ERROR_QUIET)
            if(NOT failed)
                set(name "${found}")
            endif()
        endif()
    endif()
    string(MAKE_C_IDENTIFIER "${name}" name)
    set(${result} "${name}" PARENT_SCOPE)
endfunction()

# The generator leaves unchanged files alone, so a stamp tells the build that it has run.
function(_weft_generate step schema name folder)
    set(copy "")
    string(FIND "${schema}" "${weft_SOURCE_DIR}/schema/" at)
    if(weft_IS_TOP_LEVEL AND NOT WEFT_PACK AND at EQUAL 0)
        set(copy --out "${weft_SOURCE_DIR}/generated")
    endif()
    add_custom_command(OUTPUT "${folder}/${name}.stamp"
        BYPRODUCTS "${folder}/${name}.h" "${folder}/${name}.c"
        COMMAND "${WEFT_PYTHON}" -X utf8 "${WEFT_GENERATOR}" generate "${schema}" --out "${folder}" ${copy}
            --depfile "${folder}/${name}.d" --stamp "${folder}/${name}.stamp"
            --cache "${CMAKE_BINARY_DIR}/weft_cache" ${ARGN}
        DEPENDS "${schema}" "${WEFT_GENERATOR}"
        DEPFILE "${folder}/${name}.d"
        COMMENT "Generating ${name}.h and ${name}.c"
        VERBATIM)
    add_custom_target(${step} DEPENDS "${folder}/${name}.stamp")
endfunction()

function(_weft_output_folder target result)
    set(${result} "${CMAKE_CURRENT_BINARY_DIR}/weft_generated/${target}" PARENT_SCOPE)
endfunction()

function(weft_add_schema target schema)
    cmake_path(ABSOLUTE_PATH schema NORMALIZE)
    _weft_schema_name("${schema}" name)
    _weft_output_folder(${target} folder)
    _weft_program_options(${target} "${folder}/${name}" options)
    _weft_generate(${target}_${name}_schema "${schema}" ${name} "${folder}" ${options})
    add_dependencies(${target} ${target}_${name}_schema)
    _weft_narrow_later(${target} ${target}_${name}_schema "${folder}/${name}.stamp")
    _weft_prepare_for_run(${target})
    _weft_use_utf8(${target})
    _weft_tell_packer(schema ${target} "${name}\t${schema}")
    target_sources(${target} PRIVATE "${folder}/${name}.c")
    set_source_files_properties("${folder}/${name}.c" TARGET_DIRECTORY ${target}
        PROPERTIES GENERATED ON)
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    cmake_path(REPLACE_FILENAME WEFT_GENERATOR cmake/explain_link.py OUTPUT_VARIABLE explain)
    foreach(language C CXX)
        get_target_property(launcher ${target} ${language}_LINKER_LAUNCHER)
        if(NOT launcher)
            set_property(TARGET ${target} PROPERTY ${language}_LINKER_LAUNCHER
                "${WEFT_PYTHON}" -X utf8 -E -S "${explain}" "${folder}")
        endif()
    endforeach()
    # As properties, so that the caller may use either signature of target_link_libraries.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES weft::core)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES weft::core)
endfunction()
