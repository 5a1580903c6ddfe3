weft_layer(render SCHEMA
    USES assets space
    API app.h canvas.h render.h
    OFFERS painter.h renderer.h show.h sprite.h
    SOURCES atlas.c canvas.c font.c font_outlines.c images.c lens.c motion.c particles.c polygon.c
        pose.c raster.c shapes.c show.c sort.c sprite.c text.c)
