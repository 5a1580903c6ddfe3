name: platformer
doc: Puddlejump, a small platformer.
import: [weft/tiled, weft/physics, weft/tween, weft/ui]
package: {title: Puddlejump, version: 0.2.0}

initial:
  Physics: {gravity: [0, 760], substeps: 8}
  Time: {paused: true}
  ScreenFade: {seconds: 0.3}

maps:
  meadow: {file: art/meadow.tmx, strict: true}
  cavern: {file: art/cavern.tmx, strict: true}
textures:
  things: art/things.png
sheets:
  things: things
animations:
  stand: {sheet: things, first: 0}
  run: {sheet: things, first: 0, count: 4, fps: 12}
  crawl: {sheet: things, first: 4, count: 2, fps: 4}
effects:
  rubble: {count: 14, speed: [30, 110], gravity: [0, 500], size: 3, end_size: 2, color: "#c8784a", end_color: "#c8784a00"}
sounds:
  hop: {file: art/hop.wav, volume: 0.5, pitch_range: 0.08}
  coin: art/coin.wav
  crunch: {file: art/crunch.wav, pitch_range: 0.15}
  tick: {file: art/hop.wav, volume: 0.2, pitch: 2}
music:
  day: {file: art/day.wav, volume: 0.4, fade: 1}
  deep: {file: art/deep.wav, volume: 0.4, fade: 1}

themes:
  wood:
    size: 8
    panel: {sheet: things, frame: 10, slice: 5, ink: "#3c2820"}
    widget: {sheet: things, frame: 11, slice: 2, ink: "#fff0d8"}
    focused: {sheet: things, frame: 12, slice: 2, ink: "#3c2820"}
    pressed: {sheet: things, frame: 12, slice: 2, tint: "#d0d0d0", ink: "#3c2820"}
    well: {color: "#3c2820"}
    fill: {color: "#58a848"}
    move_sound: tick
    press_sound: coin

actions:
  left: [a, left, left_stick_left, pad_left]
  right: [d, right, left_stick_right, pad_right]
  jump: [space, pad_a]
  read: [w, up, pad_x]
  pause: {controls: [escape, pad_start], fixed: true}
axes:
  walk: {negative: left, positive: right}

enums:
  Mode: [title, playing, reading, paused]
  Page: [main, options, save, load]

components:
  Hero:
    fields:
      speed: f32 = 95
      leap: f32 = 295
      grace: {type: f32, doc: Seconds in which it may still jump after leaving the ground.}
      sign: {type: entity, doc: The one that it stands by.}
  Coin: {}
  Slug: {}
  Sign:
    fields: {text: string(255)}
  Door:
    fields: {leads_to: map}
  Bridge:
    doc: Not yet built, between the ends of its polyline.

singletons:
  Game:
    fields:
      mode: Mode
      coins: i32
      level: entity
      next: {type: map, default: meadow, doc: Where it goes when the screen has faded.}
  Menu:
    local: true
    fields: {page: Page}
  Slots:
    settings: true
    fields:
      captions: {type: string(47), count: 3}

events:
  SetMode: {input: true, fields: {mode: Mode}}

prefabs:
  Frog:
    Hero: {}
    Character: {max_slope: 0.9, step_height: 3}
    CircleCollider: {radius: 6}
    Sprite: {pivot: [0.5, 0.625], layer: 2}
    Animator: {animation: stand}
  Gold:
    Coin: {}
    Sensor: {}
    CircleCollider: {radius: 5}
    Sprite: {sheet: things, frame: 6}
    Tween: {field: Sprite.pivot.y, to: {number: 0.65}, ease: in_out_sine, seconds: 0.6, back_and_forth: true, loop: true}
  Crawler:
    Slug: {}
    Sensor: {}
    CircleCollider: {radius: 5}
    PathFollower: {speed: 24, mode: back_and_forth, wait: 0.4}
    Sprite: {pivot: [0.5, 0.6875], layer: 1}
    Animator: {animation: crawl}
  Lift:
    Body: {type: kinematic}
    BoxCollider: {width: 32, height: 6}
    PathFollower: {speed: 36, mode: back_and_forth, ease: in_out_sine, wait: 0.5}
    Sprite: {sheet: things, frame: 9, size: [32, 16]}
  Post: {Sign: {}, Sensor: {}, CircleCollider: {radius: 12}, Sprite: {sheet: things, frame: 7}}
  Gate: {Door: {}, Sensor: {}, CircleCollider: {radius: 4}, Sprite: {sheet: things, frame: 8}}
  Ropeway: {Bridge: {}}
  Plank:
    Body: {mass: 0.4, linear_damping: 2, angular_damping: 4}
    BoxCollider: {width: 12, height: 4}
    HingeJoint: {anchor_a: [-6, 0]}
    Sprite: {sheet: things, frame: 9, size: [12, 12]}

queries:
  heroes: {with: [Hero]}

systems:
  begin: {phase: startup, writes: [Game], exclusive: true}
  travel: {handles: FadeEnd, writes: [Game, ScreenFade], exclusive: true}
  build_bridges: {reads: [MapPath, Position], with: [Bridge], exclusive: true}
  obey: {handles: SetMode, writes: [Game, Time]}
  interrupt: {reads: [Input, Hero], writes: [Game, Time], when: {Game.mode: [playing]}}
  run:
    reads: [Input, Character, Position]
    writes: [Hero, Velocity, Sprite, Animator, ScreenFade]
    emits: [PlaySound]
    when: {Game.mode: [playing]}
  break_bricks:
    {handles: ContactBegin, for: [a, b], with: [Hero], emits: [Burst, PlaySound], exclusive: true}
  touch:
    handles: ContactBegin
    for: [a, b]
    writes: [Hero, Velocity, Game, ScreenFade]
    emits: [PlaySound]
    exclusive: true
  leave_sign: {handles: ContactEnd, for: [a, b], writes: [Hero]}

  show_hud: {phase: ui, reads: [Game, Hero], lookups: [Sign], emits: [SetMode]}
  show_menus:
    phase: ui
    reads: [Game]
    writes: [Menu, Slots]
    emits: [SetMode]
    when: {Game.mode: [title, paused]}
