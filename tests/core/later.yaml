name: later
components:
  Actor: {fields: {mood: u32}}
  Mark: {fields: {by: entity, friends: {type: entity, capacity: 2}}}
  Note: {fields: {number: u32 = 5}}
  Held: {fields: {by: entity}, key: by}
  Glued: {fields: {to: entity}, key: to, when_gone: destroy}
  Stunned: {}
singletons:
  Stage: {fields: {stunned: u32, directly: bool}}
events:
  Prod: {fields: {target: entity}}
prefabs:
  Extra: {Actor: {}}
  Prop: {Note: {}, children: [{Stunned: {}}]}
queries:
  cast: {reads: [Actor]}
systems:
  act:
    reads: [Actor]
    edits: [Mark, Note, Held, Glued, Stunned]
    spawns: [Extra, Prop]
    destroys: true
    grain: 200
    when: {Stage.directly: false}
  act_directly: {exclusive: true, when: {Stage.directly: true}}
  count: {with: [Stunned], writes: [Stage]}
  react: {handles: Prod, edits: [Stunned], spawns: true}
