name: cave
import: [weft/tiled, weft/physics, weft/input]

initial:
  Physics: {gravity: [0, 700]}

maps:
  blank: art/cave.tmx   # a tileset, and one empty solid layer
textures:
  slime: art/slime.png
sheets:
  slime: slime
animations:
  hop: {sheet: slime, count: 4}
actions:
  left: [a, left, left_stick_left]
  right: [d, right, left_stick_right]
  up: [w, up, left_stick_up]
  down: [s, down, left_stick_down]
  jump: [space, pad_a]
  rewind: [r, pad_b]
  save: [k]
  load: [l]
axes:
  across: {negative: left, positive: right}
  deep: {negative: up, positive: down}

components:
  Miner:
    fields: {effort: {type: f32, doc: Seconds spent on the tile ahead.}, gold: i32}

prefabs:
  Slime:
    Miner: {}
    Character: {}
    CircleCollider: {radius: 6}
    Sprite: {pivot: [0.5, 0.625]}
    Animator: {animation: hop}

systems:
  generate: {phase: startup, exclusive: true}
  walk: {reads: [Input, Character], writes: [Velocity]}
  dig: {reads: [Input], writes: [Miner, Position], exclusive: true}
  show_gold: {phase: ui, reads: [Miner]}
