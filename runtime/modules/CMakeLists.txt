foreach(module assets space physics ai input audio render tiled)
    add_subdirectory(${module})
endforeach()
