name: gadgets
import: [weft/input, weft/audio]

actions:
  fire: [pad_a, right_trigger, space]
  left: [left_stick_left]
  right: [left_stick_right]
axes:
  across: {negative: left, positive: right}
sounds:
  ping: ../../game/examples/art/ping.wav
music:
  tune: ../../game/examples/art/tune.wav
