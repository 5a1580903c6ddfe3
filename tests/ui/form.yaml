name: form
import: [weft/ui]

textures:
  quarters: ../render/art/quarters.png   # 8 by 8: red, green, blue and white
themes:
  sliced: {size: 10, margin: 0, slice_scale: 2, panel: {texture: quarters, slice: 3}}

singletons:
  Form:
    local: true
    fields: {name: string(31), open: bool}

systems:
  ask: {phase: ui, writes: [Form], when: {Form.open: true}}
