# Every format that needs no other library.
library(SOURCES src/*.c src/codecs/load_*.c src/codecs/mp3utils.c src/codecs/music_wav.c
        src/codecs/music_ogg_stb.c src/codecs/music_dr*.c src/codecs/music_minimp3.c
    HEADERS include/SDL_mixer.h INCLUDES include src src/codecs
    DEFINES MUSIC_WAV MUSIC_OGG OGG_USE_STB MUSIC_MP3_DRMP3 MUSIC_MP3_MINIMP3 MUSIC_FLAC_DRFLAC)
