name: editing
doc: Each edit is made by two systems, directly and later, and Choice says which of them runs.
prefix: ed_
enums:
  Way: [tag_now, tag_later, set_now, set_later, churn_now, churn_later, by_mut, by_for, by_array, by_catalog]
structs:
  Stats: {fields: {gain: i32}}
catalogs:
  kinds: {type: kind, entry: Stats}
kinds: {ant: 1, bee: 2, cat: 3, dog: 4, elk: 5, fox: 6, gnu: 7, hen: 8}
components:
  Health: {fields: {hp: i32}}
  Breed: {fields: {kind: kind, number: u32}}
  Aim: {fields: {x: f32, y: f32}}
  Stunned: {}
singletons:
  Choice: {fields: {way: Way}}
events:
  Hit: {fields: {target: entity, amount: i32}}
  Blow: {fields: {target: entity, amount: i32}}
prefabs:
  Unit: {Health: {}, Breed: {}}
systems:
  tag_now: {reads: [Health], exclusive: true, when: {Choice.way: tag_now}}
  tag_later: {reads: [Health], edits: [Stunned], when: {Choice.way: tag_later}}
  set_now: {reads: [Health], exclusive: true, when: {Choice.way: set_now}}
  set_later: {reads: [Health], edits: [Aim], when: {Choice.way: set_later}}
  churn_now: {reads: [Health], exclusive: true, when: {Choice.way: churn_now}}
  churn_later: {reads: [Health], spawns: [Unit], destroys: true, when: {Choice.way: churn_later}}
  by_mut: {handles: Hit, exclusive: true}
  by_for: {handles: Blow, for: target, writes: [Health]}
  by_array: {reads: [Breed], writes: [Health], when: {Choice.way: by_array}}
  by_catalog: {reads: [Breed], writes: [Health], when: {Choice.way: by_catalog}}
