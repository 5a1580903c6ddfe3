name: tag
doc: A little of everything that a match must carry.
import: [weft/input, weft/render, weft/audio]

sounds:
  ping: ../../game/examples/art/ping.wav
actions:
  left: [a, left_stick_left]
  right: [d, left_stick_right]
  fire: [space, pad_a]
axes:
  across: {negative: left, positive: right}
enums:
  Ware: [wool, silk]

components:
  Runner:
    requires: [Position]
    key: player
    fields: {player: u8}
  Health:
    fields: {hp: i32 = 100, scratches: {type: u32, saved: false}}
  Dart:
    requires: [Position]
  ThrownBy: {fields: {thrower: entity}, key: thrower, when_gone: destroy}
  Marked: {saved: false}

singletons:
  Tally:
    fields:
      presses: {type: u32, count: 4}
      releases: {type: u32, count: 4}
      bought: {type: u64, count: 4, doc: The sum of the orders' serial numbers.}
      joins: u32
      leaves: u32
      marks: u32
      rain: u64
  Weather: {input: true, fields: {rain: u8}}
  Heard: {local: true, fields: {throws: u32, final_throws: u32}}

events:
  Buy:
    input: true
    fields:
      serial: u32
      count: {type: i32, default: 1, min: 1, max: 9}
      price: f32
      ware: Ware
      target: entity
      note: string(2000)
  Thrown: {fields: {player: u8}}

prefabs:
  Player:
    Health: {}
    CircleShape: {}
    children:
      - {id: view, Camera: {target: root}}
  Missile: {Dart: {}, CircleShape: {radius: 2}, Lifetime: {seconds: 0.5}}

systems:
  seat: {phase: input, handles: PlayerJoined, writes: [Tally], exclusive: true}
  unseat: {phase: input, handles: PlayerLeft, writes: [Tally], exclusive: true}
  buy: {handles: Buy, writes: [Tally]}
  count: {reads: [Input, Weather], writes: [Tally]}
  run:
    reads: [Input, Runner]
    writes: [Position, Health]
    spawns: [Missile]
    edits: [ThrownBy, Marked]
    emits: [Thrown, PlaySound]
  fly: {with: [Dart], writes: [Position]}
  count_marks: {with: [Marked], writes: [Tally]}
  count_new_marks: {added: [Marked], writes: [Tally]}
  hear: {handles: Thrown, local: true, writes: [Heard]}
  hear_finally: {handles: Thrown, local: true, confirmed: true, writes: [Heard]}
