foreach(module assets canvas space physics ai input audio render tiled tween)
    add_subdirectory(${module})
endforeach()
