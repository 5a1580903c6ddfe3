target_sources(weft_core PRIVATE assets.c flags.c hooks.c loop.c run.c system.c)
