name: show
import: [weft/input, weft/audio, weft/render]

actions:
  fire: [space, enter]
sounds:
  ping: {file: ../../game/examples/art/ping.wav, voices: 2}
  drone: {file: ../../game/examples/art/tune.wav, voices: 200}
music:
  tune: ../../game/examples/art/tune.wav
