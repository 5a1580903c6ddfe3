name: sprites
import: [weft/render]

textures:
  slime: art/slime.png
sheets:
  slime: {texture: slime, width: 16, height: 16}
animations:
  hop: {sheet: slime, count: 4, fps: 8}
  melt: {sheet: slime, first: 4, count: 4, fps: 6, loop: false}

prefabs:
  Slime:
    Sprite: {pivot: [0.5, 1], y_sort: true}
    Animator: {animation: hop}
    Velocity: {}

systems:
  spawn_slime: {every: 6, exclusive: true}
  wander: {reads: [Velocity], writes: [Position, Animator]}
  remove_puddle: {handles: AnimationEnd, for: entity, destroys: true}
