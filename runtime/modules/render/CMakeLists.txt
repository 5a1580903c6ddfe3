weft_layer(render SCHEMA
    USES canvas space
    API render.h
    OFFERS services.h show.h sprite.h
    SOURCES last_pose.c lens.c motion.c particles.c pose.c services.c show.c sprite.c textures.c)
