name: widgets
import: [weft/ui]

sounds:
  ping: art/ping.wav
themes:
  plain: {move_sound: ping}
actions:
  wave: [e, pad_x]

singletons:
  Form:
    local: true
    fields:
      name: string(31)
      trade: i32
      strength: f32 = 5
      left_handed: bool
      town: i32
      in_options: bool
  Guild:
    fields: {members: i32, newest: string(31)}

events:
  Enrol: {input: true, fields: {name: string(31)}}

systems:
  show_form: {phase: ui, reads: [Guild], writes: [Form], emits: [Enrol]}
  enrol: {handles: Enrol, writes: [Guild]}
