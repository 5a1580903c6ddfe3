weft_standard_module(input)
target_sources(weft_core PRIVATE bindings.c controls.c state.c)
