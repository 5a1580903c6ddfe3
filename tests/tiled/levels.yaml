name: levels
import: [weft/tiled, weft/physics]

components:
  Burning: {}
  Probe: {fields: {level: entity, x: i32, y: i32, tile: u32, hardness: f32}}
prefabs:
  HotLava: {Burning: {}}
  Crate: {BoxCollider: {}}
  Ball: {Body: {}, CircleCollider: {radius: 3}}
  Gate: {}
  Hatch: {}
  Guard: {}
  Hero: {}
  Mine: {TileMap: {map: mine}}

maps:
  mine: levels/mine.tmx
  slope: levels/slope.tmx
  void: levels/void.tmx
  town: levels/town.tmx
map_classes:
  door: Gate
  foes_door: {class: door, layer: foes, prefab: Hatch}
  foes: {layer: foes, prefab: Guard}
  start: {class: Player Start!, prefab: Hero}

systems:
  probe: {writes: [Probe]}
