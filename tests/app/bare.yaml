name: bare

singletons:
  Tally:
    fields: {sum: u64}

systems:
  roll: {writes: [Tally]}
  show: {phase: draw}
