weft_layer(canvas
    USES assets
    API canvas.h
    OFFERS font_bitmap.h looks.h painter.h passes.h
    SOURCES atlas.c canvas.c font.c font_bitmap.c font_outlines.c images.c line_breaks.c polygon.c
        raster.c shapes.c sort.c text.c turn.c)
