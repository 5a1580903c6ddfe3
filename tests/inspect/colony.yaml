# Every kind of data that is more than a plain field.
name: colony

constants: {WALK: 1.5, RUN: 4}
enums:
  Rank: {values: [recruit, veteran, chief], type: u8}
flags:
  Skills: {values: [mining, cooking, healing], type: u8}
structs:
  Haul:
    fields: {item: entity, load: u16 = 5, tools: Skills}
unions:
  Job:
    cases: {idle: null, haul: Haul, sleep: f32 = 8}
components:
  Worker:
    fields:
      rank: Rank
      age: u8 = 30
      skills: Skills
      pay: u8 = 7
      speed: f32
      job: Job
      plans: {type: Job, capacity: 2}
      friend: entity
  Cell: {fields: {column: i16, line: i16}, key: [column, line]}
  OwnedBy: {fields: {owner: entity}, key: owner}
  Badge:
    fields: {text: string(7), tint: color, gives: prefab, serial: u64, odds: {type: f64, count: 2}}
  Asleep: {}
singletons:
  Climate: {fields: {heat: i32, wind: i32}}
  Menu: {local: true, fields: {page: u8}}
initial:
  Climate: {heat: 20}

prefabs:
  Miner:
    Worker: {rank: veteran, skills: [mining], speed: WALK, job: {haul: {load: 9}}, plans: [sleep]}
    Cell: {column: 1, line: 2}
  Pick: {Badge: {text: pick}}
  Crew:
    Worker: {friend: left, job: {haul: {item: right}}}
    children:
      - {id: left, extends: Pick, OwnedBy: {owner: root}}
      - {id: right, Asleep: {}}
  Hermit: {Worker: {age: 80}}
