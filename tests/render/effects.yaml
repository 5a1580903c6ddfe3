name: effects
import: [weft/render]

textures:
  quarters: art/quarters.png   # red, green, blue and white
  slime: ../../game/examples/art/slime.png
sheets:
  slime: slime
  packed: art/packed.json
effects:
  jet: {count: 9, seconds: [9, 9], speed: [10, 60], size: 8, end_size: 8, texture: quarters}
singletons:
  Fades: {fields: {count: u32, amount: f32}}
prefabs:
  Knight:
    BoxShape: {color: "#ff0000"}
    children:
      - {LocalTransform: {x: 20}, CircleShape: {color: "#0000ff"}}

systems:
  count_fades: {handles: FadeEnd, writes: [Fades]}
  mark_view: {phase: draw}
  mark_screen: {phase: ui}
