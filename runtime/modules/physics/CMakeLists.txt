weft_layer(physics SCHEMA
    USES space
    API physics.h
    OFFERS services.h
    SOURCES attachment.c body.c broad_phase.c bullets.c character.c collider.c concave.c
        constraint_graph.c constraints.c contact.c contact_events.c contact_update.c
        crossings.c description.c driven.c figure.c fingerprint.c flight.c forces.c grid.c
        grid_pairs.c grid_search.c integrate.c island.c joint.c joint_batch.c joint_spec.c kernels.c
        kernels_avx2.c key_sort.c layers.c manifold.c mirror.c mover.c narrow_phase.c pairs.c
        paths.c physics_world.c query.c replaced_contacts.c restitution.c row.c seam.c services.c shape.c sleep.c
        solver.c step.c sweep.c time_of_impact.c validate.c wall_sweep.c)
