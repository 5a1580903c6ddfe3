# It takes the lowest layers' objects, not weft::core, so that `weft dump` can build it quickly.
add_executable(weft-dump main.c $<TARGET_OBJECTS:weft_base_layer>
    $<TARGET_OBJECTS:weft_values_layer> $<TARGET_OBJECTS:weft_core_layer>
    $<TARGET_OBJECTS:weft_local_layer> $<TARGET_OBJECTS:weft_save_layer>)
weft_layer(dump INTO weft-dump
    USES save
    SOURCES dump.c stand_in.c)
target_link_libraries(weft_dump_layer PRIVATE weft::jansson)

weft_own_target(weft-dump)
target_compile_options(weft-dump PRIVATE ${WEFT_FLOAT_FLAGS})
target_link_libraries(weft-dump PRIVATE
    weft_dump_headers weft::jansson Threads::Threads ${WEFT_MATH_LIBRARY})
# The empty expression keeps a multi-config generator from adding a folder.
set_target_properties(weft-dump PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${weft_BINARY_DIR}$<0:>")
if(NOT weft_IS_TOP_LEVEL)
    set_target_properties(weft-dump PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
