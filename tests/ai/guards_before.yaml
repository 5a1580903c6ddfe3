name: guards_before
prefix: old_

machines:
  Guard:
    states:
      idle: {transitions: {after: [0.1, 0.9], to: patrol}}
      patrol: {transitions: {after: [0.1, 0.9], to: idle}}
trees:
  Kept: {root: [{wait: 1.5}, {cooldown: {wait: [0.1, 0.5]}, seconds: 2}]}
  Reshaped: {root: [{wait: 0.1}, {wait: 0.1}, {wait: 1}]}
