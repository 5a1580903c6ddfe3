name: arena_media
doc: What the demo shows and plays. game/arena/tools makes the files.
import: [weft/audio, weft/tiled]

maps:
  courtyard: ../../game/arena/assets/courtyard.tmx

textures:
  things: {file: ../../game/arena/assets/things.png, smooth: true}
  queen: {file: ../../game/arena/assets/queen.png, smooth: true}
  glow: {file: ../../game/arena/assets/glow.png, smooth: true}
  shockwave: {file: ../../game/arena/assets/shockwave.png, smooth: true}
  vignette: {file: ../../game/arena/assets/vignette.png, smooth: true}

sheets:
  things: {texture: things, width: 96, height: 96}
  queen: {texture: queen, width: 256, height: 256}

animations:
  first_keeper: &walk {sheet: things, first: 0, count: 4, fps: 12}
  second_keeper: {<<: *walk, first: 4}
  mite: {<<: *walk, first: 8, fps: 16}
  moth: {<<: *walk, first: 12, fps: 20}
  beetle: {<<: *walk, first: 16}
  wasp: {<<: *walk, first: 20, fps: 30}
  puffer: {<<: *walk, first: 24}
  queen: {sheet: queen, count: 4, fps: 9}

effects:
  sparks: &sparks
    {count: 5, seconds: [0.1, 0.3], speed: [120, 340], spread: 1.6, drag: 0.8, size: 6, end_size: 1,
     color: "#fff2b8", end_color: "#ff903080", blend: add, layer: 30}
  red_gore: &gore
    {count: 10, seconds: [0.25, 0.6], speed: [40, 220], drag: 1, size: 9, end_size: 2,
     color: "#ff5a6e", end_color: "#a01840", layer: 8}
  violet_gore: {<<: *gore, color: "#e0c8ff", end_color: "#7a4fc0"}
  blue_gore: {<<: *gore, count: 22, color: "#7fb8ff", end_color: "#2840a0"}
  yellow_gore: {<<: *gore, count: 14, color: "#ffe060", end_color: "#a06010"}
  green_gore: {<<: *gore, count: 26, speed: [80, 360], color: "#c0ff70", end_color: "#308020"}
  stain: {count: 4, seconds: [4, 7], speed: [0, 0], radius: 13, size: 15, end_size: 12,
          color: "#0c081890", end_color: "#0c081800", layer: 0}
  fireball: {count: 22, seconds: [0.25, 0.6], speed: [40, 280], drag: 1, size: 130, end_size: 40,
             color: "#ffc060", end_color: "#e0301000", texture: glow, blend: add, layer: 30}
  shockwave: &shockwave
    {count: 1, seconds: [0.28, 0.28], speed: [0, 0], size: 60, end_size: 290, color: "#ffe8c0",
     end_color: "#ff803000", texture: shockwave, blend: add, layer: 31}
  nova: {<<: *shockwave, seconds: [0.5, 0.5], end_size: 1300, color: "#ffffff",
         end_color: "#60d0ff20"}
  glitter: {<<: *sparks, count: 30, spread: 6.2832, seconds: [0.3, 0.7], size: 9,
            end_color: "#50e0d0"}
  trail: {count: 3, seconds: [0.15, 0.35], speed: [0, 30], radius: 6, size: 44, end_size: 10,
          color: "#70e8ffb0", end_color: "#3060ff00", texture: glow, blend: add, layer: 9}
  exhaust: {count: 1, seconds: [0.15, 0.3], speed: [0, 30], size: 34, end_size: 8,
            color: "#ffb050", end_color: "#ff301000", texture: glow, blend: add, layer: 19}
  ember: {seconds: [0.6, 1.4], speed: [5, 30], gravity: [0, -50], radius: 6, size: 4, end_size: 1,
          color: "#ffe090", end_color: "#ff602000", blend: add, layer: 30}

sounds:
  needle: {file: ../../game/arena/assets/needle.wav, volume: 0.15, voices: 2}
  scatter: {file: ../../game/arena/assets/scatter.wav, volume: 0.3, voices: 2}
  lance: {file: ../../game/arena/assets/lance.wav, volume: 0.2, voices: 2}
  hit: {file: ../../game/arena/assets/hit.wav, volume: 0.2, voices: 3}
  squish: {file: ../../game/arena/assets/squish.wav, volume: 0.35, voices: 3}
  blast: {file: ../../game/arena/assets/blast.wav, volume: 0.6, voices: 3}
  hurt: {file: ../../game/arena/assets/hurt.wav, volume: 0.8}
  dash: {file: ../../game/arena/assets/dash.wav, volume: 0.35}
  spit: {file: ../../game/arena/assets/spit.wav, volume: 0.2, voices: 2}
  roar: {file: ../../game/arena/assets/roar.wav, volume: 0.7, voices: 1}
  spark: {file: ../../game/arena/assets/spark.wav, volume: 0.14, voices: 2}
  pickup: {file: ../../game/arena/assets/pickup.wav, volume: 0.5}
  fanfare: {file: ../../game/arena/assets/fanfare.wav, volume: 0.4}
  horn: {file: ../../game/arena/assets/horn.wav, volume: 0.4}
  dirge: {file: ../../game/arena/assets/dirge.wav, volume: 0.7}
  click: {file: ../../game/arena/assets/click.wav, volume: 0.4}

music:
  night: {file: ../../game/arena/assets/night.ogg, volume: 0.45}
