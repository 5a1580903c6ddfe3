/* What the mixer needs of a platform: it decodes files, and asks for what to play. */
#ifndef WEFTP_AUDIO_SPEAKERS_H
#define WEFTP_AUDIO_SPEAKERS_H

#include <weft/types.h>

/* A frame is a left and a right sample. */
enum { WEFTP_FRAMES_A_SECOND = 44100 };

typedef struct weftp_AudioDevice weftp_AudioDevice;
/* Music that is decoded while it plays. Only one can play at a time. */
typedef struct weftp_Stream weftp_Stream;

/* A whole file, decoded. */
typedef struct weftp_Clip {
    const int16_t *samples;
    size_t frames;
    void *handle; /* the platform's own; NULL for no clip */
} weftp_Clip;

/* Called from any thread, with the device locked. The samples hold the stream that is playing, or
 * silence, and it replaces them with what is to be heard. */
typedef void weftp_Mix(void *context, int16_t *samples, size_t frames);

/* None of the others may be called between `lock` and `unlock`. */
typedef struct weftp_Speakers {
    weftp_AudioDevice *(*open)(weftp_Mix *mix, void *context, weft_Error *error);
    void (*close)(weftp_AudioDevice *device);
    void (*lock)(weftp_AudioDevice *device);
    void (*unlock)(weftp_AudioDevice *device);

    bool (*load_clip)(const char *path, weftp_Clip *clip, weft_Error *error);
    void (*free_clip)(weftp_Clip clip);
    weftp_Stream *(*load_stream)(const char *path, weft_Error *error);
    /* It stops, if it is playing. */
    void (*free_stream)(weftp_Stream *stream);
    /* From its start. NULL only stops the last one. */
    void (*play_stream)(weftp_Stream *stream, bool loop);
} weftp_Speakers;

#endif
