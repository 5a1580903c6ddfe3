weft_layer(running USES core SOURCES by_hand.c later.c plan.c random.c reduce.c)
