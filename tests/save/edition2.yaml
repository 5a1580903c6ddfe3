name: edition2
version: 2
enums:
  Team: {values: [green, blue, red], type: u8}
flags:
  Skills: [healing, {baking: {was: cooking}}, mining]
structs:
  Haul: {fields: {amount: u32, item: entity, haste: f32 = 2}}
unions:
  Job: {cases: {idle: null, sleep: {type: f64, was: nap}, haul: Haul}}
components:
  Shield: {fields: {points: u32}}
  Worker: {fields: {team: Team, skills: Skills, job: Job}}
  Health: {fields: {hp: i32 = 10}}
  OwnedBy: {fields: {owner: entity}, key: owner}
  PartOf: {fields: {whole: entity}, key: whole, when_gone: destroy}
  Cell: {fields: {x: i32}, key: x}
  Serves: {fields: {master: entity}, key: master}
  Hat: {}
singletons:
  Purse: {fields: {coins: u32}}
buffers:
  ground: {type: u16}
events:
  Bill: {fields: {coins: u32}}
prefabs:
  Farmer: {was: Peasant, Worker: {}}
  Knight:
    Health: {}
    Hat: {}
    Shield: {points: 7}
    children: [{id: squire, Health: {hp: 3}, Serves: {master: root}}]
systems:
  charge: {was: pay, handles: Bill, writes: [Purse]}
