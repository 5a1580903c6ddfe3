name: weft_space
prefix: weft_
doc: Where things are, how they move, and how long they last.
include: [weft/space.h]

components:
  Position:
    doc: The centre, in pixels and in world space; y points down.
    fields: {x: f32, y: f32}
  Rotation:
    doc: In radians, clockwise on the screen.
    fields: {angle: f32}
  Velocity:
    doc: In pixels a second. Only physics bodies move by it on their own.
    fields: {x: f32, y: f32}
  Spin:
    doc: In radians a second.
    fields: {rate: f32}
  Name:
    fields: {text: string(63)}
  Lifetime:
    doc: Counts down, and destroys its entity at zero.
    fields: {seconds: f32}
  LocalTransform:
    doc: A child's place in its parent's frame. It drives the child's Position and Rotation.
    requires: [Position, Rotation]
    fields: {x: f32, y: f32, angle: f32}
  Assembly:
    doc: >
      On any member of a family, makes weft_place and weft_spawn_at move the members that have no
      LocalTransform along with it. Every joint has this.
  Carrier:
    doc: Its descendants follow its Position by other means, so weft_place leaves them. A TileMap has this.
  Mirrored:
    doc: >
      Swaps left and right in the entity's own frame: its looks, its collider, and all that
      LocalTransforms hold to it.
  InMirror:
    doc: Kept for a child with a LocalTransform, while its parent's frame is mirrored.

singletons:
  Time:
    fields:
      paused: {type: bool, doc: "Stops lifetimes, physics, animations and particles."}

events:
  Destroy:
    doc: Lets a system that is not exclusive destroy an entity, in the late phase.
    fields: {entity: entity}
  Spawn:
    doc: Lets a system that is not exclusive spawn a prefab, in the late phase.
    fields:
      prefab: prefab
      position: vec2
      velocity: {type: vec2, doc: "Replaces the prefab's, unless zero."}
      angle: {type: f32, doc: "Replaces the prefab's, unless zero."}

queries:
  attached:
    reads: [LocalTransform]

systems:
  count_down: {phase: late, writes: [Lifetime], emits: [Destroy], when: {Time.paused: false}}
  destroy_requested: {phase: late, handles: Destroy, exclusive: true}
  spawn_requested: {phase: late, handles: Spawn, exclusive: true}
  place_children: {phase: late, exclusive: true}
