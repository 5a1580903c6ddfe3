weft_layer(canvas
    USES assets
    API canvas.h
    OFFERS font_bitmap.h looks.h painter.h passes.h
    SOURCES atlas.c canvas.c font.c font_outlines.c images.c polygon.c raster.c shapes.c sort.c
        text.c)
target_sources(weft_canvas_layer PRIVATE font_bitmap.c line_breaks.c)
