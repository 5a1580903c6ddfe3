name: weft_render
prefix: weft_
doc: Sprites, shapes, text, particles and cameras.
import: [weft/space]
include: [weft/render.h]

enums:
  Blend: [normal, add, multiply]
  Align: [top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right]
  PlayDirection: [forward, reverse, pingpong, pingpong_reverse]

catalogs:
  textures: {type: texture, entry: TextureAsset}
  sheets: {type: sheet, entry: SheetAsset}
  animations: {type: animation, entry: AnimationAsset}
  fonts: {type: font, entry: FontAsset}
  effects: {type: effect, entry: EffectAsset}
  frame_tables: {type: frame_table, entry: FrameTableAsset, doc: Made by the build from exported sheets.}

structs:
  Area:
    doc: A rectangle by its top left corner.
    fields: {x: f32, y: f32, width: f32, height: f32}
  TextureAsset:
    fields:
      file: file
      smooth: {type: bool, doc: Filter when scaling; leave it off for pixel art.}
  SheetAsset:
    doc: A texture cut into equal frames, numbered from 0 in reading order, or else an export.
    fields:
      texture: texture
      width: {type: u16, default: 16, min: 1, doc: Of one frame.}
      height: {type: u16, default: 16, min: 1}
      margin: {type: u16, doc: Pixels around all the frames.}
      spacing: {type: u16, doc: Pixels between frames.}
      file: {type: file, doc: The JSON that Aseprite or TexturePacker exports; replaces the grid.}
      pivot: {type: string(127), doc: The Aseprite slice to pivot on; by default the first with a pivot.}
      frames: {type: frame_table, doc: Filled in from the file.}
  SheetFrame:
    doc: In pixels. Its edges may have been trimmed off.
    fields:
      x: {type: u16, doc: Where it lies in the texture.}
      y: u16
      width: {type: u16, doc: "Of what is left of it, upright."}
      height: u16
      left: {type: i16, doc: What was trimmed off.}
      top: i16
      full_width: u16
      full_height: u16
      pivot: {type: vec2, default: [0.5, 0.5], doc: 0 to 1 across the full frame.}
      rotated: {type: bool, doc: It lies a quarter turn clockwise in the texture.}
  FrameTableAsset:
    fields:
      frames: {type: SheetFrame, capacity: 64}
      next: {type: frame_table, doc: The frames after these 64.}
  AnimationAsset:
    fields:
      sheet: sheet
      first: u16
      count: {type: u16, default: 1, min: 1}
      frames: {type: u16, capacity: 256, doc: Any order of frames; replaces first and count.}
      fps: {type: f32, default: 10, min: 0}
      loop: bool = true
      tag: {type: string(127), doc: Takes the frames and their timing from the sheet's file.}
      durations: {type: f32, capacity: 256, min: 0.0001, max: 1e6, doc: "Seconds for each frame, or one for all; replaces fps."}
      direction: PlayDirection
      repeat: {type: u16, doc: "Ends after this many passes, whatever loop says. There and back is two."}
      events: {type: u16, capacity: 32, doc: "Sends AnimationFrame at these of its frames, from 0."}
  FontAsset:
    fields:
      file: file
  EffectAsset:
    doc: A kind of particle. Each pair is the least and the most that a particle may get.
    fields:
      count: {type: u16, default: 16, doc: Particles in a burst.}
      seconds: {type: vec2, default: [0.3, 0.6]}
      speed: {type: vec2, default: [40, 160]}
      spin: {type: vec2, doc: Radians a second.}
      spread: {type: f32, default: 6.2831853, doc: The width of the cone in radians.}
      radius: {type: f32, min: 0, doc: Particles start up to this far out.}
      drag: {type: f32, min: 0, max: 1, doc: The share of its speed that a particle loses.}
      gravity: vec2
      size: {type: f32, default: 4, min: 0}
      end_size: {type: f32, default: 4, min: 0}
      color: {type: color, default: "#ffffff"}
      end_color: {type: color, default: "#ffffff00"}
      texture: {type: texture, doc: Without one or an animation a particle is a disc.}
      animation: {type: animation, doc: Plays once over the life of a particle.}
      blend: Blend
      layer: i16
  LiveBurst:
    doc: Its particles are worked out from these values when they are drawn.
    fields: {effect: effect, position: vec2, angle: f32, count: u16, seed: u32, age: f32}

buffers:
  live_bursts: {type: LiveBurst}

singletons:
  Screen:
    doc: The size of the screen, which the app writes before each step.
    input: true
    fields:
      size: {type: vec2, default: [800, 600]}
  DrawCounter:
    fields:
      last: {type: u64, doc: The latest number that a DrawOrder was given.}
  ScreenFade:
    doc: Covers what the cameras show, but not screen space. It goes on while the game is paused.
    fields:
      goal: {type: f32, min: 0, max: 1, doc: "What `amount` heads for: 1 to fade out, 0 to fade in."}
      seconds: {type: f32, default: 0.5, min: 0, doc: For the whole way from 0 to 1.}
      color: {type: color, default: "#000000"}
      amount: {type: f32, min: 0, max: 1, doc: How much it covers now.}

components:
  LastPose:
    doc: Where the entity was a step ago. Clear `valid` after a teleport, so that it does not glide.
    requires: [Position, DrawOrder]
    fields:
      x: {type: f32, saved: false}
      y: {type: f32, saved: false}
      angle: {type: f32, saved: false}
      valid: {type: bool, saved: false}
      mount: {type: u32, saved: false, doc: Stands for the frame that its LocalTransform was in.}
  Sprite:
    doc: Shows a texture, or a frame of a sheet.
    requires: [Position, LastPose]
    fields:
      texture: texture
      sheet: {type: sheet, doc: Wins over the texture.}
      frame: u16
      layer: {type: i16, doc: Higher is in front.}
      source: {type: Area, doc: The pixels to show; with no width all of them.}
      size: {type: vec2, doc: In world units; zero is the size of the source.}
      pivot: {type: vec2, default: [0.5, 0.5], doc: "The point at Position, 0 to 1 across the sprite. At the default, an exported frame's own."}
      tint: {type: color, default: "#ffffff"}
      blend: Blend
      flip_x: bool
      flip_y: bool
      y_sort: {type: bool, doc: Within the layer a greater y is in front.}
  Animator:
    doc: Sets the frame of the Sprite. Writing another animation starts that one.
    requires: [Sprite]
    fields:
      animation: animation
      speed: f32 = 1
      time: {type: f32, doc: Seconds into the animation; write 0 to play it again.}
      playing: {type: animation, doc: The animation that the time belongs to.}
      finished: bool
      reached: {type: u32, doc: How far it has sent its events.}
  CircleShape:
    requires: [Position, LastPose]
    fields:
      radius: f32 = 8
      color: {type: color, default: "#ffffff"}
      outline: {type: f32, min: 0, doc: The thickness of an outline; 0 fills.}
      blend: Blend
      layer: i16
      y_sort: bool
  BoxShape:
    requires: [Position, LastPose]
    fields:
      width: f32 = 16
      height: f32 = 16
      color: {type: color, default: "#ffffff"}
      outline: {type: f32, min: 0, doc: The thickness of an outline; 0 fills.}
      blend: Blend
      layer: i16
      y_sort: bool
  PolygonShape:
    requires: [Position, LastPose]
    fields:
      points: {type: vec2, capacity: 32, doc: Relative to Position.}
      color: {type: color, default: "#ffffff"}
      outline: {type: f32, min: 0, doc: The thickness of an outline; 0 fills.}
      blend: Blend
      layer: i16
      y_sort: bool
  LineShape:
    requires: [Position, LastPose]
    fields:
      to: {type: vec2, doc: The other end; relative to Position.}
      thickness: {type: f32, default: 1, min: 0}
      color: {type: color, default: "#ffffff"}
      blend: Blend
      layer: i16
      y_sort: bool
  Text:
    requires: [Position, LastPose]
    fields:
      text: string(255)
      font: {type: font, doc: Without one the built-in font.}
      size: {type: f32, default: 16, min: 0}
      color: {type: color, default: "#ffffff"}
      align: {type: Align, default: center, doc: The point of the text that is at Position.}
      wrap: {type: f32, min: 0, doc: Breaks lines at this width; 0 never does.}
      layer: i16
      y_sort: bool
  Emitter:
    doc: Gives off particles in the direction of Rotation.
    requires: [Position]
    fields:
      effect: effect
      rate: {type: f32, default: 30, min: 0, doc: Particles a second.}
      owed: {type: f32, doc: The fraction of a particle that is still to come.}
  Hidden:
    doc: Nothing of the entity is drawn.
  ScreenSpace:
    doc: Position is on the screen, and the entity is drawn above every camera.
  Parallax:
    fields:
      factor: {type: vec2, default: [1, 1], doc: The share of the camera's movement that applies.}
  Clip:
    doc: Nothing of the entity is drawn outside the area, which is in the space of its Position.
    fields: {area: Area}
  Camera:
    doc: Shows the world around Position. With none, world units are screen units.
    requires: [Position, LastPose]
    fields:
      viewport: {type: Area, default: {width: 1, height: 1}, doc: In shares of the screen.}
      zoom: {type: f32, default: 1, min: 0.001}
      target: {type: entity, doc: The entity to follow.}
      offset: {type: vec2, doc: From the target.}
      lag: {type: f32, min: 0, doc: Seconds to cover about two thirds of the way to the target.}
      bounds: {type: Area, doc: The view stays inside; with no width it is free.}
      shake: {type: f32, min: 0, doc: How far the view shakes; in screen units.}
      shake_fade: {type: f32, default: 30, min: 0, doc: The shake that is lost each second.}
      background: {type: color, doc: Fills the viewport first.}
      order: {type: i16, doc: Higher is drawn later.}
      pixel_snap: {type: bool, doc: Draw the camera and sprites at whole world units.}
      active: bool = true
      started: {type: bool, doc: "Until it is set, the camera jumps to its target. Clear it for a cut."}
      trail: {type: vec2, doc: "Kept for pixel_snap: how far it is from where it is heading."}
      keeps_pace: {type: bool, count: 2, doc: "Likewise: it moves with its target, in x and in y."}
      turns: {type: bool, doc: The view turns with the entity's Rotation.}
      player: {type: u8, max: 3, doc: "Online, who sees it. Whoever has none sees player 0's."}
  DrawOrder:
    doc: Decides between families that tie in layer and y. It is numbered as it is spawned or added.
    fields:
      number: {type: u64, doc: Higher is in front. Setting the component to 0 gives the next number.}
  FamilyLook:
    doc: Fades the entity and all its descendants. With Hidden on the same entity, hides them all.
    requires: [DrawOrder]
    fields:
      opacity: {type: f32, default: 1, min: 0, max: 1}
  Flash:
    doc: The entity's sprite and shapes take a colour, which fades. It is then removed.
    fields:
      color: {type: color, default: "#ffffff", doc: Its alpha is the strength at the start.}
      seconds: {type: f32, default: 0.15, min: 0}
      family: {type: bool, doc: Its descendants flash too.}
      age: {type: f32, min: 0, doc: Seconds so far.}

events:
  AnimationEnd:
    doc: An animation that does not loop has shown its last frame.
    fields: {entity: entity, animation: animation}
  Burst:
    doc: Starts particles. A count of 0 is the effect's own.
    fields: {effect: effect, position: vec2, angle: f32, count: u16}
  Shake:
    doc: Shakes a camera by at least this many screen units; the null entity means every camera.
    fields: {amount: f32, camera: entity}
  AnimationFrame:
    doc: An animation has reached a frame that its `events` list.
    fields: {entity: entity, animation: animation, frame: {type: u16, doc: As it is listed there.}}
  FadeEnd:
    doc: The ScreenFade has reached its goal.
    fields: {amount: f32}

queries:
  cameras: {reads: [Camera]}

systems:
  remember_poses:
    phase: input
    reads: [Position, Rotation]
    optional: [Rotation]
    lookups: [Position, Rotation, LocalTransform, InMirror]
    writes: [LastPose]
  age_flashes: {phase: input, when: &running {Time.paused: [false]}, writes: [Flash], exclusive: true}
  animate_sprites:
    phase: late
    when: *running
    writes: [Animator, Sprite]
    emits: [AnimationEnd, AnimationFrame]
  pose_paused_sprites: {phase: late, when: {Time.paused: [true]}, reads: [Animator], exclusive: true}
  run_emitters:
    phase: late
    when: *running
    reads: [Position, Rotation]
    optional: [Rotation]
    lookups: [FamilyLook]
    writes: [Emitter]
    emits: [Burst]
  start_bursts: {phase: late, handles: Burst, exclusive: true}
  age_bursts: {phase: late, when: *running, exclusive: true}
  shake_cameras: {phase: late, handles: Shake, exclusive: true}
  stop_glides: {phase: late, exclusive: true}
  move_cameras: {phase: late, reads: [Screen], writes: [Camera, Position], exclusive: true}
  fade_screen: {phase: late, writes: [ScreenFade], emits: [FadeEnd], exclusive: true}
  show_boxes: &shown
    phase: draw
    reads: [BoxShape, Position, LastPose, Rotation, Parallax, Clip]
    optional: [Rotation, Parallax, Clip]
    lookups: [ScreenSpace]
    without: [Hidden]
  show_polygons:
    <<: *shown
    reads: [PolygonShape, Position, LastPose, Rotation, Parallax, Clip]
  show_circles:
    <<: *shown
    reads: [CircleShape, Position, LastPose, Rotation, Parallax, Clip]
  show_lines:
    <<: *shown
    reads: [LineShape, Position, LastPose, Rotation, Parallax, Clip]
  show_sprites:
    <<: *shown
    reads: [Sprite, Position, LastPose, Rotation, Parallax, Clip, Animator]
    optional: [Rotation, Parallax, Clip, Animator]
  show_flashes:
    phase: draw
    reads: [Flash]
    lookups: [Sprite, BoxShape, PolygonShape, CircleShape, LineShape, Position, LastPose, Rotation,
              Parallax, Clip, Animator, ScreenSpace, Hidden]
  show_text:
    <<: *shown
    reads: [Text, Position, LastPose, Rotation, Parallax, Clip]
  show_bursts: {phase: draw, reads: [Time], lookups: [live_bursts]}
