name: signs
import: [weft/render]

fonts:
  tiny: tiny.fnt
  packed: packed.fnt
  other: tiny.fnt  # tests replace it
