# One idea each, built as examples/NAME.
foreach(name shapes sprites robots particles cameras tweens controls sound level cave machine tree widgets)
    weft_game(example-${name} ${name}.yaml ${name}.c)
    set_target_properties(example-${name} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${weft_BINARY_DIR}/examples")
endforeach()
