#!/usr/bin/env bash
# Makes the README's two pictures again. Needs xvfb, xterm, kitty, xdotool, imagemagick and fonts-dejavu-core.
set -euo pipefail
cd "$(dirname "$0")/.."
if [[ ${1:-} != --inside-xvfb ]]; then
  cargo build --release
  exec xvfb-run -a -s '-screen 0 1600x1000x24' bash docs/pictures.sh --inside-xvfb
fi

# Neither the config nor the kept world of whoever runs this is touched.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch XDG_STATE_HOME=$scratch LC_ALL=C.UTF-8

start() {
  local size=$1
  shift
  xterm -fa 'DejaVu Sans Mono' -fs 11 -bg black -b 0 -bw 0 -geometry "$size+0+0" \
    -e target/release/torus-life --color rgb "$@" &
  window=$(xdotool search --sync --onlyvisible --pid $! | head -n 1)
  read -r width height < <(xdotool getwindowgeometry "$window" | sed -n 's/.*Geometry: \(.*\)x/\1 /p')
  xdotool mousemove 1 1
}
stop() {
  xdotool key ctrl+c
  wait
}
# Adds so many frames to the recording, about ten a second.
frames=1000
record() {
  for _ in $(seq "$1"); do
    import -silent -window "$window" "$scratch/$((frames++)).ppm"
    sleep 0.06
  done
}

# Moves the pointer to a character of the 80x24 window.
point() {
  xdotool mousemove $(((2 * $1 + 1) * width / 160)) $(((2 * $2 + 1) * height / 48))
}

start 80x24 --seed 7
sleep 1
record 15
xdotool key c D 9 9 9 space
record 6
point 42 9
xdotool mousedown 1
for place in 44,9 46,8 46,7 44,6 42,5 44,4 48,4 50,6 52,7 54,6 54,4 50,3 46,2 42,3 42,5 44,7; do
  point "${place%,*}" "${place#*,}"
  record 3
done
xdotool mouseup 1
record 20
xdotool key 9 c 8
for letter in L i f e; do
  xdotool type "$letter"
  record 3
done
xdotool key Return Escape
record 8
xdotool key space
record 25
xdotool key p type gosper
record 12
xdotool key Return plus
record 40
stop
convert -delay 10 "$scratch"/*.ppm -layers Optimize docs/demo.gif

# A kitty that is still starting answers too late for the finer soup.
kitty --config NONE -o font_family='DejaVu Sans Mono' -o remember_window_size=no -o initial_window_width=100c \
  -o initial_window_height=28c sh -c 'sleep 4; exec target/release/torus-life --seed 7' &
window=$(xdotool search --sync --onlyvisible --pid $! | head -n 1)
sleep 6
xdotool mousemove 1 1 key Escape
sleep 6
import -window "$window" docs/pixels.png
stop
