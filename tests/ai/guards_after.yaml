name: guards_after

machines:
  Sentry:
    was: Guard
    states:
      asleep: {transitions: {after: 5, to: march}}
      march: {was: patrol, transitions: {after: 5, to: idle}}
      idle: {transitions: {after: 5, to: asleep}}
trees:
  Kept: {root: [{wait: 3}, {cooldown: {wait: [0.1, 0.5]}, seconds: 2}]}
  Reshaped: {root: {wait: 1}}
