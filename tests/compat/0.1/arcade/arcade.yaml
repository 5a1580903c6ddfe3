name: arcade
import: [weft/render, weft/input, weft/audio, weft/tiled]

textures:
  flag: art/flag.png
  strip: {file: art/strip.png, smooth: true}
sheets:
  strip: {texture: strip, width: 16, height: 16, margin: 1, spacing: 2}
animations:
  blink: {sheet: strip, first: 0, count: 2, fps: 12}
  once: {sheet: strip, frames: [0, 0, 1], fps: 60, loop: false}
fonts:
  block: art/block.ttf
effects:
  glow:
    count: 1
    seconds: [100, 100]
    speed: [0, 0]
    size: 14
    end_size: 14
    color: "#ff0000"
    end_color: "#ff0000"
  sparks: {}
sounds:
  hop: art/beep.wav
  step: {file: art/beep.wav, volume: 0.4, voices: 2}
music:
  theme: {file: art/beep.wav, volume: 0.6, loop: false}
maps:
  room: art/room.tmx

actions:
  jump: [space, pad_a]
  left: {controls: [a, left_stick_left], player2: [left], dead_zone: 0.25}
  right: {controls: [d, left_stick_right], player2: [right], player3: [l], player4: [keypad_6]}
  up: [w]
  down: [s]
axes:
  walk: {negative: left, positive: right}
  climb: {negative: up, positive: down}

components:
  Steered: {}
  Canvas:
    doc: Its row member would clash with a drawing system's own.
    fields: {paint: color}

singletons:
  Tally:
    fields: {jumps: i32, sounds: i32, endings: i32, bursts: i32, last_sound: sound, heard_at: vec2}

prefabs:
  Player: {Steered: {}, Position: {}, Listener: {}}
  Flag: {Sprite: {texture: flag}}
  Mirrored:
    Sprite: {texture: flag, flip_x: true, flip_y: true, tint: "#00ffff"}
  Cropped:
    Sprite: {texture: flag, source: {x: 8, y: 8, width: 8, height: 8}, size: [8, 8], pivot: [0, 0]}
  Animated: {Animator: {animation: once}}
  Disc: {CircleShape: {radius: 8, color: "#ff0000"}}
  Frame:
    BoxShape: {color: "#00ff00", outline: 4}
    Canvas: {paint: "#ff00ff"}
  Corner:
    PolygonShape: {points: [[-8, -8], [8, -8], [8, 0], [0, 0], [0, 8], [-8, 8]], color: "#ffff00"}
  Stroke:
    LineShape: {to: [8, 0], thickness: 8, color: "#00ffff"}
    Rotation: {angle: 1.5707964}
  Letter: {Text: {text: A, font: block, size: 8, align: bottom_right}}
  Clipped:
    BoxShape: {}
    Clip: {area: {x: 144, y: 0, width: 4, height: 16}}
  Unseen: {BoxShape: {width: 400, height: 400, layer: 50}, Hidden: {}}
  Badge: {BoxShape: {width: 8, height: 8, color: "#ffff00"}, ScreenSpace: {}}
  Distant: {BoxShape: {width: 4, height: 4, color: "#00ff00"}, Parallax: {factor: [0.5, 1]}}
  Fountain: {Emitter: {effect: sparks, rate: 60}}

systems:
  steer: {reads: [Input], writes: [Position, Tally], with: [Steered], emits: [PlaySound]}
  hear: {phase: late, handles: PlaySound, writes: [Tally], after: queue_sounds}
  note_ending: {phase: late, handles: AnimationEnd, writes: [Tally], after: animate_sprites}
  note_burst:
    phase: late
    handles: Burst
    writes: [Tally]
    after: [run_emitters, start_bursts, age_bursts, shake_cameras, move_cameras]
  paint_frames: {phase: draw, reads: [Canvas]}
  draw_second_row:
    phase: draw
    after: [show_boxes, show_polygons, show_circles, show_lines, show_sprites, show_text,
            show_bursts, show_maps, show_map_tiles]
  draw_jumps: {phase: ui, reads: [Tally]}
