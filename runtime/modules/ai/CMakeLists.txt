target_sources(weft_core PRIVATE machine.c tree.c)
