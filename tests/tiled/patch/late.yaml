name: late
import: [weft/tiled, weft/physics]
maps: {level: late.tmx}
components:
  Loot: {fields: {coins: i64 = 5, cursed: bool = true}}
  Watch: {fields: {watches: entity}}
  Sworn: {fields: {lord: entity}, key: lord, when_gone: destroy}
prefabs:
  Chest: {Loot: {}}
  Guard: {Watch: {}}
