#!/usr/bin/env bash
# Makes the README's two pictures again. Needs xvfb, xterm, imagemagick and fonts-dejavu-core.
set -euo pipefail
cd "$(dirname "$0")/.."
if [[ ${1:-} != --inside-xvfb ]]; then
  cargo build --release
  exec xvfb-run -a -s '-screen 0 1600x1000x24' bash docs/pictures.sh --inside-xvfb
fi

# Neither the config nor the kept world of whoever runs this is touched.
scratch=$(mktemp -d)
export XDG_CONFIG_HOME=$scratch XDG_STATE_HOME=$scratch LC_ALL=C.UTF-8
program=target/release/torus-life

$program render gosper-glider-gun -g 119 --region -2,-2,56x26 --cell-size 7 --delay 60 -o docs/gun.gif

xterm -fa 'DejaVu Sans Mono' -fs 9 -b 0 -bw 0 -geometry 132x36+0+0 -e $program --color rgb --seed 7 --speed 30 -g 130 &
terminal=$!
trap 'kill "$terminal"; wait; rm -rf "$scratch"' EXIT
sleep 7
import -window root -trim +repage docs/screen.png
