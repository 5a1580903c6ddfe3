name: show
import: [weft/input, weft/audio, weft/render]

actions:
  fire: [space, enter]
sounds:
  ping: ../../game/examples/art/ping.wav
music:
  tune: ../../game/examples/art/tune.wav
