# What find_package(weft) finds while a game is packed: the sources, built for the game's target.
if(NOT TARGET weft::core)
    add_subdirectory("${WEFT_DIR}" "${CMAKE_BINARY_DIR}/weft")
endif()
