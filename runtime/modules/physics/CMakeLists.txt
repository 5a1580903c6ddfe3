weft_layer(physics SCHEMA
    USES space
    API physics.h
    OFFERS services.h
    SOURCES attachment.c body.c broad_phase.c character.c collider.c constraint_graph.c contact.c
        contact_constraint.c continuous.c fingerprint.c forces.c grid.c grid_search.c integrate.c
        island.c key_sort.c layers.c manifold.c mirror.c narrow_phase.c pairs.c physics_world.c
        query.c restitution.c row.c seam.c services.c shape.c sleep.c solver.c solver_kernel_avx2.c
        step.c time_of_impact.c validate.c)
