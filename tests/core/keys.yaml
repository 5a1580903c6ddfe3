name: keys
enums:
  Floor: {values: [ground, attic], type: u8}
structs:
  Price: {fields: {price: u32}}
catalogs:
  wares: {type: ware, entry: Price}
wares: {salt: 1, silk: 9}
components:
  Cell: {fields: {x: i32, y: i32, note: u32}, key: [x, y]}
  Label: {fields: {text: string(11)}, key: text}
  OwnedBy: {fields: {owner: entity}, key: owner, on_remove: true}
  PartOf: {fields: {whole: entity}, key: whole, when_gone: destroy}
  Seat: {fields: {table: entity, number: u8, host: entity}, key: [table, number, host]}
  Shelf: {fields: {floor: Floor, ware: ware, full: bool, level: i8}, key: [floor, ware, full, level]}
  Source: {fields: {of: prefab}, key: of}
  Piece: {requires: [Cell, PartOf]}
  Red: {}
singletons:
  Losses: {fields: {count: u32}}
prefabs:
  Bare: {}
  Marker: {Cell: {x: 3, y: 4}, Label: {text: marker}}
  Cart:
    children:
      - {id: axle, PartOf: {whole: root}}
      - {OwnedBy: {owner: axle}}
systems:
  count_losses: {handles: OwnedByRemoved, writes: [Losses]}
