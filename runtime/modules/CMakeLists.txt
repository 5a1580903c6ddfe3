foreach(module assets canvas space physics ai input audio render tiled tween ui)
    add_subdirectory(${module})
endforeach()
