weft_layer(physics SCHEMA
    USES space
    API physics.h
    OFFERS services.h
    SOURCES bounce.c character.c contacts.c forces.c grid.c grid_search.c key_sort.c manifold.c
        mirror.c motion.c pairs.c proxy.c query.c response.c services.c shape.c sleep.c solver.c
        solver_kernel_avx2.c space.c step.c sweep.c time_of_impact.c)
