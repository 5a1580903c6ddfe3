name: weft_tiled
prefix: weft_
doc: Maps made with the Tiled editor.
import: [weft/render]
include: [weft/tiled.h]

catalogs:
  maps: {type: map, entry: MapAsset}

structs:
  MapAsset:
    fields:
      file: {type: file, doc: A .tmx or .tmj file.}

components:
  TileMap:
    doc: Draws a map with its corner at Position. The map's objects and colliders are its children.
    requires: [Position]
    fields:
      map: map
      populated: {type: bool, doc: Set once the children are spawned; set it first to get none.}
      bounds: {type: Area, doc: What the map covers in the world; filled in with the children.}
  MapObject:
    doc: The entity came from an object of a map.
    fields:
      id: {type: u32, doc: As Tiled shows it.}
      size: vec2
  MapPath:
    doc: The corners of a polygon or polyline object.
    fields:
      points: {type: vec2, capacity: 128, doc: Relative to Position.}
  MapTile:
    doc: Shows the picture of a tile object.
    requires: [Position, LastPose]
    fields:
      map: map
      tile: {type: u32, doc: Numbered by the build; not Tiled's id.}
      size: vec2
      offset: vec2
      tint: {type: color, default: "#ffffff"}
      layer: i16
      y_sort: bool

systems:
  populate_maps: {phase: input, writes: [TileMap], exclusive: true}
  show_maps: {phase: draw, reads: [TileMap, Position], without: [Hidden]}
  show_map_tiles:
    phase: draw
    reads: [MapTile, Position, LastPose, Rotation, Parallax, Clip]
    optional: [Rotation, Parallax, Clip]
    lookups: [ScreenSpace]
    without: [Hidden]
