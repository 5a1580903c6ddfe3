name: weft_audio
prefix: weft_
doc: Sounds and music.
import: [weft/space]
include: [weft/audio.h]

catalogs:
  sounds: {type: sound, entry: SoundAsset}
  music: {type: track, entry: MusicAsset}

structs:
  SoundAsset:
    fields:
      file: file
      volume: {type: f32, default: 1, min: 0, max: 1}
      voices: {type: u8, default: 4, min: 1, doc: How many may play at once; the oldest gives way.}
  MusicAsset:
    fields:
      file: file
      volume: {type: f32, default: 1, min: 0, max: 1}
      loop: bool = true

components:
  Listener:
    doc: Sounds are heard from the nearest of these; with none, from the nearest camera.
    requires: [Position]

singletons:
  Audio:
    fields:
      music: {type: track, doc: What should be playing.}
      volume: {type: f32, default: 1, min: 0, max: 1}
      sound_volume: {type: f32, default: 1, min: 0, max: 1}
      music_volume: {type: f32, default: 1, min: 0, max: 1}
      pan_distance: {type: f32, default: 500, min: 0, doc: This far to a side only one ear hears.}
      fade_start: {type: f32, default: 500, min: 0, doc: Sounds begin to fade at this distance.}
      fade_end: {type: f32, default: 1500, min: 0, doc: Beyond this distance they are silent.}
  Volume:
    doc: The player's own, on top of the game's in Audio. It outlasts a load.
    settings: true
    fields:
      master: {type: f32, default: 1, min: 0, max: 1}
      sounds: {type: f32, default: 1, min: 0, max: 1}
      music: {type: f32, default: 1, min: 0, max: 1}

events:
  PlaySound:
    fields:
      sound: sound
      decibels: {type: f32, doc: Added to the sound's volume; -6 halves it.}
      positional: {type: bool, doc: Pan and fade it by the position.}
      position: vec2

queries:
  listeners: {reads: [Position], with: [Listener]}

systems:
  queue_sounds: {phase: late, handles: PlaySound, reads: [Audio], serial: true}
