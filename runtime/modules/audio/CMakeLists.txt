weft_standard_module(audio)
target_sources(weft_core PRIVATE cues.c)
