name: level
import: [weft/tiled, weft/physics, weft/input]

initial:
  Physics: {gravity: [0, 700]}

maps:
  hills: art/hills.tmx
textures:
  slime: art/slime.png
sheets:
  slime: slime
animations:
  hop: {sheet: slime, count: 4}
actions:
  left: [a, left, left_stick_left]
  right: [d, right, left_stick_right]
  jump: [space, up, pad_a]
axes:
  walk: {negative: left, positive: right}

components:
  Walker:
    fields: {speed: f32 = 60}
  Treasure:
    fields: {worth: i32 = 1}
singletons:
  Purse:
    fields: {coins: i32}

# The map's objects of class Hero and Coin spawn these.
prefabs:
  Hero:
    Walker: {}
    Character: {max_slope: 0.9}
    CircleCollider: {radius: 6}
    Sprite: {pivot: [0.5, 0.625]}
    Animator: {animation: hop}
  Coin:
    Treasure: {}
    CircleCollider: {radius: 5}
    Sensor: {}

queries:
  heroes: {with: [Walker]}

systems:
  set_up: {phase: startup, exclusive: true}
  walk: {reads: [Input, Walker, Character], writes: [Velocity, Sprite]}
  collect: {handles: ContactBegin, for: [a, b], reads: [Treasure], writes: [Purse], destroys: true}
  show_purse: {phase: ui, reads: [Purse]}
