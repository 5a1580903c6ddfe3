name: edition1
doc: The first edition of a game. edition2.yaml is the next.
prefix: old_
version: 1
enums:
  Team: [red, blue, green]
flags:
  Skills: [mining, cooking, singing]
structs:
  Haul: {fields: {item: entity, amount: u8}}
unions:
  Job: {cases: {idle: null, haul: Haul, nap: f32, sulk: null}}
components:
  Worker: {fields: {team: Team, skills: Skills, job: Job}}
  Health: {fields: {hp: i16 = 10}}
  Bonus: {fields: {hp: i32}}
  OwnedBy: {fields: {owner: entity}}
  PartOf: {fields: {whole: entity}}
  Cell: {fields: {x: i8}, key: x}
  Hat: {}
singletons:
  Purse: {fields: {coins: u8}}
buffers:
  ground: {type: u8}
events:
  Bill: {fields: {coins: u8}}
prefabs:
  Knight:
    Health: {}
    Hat: {}
    children: [{id: squire, Health: {hp: 3}}]
  Peasant: {Worker: {}}
  Ghost: {Hat: {}}
systems:
  pay: {handles: Bill}
