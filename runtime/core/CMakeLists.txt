target_sources(weft_core PRIVATE
    components.c destroy.c events.c fields.c hierarchy.c homes.c math.c memory.c pages.c parallel.c
    query.c rehome.c report.c schedule.c slabs.c spawn.c tidy.c watch.c workers.c world.c)
