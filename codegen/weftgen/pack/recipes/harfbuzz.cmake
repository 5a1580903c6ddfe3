# It needs nothing of C++'s run time, so a game in C can link it.
enable_language(CXX)
set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG -fno-exceptions -fno-rtti -fno-threadsafe-statics")
library(SOURCES src/harfbuzz.cc HEADERS src/hb*.h
    DEFINES HAVE_FREETYPE HB_NO_MT HB_NO_AAT HB_NO_BITMAP HB_NO_BUFFER_MESSAGE HB_NO_BUFFER_SERIALIZE
        HB_NO_BUFFER_VERIFY HB_NO_CFF HB_NO_COLOR HB_NO_DRAW HB_NO_MATH HB_NO_META HB_NO_MMAP
        HB_NO_NAME HB_NO_OPEN HB_NO_STYLE HB_NO_SUBSET_LAYOUT)
