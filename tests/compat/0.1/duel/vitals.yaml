name: vitals
doc: A library, which implements its own system.
import: [weft/space]
components:
  Health: {fields: {hp: i32}}
prefabs:
  Patient: {Health: {hp: 1}}
systems:
  heal: {writes: [Health]}
