weft_layer(values USES base API schema.h world.h OFFERS family.h visit.h SOURCES fields.c)
