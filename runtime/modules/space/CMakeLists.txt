weft_standard_module(space)
target_sources(weft_core PRIVATE space.c)
