name: weft_tween
prefix: weft_
doc: Fields that change over time, and entities that follow paths.
import: [weft/space]
include: [weft/tween.h]

enums:
  Ease:
    type: u8
    values: [linear,
             in_sine, out_sine, in_out_sine, in_quad, out_quad, in_out_quad,
             in_cubic, out_cubic, in_out_cubic, in_quart, out_quart, in_out_quart,
             in_quint, out_quint, in_out_quint, in_expo, out_expo, in_out_expo,
             in_circ, out_circ, in_out_circ, in_back, out_back, in_out_back,
             in_elastic, out_elastic, in_out_elastic, in_bounce, out_bounce, in_out_bounce]
  PathMode:
    type: u8
    values: [once, back_and_forth, around, again]

unions:
  TweenValue:
    doc: "`current` is what the field holds when the tween begins."
    cases: {current: null, number: f64, vector: vec2, color: color}

components:
  Tween:
    doc: Changes a field over time. It is removed at its end, with its entity if that has nothing else.
    fields:
      field: {type: string(95), doc: "Of a component or a singleton, as in Position or Sprite.tint.a."}
      from: TweenValue
      to: TweenValue
      seconds: {type: f32, default: 1, min: 0, doc: For one pass.}
      delay: {type: f32, min: 0, doc: Seconds before it begins.}
      ease: Ease
      relative: {type: bool, doc: "`from` and `to` are added to what the field holds."}
      back_and_forth: {type: bool, doc: Every second pass runs backwards.}
      loop: {type: bool, doc: It never ends.}
      repeat: {type: u16, doc: "Ends after this many passes, whatever loop says. There and back is two."}
      ignores_pause: bool
      destroys_target: {type: bool, doc: At its end.}
      tag: {type: u32, doc: "The game's own number, which TweenEnd carries."}
      target: {type: entity, doc: Whose field it is; null for its own entity.}
      elapsed: {type: f64, doc: "Seconds so far, with the delay."}
      origin: {type: TweenValue, doc: Kept by the module. What the field held when it began.}
      latest: {type: TweenValue, doc: Kept by the module. Where a relative tween left the field.}
  TweenOf:
    doc: Kept by the module, beside each Tween, to find those of a target.
    key: target
    fields: {target: entity}
  Path:
    doc: A line for PathFollowers.
    requires: [Position]
    fields:
      points: {type: vec2, capacity: 64, doc: Relative to Position.}
  PathFollower:
    doc: Moves its entity along a Path, or the MapPath of a Tiled polyline or polygon.
    requires: [Position]
    fields:
      path: {type: entity, doc: "The entity with the path; null for its own, which then stays where it began."}
      speed: {type: f32, default: 100, min: 0, doc: Pixels a second.}
      mode: {type: PathMode, doc: "At the end it stops, turns back, goes on to the first point, or jumps there."}
      ease: {type: Ease, doc: Over each pass.}
      wait: {type: f32, min: 0, doc: Seconds of rest after each pass.}
      turns: {type: bool, doc: Sets Rotation to the way that it goes.}
      ignores_pause: bool
      backwards: {type: bool, doc: It is heading for the first point.}
      distance: {type: f64, min: 0, doc: "From the first point, before easing."}
      resting: {type: f32, min: 0, doc: Seconds until it moves on.}
      finished: {type: bool, doc: It has stopped at an end. Clear it to go on.}
      started: {type: bool, doc: "Until it is set, the entity jumps to its place on the path."}
      origin: {type: vec2, doc: Kept by the module. Where its own path lies.}
      angle: {type: f32, doc: Kept by the module. How that is turned.}
      latest: {type: vec2, doc: Kept by the module. Where it left the entity.}

events:
  TweenEnd:
    doc: A tween has finished. One that is stopped, or whose target dies, sends nothing.
    fields: {target: entity, tween: entity, tag: u32}
  PathEnd:
    doc: A PathFollower has finished a pass.
    fields: {entity: entity, at_start: {type: bool, doc: It was heading for the first point.}}

queries:
  tweens: {reads: [Tween]}

systems:
  run_tweens: {exclusive: true, emits: [TweenEnd]}
  follow_paths: {writes: [PathFollower], reads: [Time], emits: [PathEnd], exclusive: true}
  begin_tweens: {phase: late, exclusive: true, emits: [TweenEnd]}
