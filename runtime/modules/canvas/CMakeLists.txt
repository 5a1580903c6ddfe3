weft_layer(canvas
    USES assets
    API canvas.h
    OFFERS looks.h painter.h passes.h
    SOURCES atlas.c canvas.c font.c font_outlines.c images.c polygon.c raster.c shapes.c sort.c
        text.c turn.c)
