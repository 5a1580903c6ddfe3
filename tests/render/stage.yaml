name: stage
import: [weft/render]

textures:
  quarters: art/quarters.png   # red, green, blue and white
effects:
  jet: {count: 1, seconds: [9, 9], speed: [10, 10], spread: 0}

prefabs:
  Red: {BoxShape: {color: "#ff0000"}}
  Green: {BoxShape: {color: "#00ff00"}}
  Knight:
    BoxShape: {color: "#ff0000"}
    children:
      - LocalTransform: {x: 8}   # an arm, which is not drawn
        children:
          - {LocalTransform: {x: 4}, BoxShape: {width: 4, height: 4, color: "#0000ff"}}
      - {LocalTransform: {}, BoxShape: {width: 4, height: 4, color: "#00ff00"}}

systems:
  act_early: {exclusive: true}
  act_late: {phase: late, exclusive: true}
