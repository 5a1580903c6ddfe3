name: trees

components:
  Script:
    doc: What the actions a, b and c return.
    fields: {a: u8, b: u8, c: u8, alert: bool}

trees:
  InOrder:
    reads: [Script]
    root: [{action: a}, {action: b}, {action: c}]
  Choice:
    reads: [Script]
    root: {selector: [{action: a}, {inverter: {action: b}}, {action: c}]}
  Watchful:
    reads: [Script]
    root:
      reactive: true
      selector:
        - [{condition: is_alert}, {action: a}]
        - [{action: b}, {action: c, abort: stop}]
  Both:
    reads: [Script]
    root: {parallel: [{action: a}, {action: b, abort: stop}]}
  Either:
    reads: [Script]
    root: {parallel: [{action: a}, {action: b, abort: stop}], succeed: any}
  Thrice:
    reads: [Script]
    root: [{repeat: {action: a}, times: 3}, {repeat: {action: b}}]
  Rested:
    reads: [Script]
    root: {cooldown: {action: a}, seconds: 0.5}
  Timed:
    fields: {longest: f32}
    root: [{do: begin}, {wait: 0.5}, {action: hold}]
  Doomed:
    exclusive: true
    root: {parallel: [[{action: hand_over}, {do: haunt}], {do: haunt}]}
