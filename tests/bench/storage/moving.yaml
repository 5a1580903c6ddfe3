name: moving
import: [./field.yaml]
systems:
  move: {writes: [Position], reads: [Velocity]}
