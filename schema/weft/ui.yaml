name: weft_ui
prefix: weft_
doc: Menus and their widgets, for ui systems.
import: [weft/render, weft/input, weft/audio]
include: [weft/ui.h]

enums:
  WindowMode: [unchosen, windowed, fullscreen]

catalogs:
  themes: {type: theme, entry: ThemeAsset}

structs:
  Skin:
    doc: How a box looks. A texture, or a frame of a sheet, replaces the colour and the border.
    fields:
      color: color
      border: color
      ink: {type: color, default: "#f0ece4", doc: Of the text on it.}
      texture: texture
      sheet: sheet
      frame: u16
      slice: {type: u16, doc: "This many pixels along each edge keep their size, and the rest stretches."}
      tint: {type: color, default: "#ffffff"}
  ThemeAsset:
    doc: Lengths are in ems, which are multiples of `size`.
    fields:
      font: font
      size: {type: f32, min: 0, doc: Of the text in screen units; 0 goes by the screen's size.}
      padding: {type: f32, default: 0.6, min: 0, doc: Beside a widget's text; half as much is above it.}
      spacing: {type: f32, default: 0.3, min: 0, doc: Between widgets.}
      inset: {type: f32, default: 0.8, min: 0, doc: Inside a menu or a panel.}
      margin: {type: f32, default: 0.6, min: 0, doc: At the screen's edges.}
      menu_width: {type: f32, default: 14, min: 0, doc: The least.}
      border: {type: f32, default: 0.07, min: 0}
      slice_scale: {type: f32, default: 1, min: 0, doc: Screen units for each pixel of a skin's edge.}
      panel: {type: Skin, default: {color: "#161a26f0", border: "#48506a"}}
      widget: {type: Skin, default: {color: "#2a3044"}}
      focused: {type: Skin, default: {color: "#3a4462", border: "#ffd060", ink: "#ffffff"}}
      pressed: {type: Skin, default: {color: "#20263a", border: "#ffd060", ink: "#ffd060"}}
      well: {type: Skin, default: {color: "#0c0e16"}, doc: Behind a bar or a text field.}
      fill: {type: Skin, default: {color: "#3c78d0"}, doc: Of a bar and of what is selected.}
      backdrop: {type: color, doc: Covers the screen behind a menu.}
      shadow: {type: color, doc: Of the text.}
      layer: i16 = 1000
      move_sound: sound
      press_sound: sound
  MenuWords:
    doc: What the stock widgets say.
    fields:
      options: {type: string(63), default: Options}
      volume: {type: string(63), default: Volume}
      sounds: {type: string(63), default: Sounds}
      music: {type: string(63), default: Music}
      fullscreen: {type: string(63), default: Full screen}
      player: {type: string(63), default: Controls of player}
      press_key: {type: string(63), default: Press a key}
      press_button: {type: string(63), default: Press a button}
      reset: {type: string(63), default: Reset controls}
      back: {type: string(63), default: Back}
  Rebinding:
    fields:
      player: {type: u8, max: 3}
      action: {type: string(255), doc: "Its name, so that one which is gone spoils no others."}
      controls: {type: Control, capacity: 16}

buffers:
  rebindings: {type: Rebinding, settings: true, doc: The bindings that the player has changed.}

singletons:
  Menus:
    doc: What all menus share. The controls are those of any player.
    local: true
    fields:
      theme: {type: theme, doc: "Without one the first that is declared, or else the defaults."}
      up: {type: Control, capacity: 8, default: [up, w, pad_up, left_stick_up]}
      down: {type: Control, capacity: 8, default: [down, s, pad_down, left_stick_down]}
      left: {type: Control, capacity: 8, default: [left, a, pad_left, left_stick_left]}
      right: {type: Control, capacity: 8, default: [right, d, pad_right, left_stick_right]}
      confirm: {type: Control, capacity: 8, default: [enter, keypad_enter, space, pad_a]}
      back: {type: Control, capacity: 8, default: [escape, pad_b]}
      words: MenuWords
  Display:
    settings: true
    fields:
      window: {type: WindowMode, doc: "Until the player chooses, the app's desc decides."}
