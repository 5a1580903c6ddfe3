name: mixed
import: [./moving.yaml]
systems:
  chase: {writes: [Velocity], reads: [Position, Target]}
  bounce: {writes: [Position, Velocity]}
  poison: {writes: [Health, Poison]}
  heal: {writes: [Health], without: [Poison]}
  shoot: {writes: [Gun], reads: [Health]}
  animate: {writes: [Look], reads: [Velocity], optional: [Velocity]}
