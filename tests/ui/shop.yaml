name: shop
import: [weft/ui]

sounds:
  ping: ../../game/examples/art/ping.wav
music:
  tune: ../../game/examples/art/tune.wav
themes:
  plain: {size: 20, move_sound: ping}
  large: {size: 40}
actions:
  jump: [space, w, pad_a]
  walk_left: {controls: [a, left_stick_left], player2: [left]}
  shoot: {controls: [mouse_left], title: Fire!}
  pause: {controls: [escape, p], fixed: true}

singletons:
  Stock:
    fields: {sold: i32, jumps: i32, shots: i32, pauses: i32}
events:
  Buy: {input: true, fields: {count: i32}}

systems:
  count_actions: {reads: [Input], writes: [Stock]}
  sell: {handles: Buy, writes: [Stock]}
  show: {phase: ui, emits: [Buy]}
