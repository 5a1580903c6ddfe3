name: weft_tiled
prefix: weft_
doc: Maps made with the Tiled editor.
import: [weft/render]
include: [weft/tiled.h]

catalogs:
  maps: {type: map, entry: MapAsset}
  map_classes: {type: map_class, entry: MapClassRule}

structs:
  MapAsset:
    fields:
      file: {type: file, doc: A .tmx or .tmj file.}
      strict: {type: bool, doc: Whatever matches nothing or cannot be used is an error.}
  MapClassRule:
    doc: What some objects spawn. With no class and no layer, the entry's name is the class.
    fields:
      prefab: {type: prefab, doc: With none they spawn plain.}
      class: string(127)
      layer: {type: string(127), doc: Or a group. Alone it covers what no class does.}
  MapTilesetNote:
    doc: Where a tileset's ids began in one edition of a map.
    fields: {edition: u64, name: string(127), first_id: u32}
  MapObjectsNote:
    doc: A run of object ids that one edition of a map had.
    fields: {edition: u64, first: u32, last: u32}
  LeftMap:
    doc: A level that was left. Its bytes follow those of the one before it in left_map_bytes.
    fields: {name: string(127), size: u32}

buffers:
  map_tileset_notes: {type: MapTilesetNote}
  map_objects_notes: {type: MapObjectsNote}
  left_maps: {type: LeftMap}
  left_map_bytes: {type: u8}

components:
  TileMap:
    doc: Draws a map with its corner at Position. The map's objects and colliders are its children.
    requires: [Position, LastPose, FamilyLook, Carrier]
    fields:
      map: map
      populated: {type: bool, doc: Set once the children are spawned; set it first to get none.}
      bounds: {type: Area, doc: What the map covers in the world; filled in with the children.}
  MapObject:
    doc: The entity came from an object of a map.
    fields:
      id: {type: u32, doc: As Tiled shows it.}
      size: vec2
      map: map
      level: {type: entity, doc: The TileMap that it came with.}
  MapPath:
    doc: The corners of a polygon or polyline object.
    fields:
      points: {type: vec2, capacity: 128, doc: Relative to Position.}
  MapTile:
    doc: Shows the picture of a tile object.
    requires: [Position, LastPose]
    fields:
      map: map
      tile: {type: u32, doc: Tiled's global id with its flips.}
      size: vec2
      offset: vec2
      tint: {type: color, default: "#ffffff"}
      layer: i16
      y_sort: bool
      sort_offset: {type: f32, doc: From its bottom edge to the y that it sorts by.}
      edition: {type: u64, doc: Kept by the module. That of the map whose ids `tile` goes by.}

  MapState:
    doc: Kept by the module, on each TileMap.
    fields:
      map: {type: map, doc: The one that the rest of this is about.}
      edition: {type: u64, doc: A checksum of that map as it was compiled.}
      corner: {type: vec2, doc: The Position that its descendants were last moved to suit.}
      bare: {type: bool, doc: It was told to spawn nothing.}
      changed: {type: i32, count: 4, doc: The x y width and height around its TileBlocks; in cells.}
  TileBlock:
    doc: Kept by the module. A square of 8 by 8 cells in which the game has changed tiles.
    requires: [TileChanges]
    key: [level, layer, column, row]
    when_gone: destroy
    fields:
      level: entity
      layer: {type: u32, doc: A checksum of its name.}
      column: i32
      row: i32
  TileChanges:
    doc: Kept by the module.
    fields:
      cells: {type: u64, doc: A bit for each cell that differs from the map.}
      tiles: {type: u32, capacity: 64, doc: One for each of those bits.}
      collides: {type: bool, doc: The colliders of its cells are its children.}
  MapCollider:
    doc: Kept by the module. A collider of tiles or of a solid layer's shape.
    key: [level, source]
    fields:
      level: {type: entity, doc: Null for the child of a TileBlock.}
      source: {type: u32, doc: Which of the map's own colliders it is or is a part of; 0 for a shape.}
      layer: u32
      x: i32
      y: i32
      width: {type: i32, doc: In cells; 0 for a shape.}
      height: i32
      kind: {type: u32, doc: A checksum of its prefab and its shape in one cell.}
  MapOutsider:
    doc: Kept by the module. In the memory of a level it stands for an entity that is not in it.
    fields: {index: u32, generation: u32}

queries:
  tile_maps: {reads: [TileMap]}
  map_objects: {reads: [MapObject]}
  map_tiles: {reads: [MapTile]}
  tile_blocks: {reads: [TileBlock]}
  map_colliders: {reads: [MapCollider]}

systems:
  populate_maps: {phase: input, reads: [TileMap], exclusive: true}
  carry_maps: {phase: late, reads: [MapState], exclusive: true}
  show_maps: {phase: draw, reads: [TileMap, Position, LastPose], without: [Hidden]}
  show_map_tiles:
    phase: draw
    reads: [MapTile, Position, LastPose, Rotation, Parallax, Clip]
    optional: [Rotation, Parallax, Clip]
    lookups: [ScreenSpace]
    without: [Hidden]
