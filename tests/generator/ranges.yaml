name: ranges
constants: {SIDE: 4, WALK: 1.5, HORIZON: .inf}
enums: {Team: {values: [red, blue], type: u8}}
flags: {Skills: [mining, cooking]}
unions: {Job: {cases: {idle: null, haul: entity, sleep: f32}}}
components:
  Worker:
    fields: {team: Team, skills: Skills, job: {type: Job, default: {sleep: WALK}}}
  Cell: {fields: {x: i32, y: i32}, key: [x, y]}
  Label: {fields: {text: string(15)}, key: text}
  OwnedBy: {fields: {owner: entity}, key: owner}
  StaffNext: {fields: {turn: i32}}
  Tired: {}
queries:
  staff: {writes: [Worker], reads: [StaffNext], optional: [StaffNext]}
  placed: {any: [Cell, Label], without: [Tired]}
