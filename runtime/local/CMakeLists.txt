weft_layer(local USES core OFFERS local.h SOURCES commands.c inbox.c local.c player.c value_hash.c)
