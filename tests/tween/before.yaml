name: before
prefix: old_
import: [weft/tween]
components:
  Health: {fields: {hp: f32, shield: f32, size: f32, mana: f32}}
  Heat: {fields: {degrees: f32}}
singletons:
  Sky: {fields: {light: f32}}
