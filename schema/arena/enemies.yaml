name: arena_enemies
doc: The demo's enemies and their minds.
import: [./data.yaml]

machines:
  Swarmer:
    <<: &mind
      reads: [Enemy, Position, Hunt]
      writes: [Velocity, Rotation]
      when: {Time.paused: false}
    transitions:
      - {on: Damage, to: reeling}
    states:
      hunting:
        update: hunt
        transitions: {after: [1, 3], if: is_close, to: lunging}
      lunging:
        enter: lunge
        transitions: {after: 0.25, to: hunting}
      reeling:
        transitions: {after: 0.12, to: hunting}

  Charger:
    <<: *mind
    emits: [Burst, PlaySound]
    states:
      stalking:
        update: stalk
        transitions: {after: [1.5, 3], if: has_clear_run, to: winding_up}
      winding_up:
        enter: take_aim
        update: brake
        transitions: {after: 0.7, to: charging}
      charging:
        update: charge
        exit: skid
        transitions:
          - {on: [ContactBegin.a, ContactBegin.b], if: hit_wall, do: crash, to: dazed}
          - {after: 0.9, to: stalking}
      dazed:
        update: brake
        transitions: {after: 1.5, to: stalking}

  Bomber:
    <<: *mind
    writes: [Velocity, Rotation, Sprite]
    emits: [Damage]
    states:
      creeping:
        update: creep
        transitions: {if: is_close, to: swelling}
      swelling:
        update: swell
        transitions: {after: 0.9, to: spent}
      spent: {enter: burst}

trees:
  Sniper:
    <<: *mind
    emits: [Spawn, PlaySound]
    root:
      reactive: true
      selector:
        - [{condition: is_crowded}, {do: retreat}]
        - [{inverter: {condition: has_shot}}, {do: approach}]
        - cooldown: [{action: hover}, {do: spit}]
          seconds: [2, 3.5]
        - {do: circle}

  Queen:
    <<: *mind
    reads: [Enemy, Health, Position, Hunt]
    emits: [Spawn, PlaySound, Shake, Burst]
    root:
      selector:
        - cooldown:
            - {condition: is_enraged}
            - {do: roar}
            - parallel: [{action: hover}, {repeat: [{do: spiral}, {wait: 0.1}], times: 30}]
              succeed: any
          seconds: 11
        - cooldown: [{condition: is_near}, {action: take_aim}, {action: swoop}]
          seconds: [6, 9]
        - cooldown:
            - {condition: is_near}
            - parallel: [{action: hover}, {repeat: [{wait: 0.6}, {do: ring}], times: 3}]
              succeed: any
          seconds: [5, 7]
        - cooldown: [{do: roar}, {do: summon}]
          seconds: 12
        - parallel: [{action: pursue}, {wait: 1.2}]
          succeed: any

prefabs:
  Bug:
    Body: {fixed_rotation: true}
    Material: {friction: 0}
    CircleCollider: {radius: 10, layer: enemy}
    Enemy: {loot: Spark}
    Sprite: {layer: 10}
  Mite:
    extends: Bug
    Swarmer: {}
    Enemy: {speed: 88, gore: red_gore}
    Health: {hp: 8}
    Animator: {animation: mite}
    Sprite: {size: [30, 30], tint: "#ff6a70"}
  Moth:
    extends: Bug
    Swarmer: {}
    Enemy: {speed: 150, bite: 8, score: 15, gore: violet_gore}
    Health: {hp: 5}
    Body: {mass: 0.6}
    Animator: {animation: moth}
    Sprite: {size: [36, 36], layer: 12}
  Beetle:
    extends: Bug
    Charger: {}
    Enemy: {speed: 72, bite: 22, score: 80, loot: BigSpark, gore: blue_gore}
    Health: {hp: 70}
    Body: {mass: 9}
    CircleCollider: {radius: 20}
    Animator: {animation: beetle}
    Sprite: {size: [64, 64], layer: 11}
  Wasp:
    extends: Bug
    Sniper: {}
    Enemy: {speed: 125, score: 50, loot: BigSpark, gore: yellow_gore}
    Health: {hp: 22}
    CircleCollider: {radius: 13}
    Animator: {animation: wasp}
    Sprite: {size: [50, 50], layer: 12}
  Puffer:
    extends: Bug
    Bomber: {}
    Enemy: {speed: 112, score: 40, gore: green_gore}
    Explosive: {radius: 115, damage: 40, damage_to_heroes: 25}
    Health: {hp: 24}
    Body: {mass: 3}
    CircleCollider: {radius: 15}
    Animator: {animation: puffer}
    Sprite: {size: [48, 48], layer: 11}
  MothQueen:
    extends: Bug
    Queen: {}
    Enemy: {speed: 120, bite: 28, score: 3000, loot: Nova, gore: violet_gore}
    Explosive: {radius: 300, damage: 200}
    Health: {hp: 1100}
    Body: {mass: 200}
    CircleCollider: {radius: 52, layer: flier}
    Animator: {animation: queen}
    Sprite: {size: [220, 220], layer: 25}
  Venom:
    Shot: {damage: 12, hostile: true}
    Lifetime: {seconds: 3.5}
    Sprite: {sheet: things, frame: 40, size: [34, 34], tint: "#ff58e0", layer: 32}

breeds:
  mite: {enemy: Mite, weight: 40, pack: 8}
  moth: {enemy: Moth, first_wave: 2, weight: 16, pack: 6}
  beetle: {enemy: Beetle, first_wave: 2, weight: 10}
  wasp: {enemy: Wasp, first_wave: 3, weight: 7}
  puffer: {enemy: Puffer, first_wave: 5, weight: 9}

queries:
  queens: {reads: [Queen, Health]}
