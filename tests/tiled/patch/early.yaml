name: early
prefix: early_
import: [weft/tiled, weft/physics]
maps: {level: early.tmx}
components:
  Loot: {fields: {coins: i32 = 5}}
  Watch: {fields: {watches: entity}}
  Sworn: {fields: {lord: entity}, key: lord, when_gone: destroy}
prefabs:
  Chest: {Loot: {}}
  Guard: {Watch: {}}
