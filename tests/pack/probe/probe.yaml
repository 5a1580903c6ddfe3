name: probe
import: [weft/render, weft/input]
package: {title: "\"Tom\" & <b>Zoé</b> \\n $HOME", version: 1.2.3-beta4, icon: icon.png}

fonts: {kerned: the font é.ttf}
actions:
  count: [space, pad_a, mouse_left]
  save: [s]
  load: [l]
  prefer: [p]
  fail: [f]
  crash: [c]
  quit: [q]

singletons:
  Tally: {fields: {presses: u32}}
  Taste: {settings: true, fields: {level: u32}}
