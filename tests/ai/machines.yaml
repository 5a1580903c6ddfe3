name: machines

components:
  Frozen: {}
singletons:
  Switches:
    fields: {on: bool = true, knock: entity}
events:
  Knock:
    fields: {door: entity, force: i32}
  Bump:
    fields: {a: entity, b: entity}
  Alarm: {}

machines:
  Door:
    without: [Frozen]
    when: {Switches.on: true}
    fields: {pushed: bool, blocked: bool, smashed: bool, jam: bool}
    transitions:
      - {if: is_smashed, to: broken}
      - {on: Alarm, from: [open, shut], to: shut}
    states:
      open:
        enter: enter_open
        update: update_open
        exit: exit_open
        transitions: {after: 0.5, unless: is_blocked, to: shut}
      shut:
        enter: enter_shut
        update: update_shut
        exit: exit_shut
        transitions:
          - {if: is_pushed, do: creak, to: open}
          - {on: Knock, if: is_hard, do: rattle, to: open}
          - {on: Bump.b, to: open}
      broken: {enter: enter_broken}
      jammed: {external: true}
    initial: shut
  Fuse:
    states:
      burning: {transitions: {after: [1, 2], to: spent}}
      spent: {transitions: {after: [0, 1], to: burning}}
  Mayfly:
    exclusive: true
    states:
      young: {exit: hand_over, transitions: {after: 0.05, to: old}}
      old: {enter: grow_old}

prefabs:
  StuckDoor: {Door: {state: jammed}}

systems:
  knock: {writes: [Switches], emits: [Knock], before: [door]}
