name: order
enums:
  Mode: [menu, playing, paused]
singletons:
  Trace:
    fields: {text: string(63), mode: Mode}
systems:
  drawn: {phase: draw, reads: [Trace]}
  late: {phase: late, writes: [Trace]}
  a: {writes: [Trace], after: [c]}
  b: {writes: [Trace]}
  c: {writes: [Trace]}
  d: {writes: [Trace], before: [b]}
  gated: {writes: [Trace], when: {Trace.mode: [playing, paused]}}
  start: {phase: startup, writes: [Trace]}
  input: {phase: input, writes: [Trace]}
  physics: {phase: physics, writes: [Trace], exclusive: true}
