name: arena_data
doc: The demo's state.
import: [weft/physics, ./media.yaml]

layers:
  wall: {}
  prop: {}
  hero: {}
  enemy: {}
  flier: {only: [flier]}

enums:
  Mode: [title, attract, playing, choosing, paused, over]
  Page: [main, options, online, own_pause]
  Choice: [stir, play, resume, leave, upgrade]
  Upgrade: [damage, haste, needles, pierce, boots, magnet, shuttles, vigour]
  Gift: [sparks, healing, weapon, nova]

catalogs:
  weapons: {type: weapon, entry: WeaponStats}
  breeds: {type: breed, entry: BreedStats}

structs:
  WeaponStats:
    fields:
      title: string(15)
      shot: prefab
      sound: sound
      interval: {type: f32, doc: Seconds between volleys.}
      count: u8 = 1
      gap: {type: f32, default: 0.11, doc: Radians between the shots of a volley.}
      speed: f32 = 760
  BreedStats:
    fields:
      enemy: prefab
      first_wave: u16 = 1
      weight: {type: u16, doc: How often a pack is of this breed.}
      pack: u8 = 1
  Prey:
    fields: {hero: entity, position: vec2}

singletons:
  Game:
    fields:
      mode: Mode
      seconds: {type: f32, doc: "Since the mode began, or on the title since a key."}
      best: u32
      shows: {type: u32, doc: Rounds that the game has played by itself.}
      swarm: {type: u32, doc: "When not 0: an open field with this many enemies, and no end."}
  Menu:
    local: true
    fields: {page: Page, has_saved: bool, code: string(63), fault: string(255)}
  Records:
    settings: true
    fields:
      best: {type: u32, doc: "On this machine, whichever round is loaded."}
      address: {type: string(127), default: "127.0.0.1:7777", doc: Last hosted on or joined.}
  Round:
    fields:
      players: u8
      bots: bool
      seconds: f32
      wave: u16
      wave_seconds: {type: f32, doc: Until the next wave.}
      owed: {type: f32, doc: Enemies that are due to hatch.}
      score: u32
      kills: u32
      level: u16 = 1
      sparks: {type: u32, doc: Towards the next level.}
      ranks: {type: u8, count: 8, doc: By Upgrade.}
      offers: {type: Upgrade, count: 3}
      banner: string(63)
      banner_seconds: f32
  Hunt:
    doc: How to reach the heroes from each tile.
    fields:
      prey: {type: Prey, capacity: 4}
      walls: {type: bool, count: 1728}
      ways: {type: u8, count: 1728, doc: 0 is straight at them; 1 to 8 are the neighbours.}

components:
  Health:
    fields:
      hp: f32 = 10
      most: f32 = 10
      flash_until: {type: u64, doc: A step.}
  Hero:
    requires: [Health, Intent]
    fields:
      player: u8
      speed: f32 = 215
      weapon: weapon
      weapon_seconds: {type: f32, doc: Until it is the needle again.}
      reload: f32
      dash: {type: f32, doc: Seconds until the next one.}
      shield: {type: f32, doc: Seconds of safety.}
  Intent:
    doc: What a player or a bot wants a hero to do.
    fields:
      move: vec2
      aim: {type: vec2, doc: Zero aims at the nearest enemy.}
      dash: bool
  Down:
    doc: A fallen hero, who rises at the next wave if the other holds out.
  Enemy:
    requires: [Health]
    fields:
      speed: f32
      bite: f32 = 10
      score: u16 = 10
      loot: prefab
      gore: effect
  Explosive:
    fields: {radius: f32 = 135, damage: f32 = 60, damage_to_heroes: f32}
  Shot:
    requires: [Position, Velocity]
    fields:
      damage: f32 = 10
      push: f32 = 170
      pierce: u8
      hostile: bool
      last_hit: entity
  Pickup:
    requires: [Position]
    fields:
      gift: Gift
      amount: u16 = 1
      weapon: weapon
      speed: {type: f32, doc: Towards a hero; it never lets go.}
  Bowls:
    doc: Hurts the enemies that it rolls into.
  Burrow:
    doc: Enemies hatch here.

events:
  Choose:
    doc: What the player has done in a menu.
    input: true
    fields: {choice: Choice, number: {type: u8, max: 2, doc: Of players or of an offer.}}
  Damage:
    fields: {target: entity, amount: f32, push: vec2}
  Blast:
    fields: {position: vec2, radius: f32, damage: f32, damage_to_heroes: f32}
  Collect:
    fields: {pickup: entity, hero: entity}

queries:
  heroes: {writes: [Hero, Health], reads: [Position]}
  standing: {reads: [Hero, Position], without: [Down]}
  enemies: {with: [Enemy]}
  burrows: {reads: [Position], with: [Burrow]}
  explosives: {with: [Explosive], without: [Enemy, Shot]}
  shots: {reads: [Shot, Position, Velocity]}
  pickups: {reads: [Pickup, Position]}

prefabs:
  Spark:
    Pickup: {gift: sparks}
    Lifetime: {seconds: 30}
    Sprite: {sheet: things, frame: 33, size: [22, 22], tint: "#6ff5ff", layer: 3}
  BigSpark:
    extends: Spark
    Pickup: {amount: 5}
    Sprite: {size: [32, 32], tint: "#b8ff70"}
  Heart:
    Pickup: {gift: healing, amount: 35}
    Lifetime: {seconds: 40}
    Sprite: {sheet: things, frame: 34, size: [52, 52], layer: 4}
  Nova: {extends: Heart, Pickup: {gift: nova}, Sprite: {frame: 38}}
