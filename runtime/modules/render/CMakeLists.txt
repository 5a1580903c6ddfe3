weft_standard_module(render)
target_sources(weft_core PRIVATE
    atlas.c canvas.c font.c font_outlines.c images.c lens.c motion.c particles.c polygon.c pose.c
    raster.c shapes.c show.c sort.c sprite.c table.c text.c)
