name: shortcuts
import: [weft/physics, weft/render]

structs:
  Pair: {fields: {small: u8, large: f64}}
unions:
  Errand: {cases: {none: null, fetch: u32, wait: f32}}

components:
  Coin: {fields: {worth: u32}}
  Noticed: {fields: {times: u32}}
  Glow: {saved: false, fields: {level: u32}}
  Cell: {fields: {number: u32}, key: number}
  Follows: {fields: {leader: entity}, key: leader}
  Busy: {}
  # These have the kinds of layout that the hash tells apart.
  Packed: {fields: {a: f32, b: i32, who: entity}}
  Padded: {fields: {flag: bool, wide: f64, small: i16, cache: {type: u8, saved: false}, c: color}}
  Ragged:
    fields: {label: string(9), steps: {type: f32, capacity: 3}, pairs: {type: Pair, capacity: 2}}
  Formless: {fields: {errand: Errand, flag: bool}}

singletons:
  Tally: {fields: {writes: u32, worth: u64}}
buffers:
  ledger: {type: u32}
events:
  Tip: {fields: {to: entity}}

prefabs:
  Token: {Coin: {}, Noticed: {}, Sprite: {}}
  Tile: {Coin: {}, BoxCollider: {width: 16, height: 16}, Sprite: {}}
  Crate: {Coin: {}, Body: {}, BoxCollider: {width: 16, height: 16}, Sprite: {}}
  Floor: {BoxCollider: {width: 40000, height: 10}}

queries:
  busy_coins: {writes: [Coin], with: [Busy]}

systems:
  borrow: {phase: input, exclusive: true}
  earn: {writes: [Coin], with: [Busy]}
  tip: {handles: Tip, for: to, writes: [Coin], edits: [Busy]}
  notice: {changed: [Coin], writes: [Noticed]}
  repay: {phase: late, exclusive: true}
