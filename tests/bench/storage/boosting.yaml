name: boosting
import: [./field.yaml]
systems:
  boost: {writes: [Position], reads: [Boost]}
