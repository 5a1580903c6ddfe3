name: field
doc: The data of the storage benchmark. Each race imports it, and adds only its own systems.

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
