weft_layer(core
    USES values
    API events.h math.h module.h vec2.h weft.h internal/events.h internal/keys.h internal/later.h
        internal/query.h internal/range.h internal/rows.h internal/spawn.h internal/storage.h
    OFFERS core.h keys.h prefabs.h stamps.h tidy.h
    SOURCES checks.c components.c destroy.c events.c hierarchy.c homes.c keys.c loan.c memory.c
        move.c pages.c parallel.c prefabs.c query.c rehome.c report.c schedule.c slabs.c spawn.c
        tidy.c tools.c undo.c walk.c watch.c workers.c world.c)
