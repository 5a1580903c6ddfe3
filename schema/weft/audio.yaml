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
      pitch: {type: f32, default: 1, min: 0.0625, max: 16, doc: 2 is an octave higher and twice as fast.}
      pitch_range: {type: f32, min: 0, max: 0.9, doc: "Each time, the pitch is off by up to this share."}
  MusicAsset:
    fields:
      file: file
      volume: {type: f32, default: 1, min: 0, max: 1}
      loop: bool = true
      fade: {type: f32, min: 0, max: 600, doc: "Seconds to cross-fade to or from it. With any, it is kept decoded."}

components:
  Listener:
    doc: Sounds are heard from the nearest of these; with none, from the nearest camera.
    requires: [Position]
  LoopingSound:
    doc: Plays over and over while the entity has it, from its Position if it has one.
    fields:
      sound: sound
      decibels: {type: f32, doc: Added to the sound's volume; -6 halves it.}
      pitch: {type: f32, default: 1, min: 0, doc: Multiplies the sound's own. 0 counts as 1.}
      everywhere: {type: bool, doc: It is not panned or faded by its Position.}
      ignores_pause: bool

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
      pitch: {type: f32, min: 0, doc: Multiplies the sound's own. 0 counts as 1.}

queries:
  listeners: {reads: [Position], with: [Listener]}
  looping_sounds: {reads: [LoopingSound, Position], optional: [Position]}

systems:
  queue_sounds: {phase: late, handles: PlaySound, lookups: [Audio], serial: true}
