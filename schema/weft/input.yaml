name: weft_input
prefix: weft_
doc: Actions and axes, sampled into the world before each step.
include: [weft/input.h]

enums:
  # Keys are named for their place on a US keyboard, pad buttons for theirs on an Xbox pad.
  Control: [
    none,
    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    key_1, key_2, key_3, key_4, key_5, key_6, key_7, key_8, key_9, key_0,
    enter, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
    semicolon, apostrophe, grave, comma, period, slash, caps_lock,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    print_screen, scroll_lock, pause, insert, home, page_up, delete, end, page_down,
    right, left, down, up,
    num_lock, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter,
    keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9,
    keypad_0, keypad_period, iso_backslash, menu,
    left_ctrl, left_shift, left_alt, left_super, right_ctrl, right_shift, right_alt, right_super,
    mouse_left, mouse_middle, mouse_right, mouse_back, mouse_forward, wheel_up, wheel_down,
    pad_a, pad_b, pad_x, pad_y, pad_back, pad_guide, pad_start, left_stick_press,
    right_stick_press, left_shoulder, right_shoulder, pad_up, pad_down, pad_left, pad_right,
    left_trigger, right_trigger,
    left_stick_left, left_stick_right, left_stick_up, left_stick_down,
    right_stick_left, right_stick_right, right_stick_up, right_stick_down]

catalogs:
  actions: {type: action, entry: ActionBinding}
  axes: {type: axis, entry: AxisBinding}

structs:
  ActionBinding:
    fields:
      controls:
        type: Control
        capacity: 8
        doc: Keys and mouse are the first player's; pad controls apply to each player's own pad.
      player2: {type: Control, capacity: 8, doc: More controls for the second player.}
      player3: {type: Control, capacity: 8}
      player4: {type: Control, capacity: 8}
      dead_zone: {type: f32, default: 0.2, min: 0, max: 0.95, doc: Of a stick or trigger.}
      title: {type: string(63), doc: In the options screen; without one it is made from the name.}
      fixed: {type: bool, doc: The options screen leaves it out.}
  AxisBinding:
    doc: The strength of one action less that of another.
    fields: {negative: action, positive: action}
  ActionState:
    fields: {action: action, strength: f32, player: u8, held: bool, pressed: bool, released: bool}
  AxisState:
    fields: {axis: axis, value: f32, player: u8}

singletons:
  Input:
    doc: What the players do in this step. Read actions and axes through <weft/input.h>.
    input: true
    fields:
      actions: {type: ActionState, capacity: 64, doc: Those that are not at rest.}
      axes: {type: AxisState, capacity: 32, doc: Those that are not at rest.}
      pointer: {type: vec2, doc: The mouse in screen units.}
      world_pointer: {type: vec2, doc: The mouse through the camera that it is over.}
      wheel: {type: f32, doc: Notches away from the player since the last step.}
      any_pressed: {type: Control, doc: A key or button that went down since the last step.}
      has_pad: {type: bool, count: 4, doc: By player.}
      pointers: {type: vec2, count: 4, doc: "By player. Offline, only the first has one."}
      world_pointers: {type: vec2, count: 4, doc: Each through that player's own cameras.}
      online: bool
      seated: {type: bool, count: 4, doc: "Online, who is in the match."}

events:
  PlayerJoined:
    doc: Online, in the same step for all. The host's own comes in the match's first step.
    input: true
    fields: {player: {type: u8, max: 3}}
  PlayerLeft:
    doc: For good, or until the player returns.
    input: true
    fields: {player: {type: u8, max: 3}}
