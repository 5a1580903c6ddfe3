weft_layer(core
    USES base
    API events.h math.h module.h schema.h vec2.h weft.h world.h internal/events.h internal/query.h
        internal/spawn.h internal/storage.h
    OFFERS core.h visit.h
    SOURCES components.c destroy.c events.c fields.c hierarchy.c homes.c memory.c pages.c parallel.c
        query.c rehome.c report.c schedule.c slabs.c spawn.c tidy.c tools.c walk.c watch.c world.c)
