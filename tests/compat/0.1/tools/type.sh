# Starts the game, and types into its window once it says that it is ready.
set -e -o pipefail
timeout 60 arcade01 --mode typing --save typed.json | {
    read -r line
    echo "$line"
    window=$(xdotool search --name '^Arcade$')
    xdotool windowfocus --sync "$window" mousemove --window "$window" 100 40 click 4
    xdotool key q space space space Escape
    cat
}
