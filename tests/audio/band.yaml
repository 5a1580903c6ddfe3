name: band
import: [weft/audio]

# The tests put other samples in the place of these.
sounds:
  ping: {file: &ping ../../game/examples/art/ping.wav, voices: 2}
  drone: {file: *ping, voices: 200}
  step: {file: *ping, pitch: 2, pitch_range: 0.25}
music:
  calm: *ping
  plain: {file: *ping, volume: 0.5}
  battle: {file: *ping, fade: 1}
  jingle: {file: *ping, fade: 0.2, loop: false}
