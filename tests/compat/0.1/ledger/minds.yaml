name: minds

components:
  Senses:
    fields: {sees: bool, tired: bool}
  Deeds:
    doc: A letter for each function that was called.
    fields: {text: string(63)}
  Boots:
    fields: {grip: i32 = 1}
  OnDuty: {}
  Dozing: {}

singletons:
  Town:
    fields: {awake: bool = true, reports: i32}

events:
  Noise: {fields: {hearer: entity, level: i32}}
  Alarm: {fields: {raised_by: entity}}
  Handshake: {fields: {giver: entity, taker: entity}}
  Report: {fields: {by: entity}}

systems:
  dawn: {writes: [Town]}
  file_report: {handles: Report, writes: [Town], phase: late}

machines:
  Guard:
    doc: Walks, gives chase and is stunned by noise.
    requires: [Senses, Deeds]
    fields: {paces: i32}
    reads: [Senses, Boots]
    writes: [Deeds]
    optional: [Boots]
    with: [OnDuty]
    without: [Dozing]
    lookups: [Senses]
    emits: [Report]
    when: {Town.awake: true}
    phase: update
    after: [dawn]
    before: [cat]
    serial: true
    exclusive: false
    initial: patrol
    transitions:
      - {on: Noise, if: is_loud, unless: is_deafening, do: flinch, to: stunned}
      - {on: Alarm.*, from: [patrol], to: chase}
      - {from: statue, after: 1, to: patrol}
    states:
      stunned:
        transitions: {after: [0.5, 1], to: chase}
      patrol:
        doc: Counts its paces.
        update: walk
        exit: halt
        transitions:
          - {if: sees_player, do: point, to: chase}
          - {on: [Handshake.taker], to: statue}
      chase:
        enter: shout
        transitions: {after: 1, unless: sees_player, to: patrol}
      statue: {}
      retired: {external: true}

trees:
  Cat:
    doc: Pounces when it can, and otherwise naps.
    requires: [Senses, Deeds]
    fields: {naps: i32}
    reads: [Senses, Boots]
    writes: [Deeds]
    optional: [Boots]
    with: [OnDuty]
    without: [Dozing]
    lookups: [Senses]
    emits: [Report]
    when: {Town.awake: true}
    phase: update
    after: [dawn]
    before: [mayfly]
    serial: true
    root:
      reactive: true
      selector:
        - cooldown: [{condition: sees_mouse}, {do: pounce}]
          seconds: 2
        - sequence:
            - inverter: {condition: is_tired}
            - {action: nap, abort: wake}
          reactive: true
  Mayfly:
    exclusive: true
    requires: [Deeds]
    writes: [Deeds]
    root:
      sequence:
        - {repeat: {do: flutter}, times: 2}
        - {parallel: [{wait: 0.5}, {wait: [5, 6]}], succeed: any}
        - {parallel: [{wait: 0.25}, {action: land}], succeed: all}
        - do: expire
