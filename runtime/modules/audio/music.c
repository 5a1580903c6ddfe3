/* Following Audio.music. A device has one stream, so a track with a `fade` is kept as a clip, and
 * can then overlap any other. */
#include "mixer.h"

static weftp_Voice *voice_of(weftp_Mixer *mixer, const weftp_Track *track) {
    return &mixer->voices[WEFTP_FIRST_TRACK_VOICE + (track - mixer->tracks)];
}

static weftp_Gain gain_of(const weftp_Mixer *mixer, size_t index, float volume) {
    weft_Track id = weft_track_names(mixer->world)->items[index].id;
    float gain = weftp_share(volume * weft_track_entry(mixer->world, id)->volume);
    return (weftp_Gain){gain, gain};
}

static void stop_stream(weftp_Mixer *mixer) {
    if (!mixer->streaming) return;
    mixer->speakers->play_stream(NULL, false);
    mixer->speakers->lock(mixer->device);
    voice_of(mixer, mixer->streaming)->playing = false;
    mixer->speakers->unlock(mixer->device);
    mixer->streaming = NULL;
}

/* One that is still fading out comes back from where it is. */
static void bring_in(weftp_Mixer *mixer, size_t index, bool loop, float seconds, float volume) {
    weftp_Track *track = &mixer->tracks[index];
    weftp_Voice *voice = voice_of(mixer, track);
    if (track->stream && track != mixer->streaming) stop_stream(mixer);
    mixer->speakers->lock(mixer->device);
    bool starts = !voice->playing;
    if (starts) {
        *voice = weftp_start_voice(track->clip, gain_of(mixer, index, volume), 1);
        voice->streams = track->stream != NULL;
        voice->playing |= voice->streams;
        voice->loops = loop;
        voice->fade = seconds > 0 ? 0 : 1;
    }
    weftp_fade_in(voice, seconds);
    mixer->speakers->unlock(mixer->device);
    if (!starts || !track->stream) return;
    mixer->speakers->play_stream(track->stream, loop);
    mixer->streaming = track;
}

static void change_track(weftp_Mixer *mixer, weft_Track next, float volume) {
    const weft_Names *names = weft_track_names(mixer->world);
    const weft_MusicAsset *from = weft_track_entry(mixer->world, mixer->playing);
    const weft_MusicAsset *to = weft_track_entry(mixer->world, next);
    float seconds = to && to->fade > 0 ? to->fade : from ? from->fade : 0;
    if (from) {
        weftp_Track *last = &mixer->tracks[weft_names_index(names, mixer->playing)];
        mixer->speakers->lock(mixer->device);
        weftp_fade_out(voice_of(mixer, last), seconds);
        mixer->speakers->unlock(mixer->device);
        if (last == mixer->streaming && seconds == 0) stop_stream(mixer);
    }
    if (to) bring_in(mixer, (size_t)weft_names_index(names, next), to->loop, seconds, volume);
    mixer->playing = next;
}

void weftp_follow_music(weftp_Mixer *mixer, float volume) {
    weft_Track wanted = weft_Audio_get(mixer->world)->music;
    if (wanted != mixer->playing) change_track(mixer, wanted, volume);
    mixer->speakers->lock(mixer->device);
    for (size_t i = 0; i < mixer->track_count; i++)
        voice_of(mixer, &mixer->tracks[i])->goal = gain_of(mixer, i, volume);
    bool has_faded = mixer->streaming && !voice_of(mixer, mixer->streaming)->playing;
    mixer->speakers->unlock(mixer->device);
    if (has_faded) stop_stream(mixer);
}
