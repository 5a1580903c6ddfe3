name: bulky
structs:
  Tile: {fields: {kind: u8 = 3, cost: f32 = .inf}}
  Chunk: {fields: {tiles: {type: Tile, count: 256}}}
catalogs:
  rooms: {type: room, entry: Chunk}
rooms:
  hall: {tiles: {kind: 5}}
components:
  Grid: {fields: {tiles: {type: u16, count: 65536, default: 7}}}
  Reach: {fields: {metres: {type: f64, default: .inf, max: .inf}}}
singletons:
  Land: {fields: {chunks: {type: Chunk, count: 1024}}}
prefabs:
  Field: {Grid: {tiles: 9}, Reach: {}}
