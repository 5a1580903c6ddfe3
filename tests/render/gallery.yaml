name: gallery
import: [weft/render]

textures:
  quarters: art/quarters.png   # red, green, blue and white
  blurred: {file: art/quarters.png, smooth: true}
  yellow: art/yellow.png
  broken: art/broken.png
  slime: ../../game/examples/art/slime.png
sheets:
  quarters: {texture: quarters, width: 4, height: 4}
  slime: slime
animations:
  cycle: {sheet: quarters, count: 4, fps: 4}
  once: {sheet: quarters, frames: [3, 1], fps: 4, loop: false}
fonts:
  broken: art/broken.png
effects:
  sparks: {count: 60, seconds: [1, 1], speed: [10, 60], color: "#ffc040", blend: add}

singletons:
  Ends:
    fields: {count: i32}

systems:
  count_ends: {handles: AnimationEnd, writes: [Ends]}
