weft_layer(render SCHEMA
    USES canvas local space
    API render.h
    OFFERS services.h show.h sprite.h
    SOURCES animation.c cameras.c fades.c family.c last_pose.c lens.c particles.c passes.c pose.c services.c
        sheet_frames.c show.c sprite.c textures.c timeline.c)
