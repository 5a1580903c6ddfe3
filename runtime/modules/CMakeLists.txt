foreach(module assets canvas space physics ai input audio render tiled ui)
    add_subdirectory(${module})
endforeach()
