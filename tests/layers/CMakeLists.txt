# What test_layers.py needs to know: each layer's objects, and the folders that it sees.
get_property(layers GLOBAL PROPERTY WEFT_LAYERS)
foreach(layer IN LISTS layers)
    set(target weft_${layer}_layer)
    file(GENERATE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>/${layer}.txt" CONTENT
        "$<TARGET_OBJECTS:${target}>\n$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>\n")
endforeach()
weft_pytest(layers test_layers.py)
set_property(TEST layers APPEND PROPERTY ENVIRONMENT
    "WEFT_LAYERS=${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>" "CC=${CMAKE_C_COMPILER}")
