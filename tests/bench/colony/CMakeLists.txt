if(TARGET weft_colony)
    weft_bench(colony SOURCES colony.c LIBRARIES weft_colony)
endif()
