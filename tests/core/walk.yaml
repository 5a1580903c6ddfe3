name: walk
components:
  Number: {fields: {value: u32}}
  Left: {fields: {value: u32}}
  Right: {fields: {value: u32}}
  Hidden: {}
events:
  Visit: {fields: {number: u32, left: u32, right: u32}}
singletons:
  Log: {fields: {hash: u64, count: u32}}
prefabs:
  Counter: {Number: {}}
systems:
  plain: {reads: [Number], without: [Hidden], emits: [Visit]}
  choosy: {reads: [Number, Left, Right], optional: [Left, Right], without: [Hidden], emits: [Visit]}
  log_visit: {handles: Visit, writes: [Log]}
