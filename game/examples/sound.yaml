name: sound
import: [weft/render, weft/audio]

sounds:
  ping: {file: art/ping.wav, pitch_range: 0.1}
music:
  tune: {file: art/tune.wav, volume: 0.5, fade: 2}
initial:
  Audio: {music: tune}

prefabs:
  Bell:
    Position: {x: 400, y: 300}
    Velocity: {x: 500}
    CircleShape: {radius: 24, color: "#ffd166"}

systems:
  set_up: {phase: startup, exclusive: true}
  swing: {writes: [Position, Velocity], emits: [PlaySound]}
