name: reel
import: [weft/render]

textures:
  quarters: art/quarters.png
sheets:
  packed: art/packed.json   # of red, green, blue and white quarters
  tagged: art/tagged.json
  long: {texture: quarters, frames: first}
frame_tables:
  first:
    frames: [&r {width: 4, height: 4, full_width: 4, full_height: 4}, *r, *r, *r, *r, *r, *r, *r,
      *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r,
      *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r,
      *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r,
      *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r]
    next: second
  second: {frames: [*r, {x: 4, width: 4, height: 4, full_width: 4, full_height: 4}]}
animations:
  tagged_swing: {events: [0, 1]}
  there_and_back: {sheet: tagged, tag: Swing, loop: false}
  by_hand: {sheet: packed, frames: [2, 0, 1], durations: [0.25, 0.125, 0.375], events: [0, 2]}
  even: {sheet: packed, count: 3, fps: 8, direction: pingpong, repeat: 3, events: [0, 1, 2]}
  blow: {sheet: packed, fps: 8, loop: false, events: [0]}
  only_turned: {sheet: packed, first: FRAME_PACKED_TURNED}
effects:
  speck: {count: 1, seconds: [1, 1], speed: [0, 0], spread: 0, size: 8, end_size: 8,
          end_color: "#ffffff", animation: only_turned}

singletons:
  Log:
    fields: {frames: string(255), count: u32, digest: u64, ends: u32}

systems:
  log_frames: {phase: late, handles: AnimationFrame, writes: [Log]}
  log_ends: {phase: late, handles: AnimationEnd, writes: [Log]}
