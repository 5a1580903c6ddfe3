name: field
doc: The storage benchmark. `Race.work` picks the systems that a step runs.

enums:
  Work: [none, move, boost, mixed]
singletons:
  Race: {fields: {work: Work}}
components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32 = 1, y: f32 = 2}}
  Boost: {fields: {x: f32 = 3, y: f32 = 4}}
  Target: {fields: {x: f32, y: f32}}
  Health: {fields: {hp: i32 = 100, most: i32 = 100}}
  Poison: {fields: {dose: i32 = 3, left: i32 = 40}}
  Gun: {fields: {cooldown: f32, shots: u32}}
  Look: {fields: {frame: u32, age: f32}}
prefabs:
  Mover: {Position: {}, Velocity: {}}
  Bullet: {extends: Mover, Look: {}}
  Hunter: {extends: Bullet, Target: {}, Health: {}, Gun: {}}
  Victim: {extends: Bullet, Health: {}, Poison: {}}
  Turret: {Position: {}, Health: {}, Gun: {}, Look: {}}
systems:
  move: {writes: [Position], reads: [Velocity], when: {Race.work: [move, mixed]}}
  boost: {writes: [Position], reads: [Boost], when: {Race.work: [boost]}}
  chase: {writes: [Velocity], reads: [Position, Target], when: &mixed {Race.work: [mixed]}}
  bounce: {writes: [Position, Velocity], when: *mixed}
  poison: {writes: [Health, Poison], when: *mixed}
  heal: {writes: [Health], without: [Poison], when: *mixed}
  shoot: {writes: [Gun], reads: [Health], when: *mixed}
  animate: {writes: [Look], reads: [Velocity], optional: [Velocity], when: *mixed}
