name: colony_things
doc: What there is in the colony, and how it looks. game/colony/tools makes the pictures.
import: [./data.yaml]

textures:
  things: {file: ../../game/colony/assets/things.png, smooth: true}
  corners: ../../game/colony/assets/corners.png

sheets:
  things: {texture: things, width: 96, height: 96}
  corners: {texture: corners, width: 48, height: 48}

# Frames of the sheet `things`.
constants:
  FRAME_TREE: 0
  FRAME_BOULDER: 2
  FRAME_BUSH: 4
  FRAME_HUT: 6
  FRAME_STORE: 7
  FRAME_GOODS: {value: 8, doc: By Good.}
  FRAME_HEARTH: 11
  FRAME_FLAME: 12
  FRAME_GLOW: 13
  FRAME_STAKES: 14
  FRAME_CLEAR: 15
  FRAME_BODY: {value: 16, doc: "Standing, and then two strides."}
  FRAME_TUNIC: 19
  FRAME_TOOL: 20
  FRAME_ROAD: 21
  FRAME_BRIDGE: 22
  FRAME_WALL: 23
  FRAME_DETAILS: {value: 24, doc: "By Terrain, up to the road."}
  FRAME_FLOWERS: 31

  LAYER_FLOOR: 20
  LAYER_ITEMS: 21
  LAYER_STANDING: 22
  LAYER_AIR: 23

effects:
  leaves: &debris
    {count: 12, speed: [20, 70], gravity: [0, 90], size: 5, end_size: 2, layer: LAYER_AIR,
     color: "#7cc462", end_color: "#7cc46200"}
  dust: {<<: *debris, color: "#e8e0d0", end_color: "#e8e0d000"}
  smoke:
    {seconds: [1.5, 2.5], speed: [2, 8], gravity: [5, -22], size: 7, end_size: 22, layer: LAYER_AIR,
     color: "#f0e8e060", end_color: "#f0e8e000"}

plans:
  road: {title: Road, icon: FRAME_ROAD, good: stone, cost: 1, terrain: road}
  bridge: {title: Bridge, icon: FRAME_BRIDGE, good: wood, cost: 1, terrain: bridge, on_water: true}
  wall: {title: Wall, icon: FRAME_WALL, good: stone, cost: 2, terrain: wall}
  hut: {title: Hut, icon: FRAME_HUT, good: wood, cost: 4, builds: Hut}
  store: {title: Store, icon: FRAME_STORE, good: wood, cost: 1, builds: Pallet}
  bush: {title: Bush, icon: FRAME_BUSH, good: berries, cost: 2, builds: Bush}
  clear: {title: Clear, icon: FRAME_CLEAR}

prefabs:
  View:
    Camera: {zoom: 1, background: "#2f6f9f"}
  Colonist: {Worker: {}, Needs: {}, Figure: {}}

  Log: {Item: {good: wood}, Task: {chore: haul, good: wood}}
  Stone: {Item: {good: stone}, Task: {chore: haul, good: stone}}
  Berries: {Item: {good: berries}, Task: {chore: haul, good: berries}}

  Upright:
    Sprite: {sheet: things, size: [44, 44], pivot: [0.5, 0.72], layer: LAYER_STANDING, y_sort: true}
  Tree:
    extends: Upright
    Task: {chore: gather, good: wood}
    Source: {yields: Log, debris: leaves, frame: FRAME_TREE, regrowth_seconds: 90}
    Sprite: {frame: FRAME_TREE, size: [68, 68], pivot: [0.5, 0.84]}
  Boulder:
    extends: Upright
    Task: {chore: gather, good: stone}
    Source: {yields: Stone, debris: dust, frame: FRAME_BOULDER, regrowth_seconds: 120}
    Sprite: {frame: FRAME_BOULDER}
  Bush:
    extends: Upright
    Task: {chore: gather, good: berries}
    Source: {yields: Berries, debris: leaves, frame: FRAME_BUSH, regrowth_seconds: 30}
    Sprite: {frame: FRAME_BUSH}
  Hut:
    extends: Upright
    Sprite: {frame: FRAME_HUT, size: [60, 60]}
  Hearth:
    Camp: {}
    Emitter: {effect: smoke, rate: 4}
    Sprite: {sheet: things, frame: FRAME_HEARTH, size: [52, 52], layer: LAYER_FLOOR}
  Pallet:
    Sprite: {sheet: things, frame: FRAME_STORE, size: [37, 37], layer: LAYER_FLOOR}
  Stakes:
    Sprite: {sheet: things, frame: FRAME_STAKES, size: [34, 34], layer: LAYER_FLOOR}
