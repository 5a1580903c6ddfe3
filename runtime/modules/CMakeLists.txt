foreach(module assets canvas space physics ai input audio render tiled)
    add_subdirectory(${module})
endforeach()
