library(HEADERS xxhash.h)
