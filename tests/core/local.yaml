name: local
components:
  Crate: {}
singletons:
  Stock: {fields: {sold: string(31), fuse: u32}}
  Menu: {local: true, fields: {page: u8, chosen: entity, wanted: u16}}
  Heard: {local: true, fields: {text: string(31), final: string(31), steps: u32}}
  Options: {settings: true, fields: {shake: f32 = 1, name: {type: string(15), was: nick}}}
buffers:
  recent: {type: entity, local: true}
  scores: {type: u16, settings: true}
events:
  Buy: {input: true, fields: {item: u16}}
  Blast: {fields: {size: u32}}
systems:
  shop: {phase: ui, reads: [Stock], writes: [Menu], emits: [Buy]}
  sell: {handles: Buy, writes: [Stock]}
  burn: {reads: [Stock], emits: [Blast]}
  rumble: {handles: Blast, local: true, writes: [Heard]}
  applaud: {handles: Blast, local: true, confirmed: true, writes: [Heard]}
  tick: {local: true, writes: [Heard]}
