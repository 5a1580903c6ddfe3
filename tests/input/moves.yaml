name: moves
import: [weft/input]

actions:
  jump: {controls: [space, w, pad_a], player2: [enter]}
  left: [a, left_stick_left]
  right: [d, left_stick_right]
  up: [left_stick_up]
  down: [s, left_stick_down]
  zoom: [wheel_up]
axes:
  across: {negative: left, positive: right}
  along: {negative: up, positive: down}
