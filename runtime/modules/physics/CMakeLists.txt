weft_layer(physics SCHEMA
    USES space
    API physics.h
    OFFERS services.h
    SOURCES bounce.c cast.c character.c contacts.c services.c forces.c grid.c grid_search.c
        kernel_avx2.c list.c manifold.c mirror.c motion.c pairs.c proxy.c query.c response.c shape.c
        sleep.c solver.c space.c step.c sweep.c)
