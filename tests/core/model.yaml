name: model
components:
  A: {fields: {value: u32 = 1}}
  B: {fields: {value: u32 = 2, padding: {type: u8, count: 20}}}
  C: {requires: [A], fields: {value: u32 = 3}}
  Tag: {}
singletons:
  Total: {fields: {sum: u64}}
prefabs:
  Plain: {A: {}}
  Rich: {B: {}, C: {}}
queries:
  untagged: {reads: [A], without: [Tag]}
systems:
  bump: {writes: [A], reads: [B], optional: [B], without: [Tag]}
  add_up: {reads: [B, C], optional: [B, C], writes: [Total]}
