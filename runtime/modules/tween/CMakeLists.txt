weft_layer(tween SCHEMA
    USES running tiled
    API tween.h
    SOURCES calls.c complaints.c ease.c followers.c lanes.c later.c place.c tweens.c)
