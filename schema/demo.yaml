name: demo
doc: The physics scenes of the demo, in colour.
import: [weft/physics, weft/render]

singletons:
  Caption:
    doc: Shown in the corner of the screen.
    fields: {text: string(31)}

queries:
  balls: {reads: [CircleCollider]}
  crates: {reads: [BoxCollider]}

systems:
  show_names: {phase: draw, reads: [Name, CircleShape]}
  show_caption: {phase: ui, reads: [Caption]}
