name: minds
doc: One guard, written three ways. It patrols, chases whoever comes near, then rests.

enums:
  Doing: [patrol, chase, rest]
components:
  Post:
    fields: {x: f32, laps: u32}
  ByHand:
    fields: {doing: Doing, time: f64}

machines:
  ByMachine:
    writes: [Post]
    states:
      patrol: {update: walk, transitions: {if: sees, to: chase}}
      chase: {update: run, transitions: {if: is_home, do: count, to: rest}}
      rest: {transitions: {after: 0.5, to: patrol}}

trees:
  ByTree:
    writes: [Post]
    root: [{action: walk}, {action: run}, {do: count}, {wait: 0.5}]

systems:
  by_hand: {writes: [ByHand, Post]}
