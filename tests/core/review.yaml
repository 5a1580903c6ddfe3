name: review
components:
  Serial: {fields: {number: u32}}
  Age: {fields: {steps: u32}}
  Load: {fields: {number: u32, padding: {type: u8, count: 20}}}
  Bin: {fields: {number: u32}, key: number}
  Red: {}
  Glow: {saved: false, fields: {number: u32}}
prefabs:
  Thing: {Serial: {}, Age: {}}
systems:
  grow: {writes: [Age], without: [Red]}
