weft_standard_module(tiled)
target_sources(weft_core PRIVATE draw.c load.c populate.c)
