# The runtime is built in layers, and each sees only the headers of those that it uses.
#
# No layer has runtime/ or runtime/include on its include path. It has a folder of the build instead
# for each layer that it uses, which holds a one-line stand-in for each header that layer offers.

function(_weft_offer folder name header)
    file(CONFIGURE OUTPUT "${folder}/${name}" CONTENT "#include \"@header@\"\n" @ONLY)
    list(REMOVE_ITEM withdrawn "${name}")
    set(withdrawn "${withdrawn}" PARENT_SCOPE)
endfunction()

# weft_layer(NAME ...) builds the current folder into the library INTO, or else weft::core.
#   USES     the layers directly below it; it sees what they see
#   API      its headers in include/weft
#   OFFERS   its own headers that the layers above may include, as "NAME/HEADER"
#   SCHEMA   it has one in schema/weft, whose generated headers it offers too
function(weft_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "SCHEMA" "INTO" "SOURCES;USES;API;OFFERS")
    set(folder "${weft_BINARY_DIR}/layers/${name}")
    file(GLOB_RECURSE withdrawn RELATIVE "${folder}" "${folder}/*.h")
    foreach(header IN LISTS arg_API)
        _weft_offer("${folder}" weft/${header} "${weft_SOURCE_DIR}/runtime/include/weft/${header}")
    endforeach()
    foreach(header IN LISTS arg_OFFERS)
        _weft_offer("${folder}" ${name}/${header} "${CMAKE_CURRENT_SOURCE_DIR}/${header}")
    endforeach()
    foreach(header IN LISTS withdrawn)
        file(REMOVE "${folder}/${header}")
    endforeach()

    add_library(weft_${name}_headers INTERFACE)
    target_include_directories(weft_${name}_headers INTERFACE "${folder}")
    list(TRANSFORM arg_USES REPLACE ".+" "weft_\\0_headers")
    target_link_libraries(weft_${name}_headers INTERFACE ${arg_USES})
    target_link_libraries(weft_private_headers INTERFACE weft_${name}_headers)
    if(arg_SCHEMA)
        set(generated "${weft_BINARY_DIR}/standard/${name}")
        _weft_generate(weft_${name}_schema "${weft_SOURCE_DIR}/schema/weft/${name}.yaml"
            weft_${name} "${generated}")
        target_include_directories(weft_${name}_headers INTERFACE "${generated}")
        add_dependencies(weft_${name}_headers weft_${name}_schema)
    endif()

    add_library(weft_${name}_layer OBJECT EXCLUDE_FROM_ALL ${arg_SOURCES})
    weft_own_target(weft_${name}_layer)
    set_target_properties(weft_${name}_layer PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_definitions(weft_${name}_layer PRIVATE WEFTP_LAYER)
    target_compile_options(weft_${name}_layer PRIVATE ${WEFT_FLOAT_FLAGS})
    target_link_libraries(weft_${name}_layer PRIVATE weft_${name}_headers)
    set_property(GLOBAL APPEND PROPERTY WEFT_LAYERS ${name})
    if(NOT arg_INTO)
        set(arg_INTO weft_core)
    endif()
    target_sources(${arg_INTO} PRIVATE $<TARGET_OBJECTS:weft_${name}_layer>)
endfunction()

# Every layer's headers, for tests and benchmarks that look inside.
add_library(weft_private_headers INTERFACE)
target_include_directories(weft_private_headers INTERFACE
    "${weft_SOURCE_DIR}/runtime" "${weft_SOURCE_DIR}/runtime/modules")
