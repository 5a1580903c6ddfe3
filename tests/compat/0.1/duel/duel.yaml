name: duel
import: [weft/physics, weft/tiled, weft/input, weft/audio, ./vitals.yaml]
components:
  Sword: {fields: {class: i32 = 3, notches: {type: u8, capacity: 2}}}
events:
  Strike: {fields: {target: entity}}
prefabs:
  Fencer: {Health: {hp: 50}, Sword: {}, Stance: {}, Feint: {}, CircleCollider: {}}
queries:
  armed: {reads: [Sword]}
systems:
  lunge: {reads: [Sword], writes: [Health], emits: [Strike]}
machines:
  Stance:
    states:
      ready: {transitions: {on: Strike, to: hurt}}
      hurt: {}
trees:
  Feint: {writes: [Sword], root: {action: notch}}
