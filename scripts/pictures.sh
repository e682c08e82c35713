#!/usr/bin/env bash
# Remakes the icon, and the screenshots in docs/pictures by driving the real window.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"

if [[ ${1:-} != --on-own-display ]]; then
  install_packages "${build_packages[@]}" "${test_packages[@]}" pngquant
  build swingmap
  exec "$root/scripts/display.sh" 1280x720 "$0" --on-own-display
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CONFIG_HOME=$scratch XDG_STATE_HOME=$scratch
mkdir -p "$root/docs/pictures"

# open_window [SWINGMAP ARGUMENT...]
open_window() {
  "$root/build/swingmap" "$@" &
  xdotool search --sync --onlyvisible --name '^swingmap$' windowfocus
}

close_window() {
  xdotool key ctrl+q
  wait
  rm -r swingmap
}

# capture NAME "XDOTOOL COMMANDS"
# The screen is read from outside, since the key that saves the window would end the introduction.
capture() {
  local actions
  read -ra actions <<<"$2"
  xdotool "${actions[@]}"
  ffmpeg -nostdin -v error -y -f x11grab -draw_mouse 0 -video_size 1280x720 -i "$DISPLAY" -frames:v 1 screen.png
  pngquant --force --strip --output "$root/docs/pictures/$1.png" 256 screen.png
  rm screen.png
}

# shoot NAME "XDOTOOL COMMANDS" [SWINGMAP ARGUMENT...]
shoot() {
  open_window "${@:3}"
  capture "$1" "$2"
  close_window
}

# The steps of docs/tour.md, from a first start.
open_window
capture tour-start "mousemove 150 600 sleep 3.3"
capture tour-map "sleep 20 key r sleep 35 mousemove 400 300 sleep 2"
capture tour-twin "mousemove 1035 100 sleep 1 click 1 sleep 20 mousemove 963 478 sleep 1 click 1 mousemove 150 600 sleep 9.5"
xdotool key Escape sleep 2 mousemove 155 274 sleep 1 click 1
timeout 600 sh -c 'until [ -s swingmap/islands.toml ]; do sleep 1; done'
capture tour-island "sleep 2 mousemove 55 489 sleep 1 click 1 mousemove 200 171 sleep 30"
capture compare "mousemove 155 538 sleep 1 click 1 sleep 1 mousemove 155 447 sleep 1 click 1 mousemove 200 171 sleep 25"
xdotool mousemove 270 49 sleep 1 click 1 mousemove 230 149 sleep 1 click 1
capture tour-poster "mousemove 1130 141 sleep 1 click 1 mousemove 1050 297 sleep 1 click 1 mousemove 150 600 sleep 5"
close_window

shoot shore-window "sleep 2 mousemove 150 245 sleep 1 click 1 mousemove 150 600 sleep 50" --time 1

look=(--palette opal --fade 1)
shoot explorer "sleep 11 mousemove 1015 200 click 1 sleep 14 mousemove 150 600" "${look[@]}" --time 7
shoot export "sleep 5 key x sleep 2 key k mousemove 790 250 click --repeat 5 4 sleep 1 key k sleep 9 mousemove 150 600" \
  "${look[@]}" --time 5
# shellcheck disable=SC2016  # The backticks are a Markdown fence.
sed -n '/^```toml/,/^```$/{//!p}' "$root/docs/equations.md" >example.toml
shoot equations "sleep 1 mousemove 150 49 click 1 sleep 1 mousemove 150 112 click 1 mousemove 150 640 sleep 12" example.toml
shoot slice "sleep 2 mousemove 95 49 click 1 sleep 1 mousemove 80 599 click 1 mousemove 150 710 sleep 25" "$root"/assets/scenes/*-one-energy.toml
"$root/build/swingmap" trace -q -o swing.csv --model compound --set l1=0.3 --set l2=0.2 --center 2,1 --time 2
shoot fit "sleep 2 key ctrl+o sleep 1 key s w i n g period c s v Return mousemove 150 600 sleep 9" "${look[@]}"
"$root/build/swingmap" render -q -o page.html "${look[@]}" --time 4 --title "Islands in the chaos"
as_root=()
if ((EUID == 0)); then as_root=(--no-sandbox --test-type); fi
chromium "${as_root[@]}" --user-data-dir=browser --no-first-run --disable-background-networking \
  --disable-component-update --disable-sync --use-angle=swiftshader --enable-unsafe-swiftshader \
  --kiosk --window-position=0,0 --window-size=1281,721 "file://$PWD/page.html" 2>/dev/null &
capture page "sleep 90 mousemove 850 250 click 1 sleep 7"
kill $!
wait
"$root/build/swingmap" render -q -o cloth.png "$root"/assets/scenes/*-cloth.toml --time 3 --size 640x400 --volume-zoom 1.9
pngquant --force --strip --output "$root/docs/pictures/cloth.png" 256 cloth.png
"$root/build/swingmap" render -q -o "$root/docs/pictures/unfolding.gif" "${look[@]}" \
  --size 240x240 --supersample 3 --time 7 --fps 8 --duration 4
rods=(--model compound --set g=9.8 --map survival)
"$root/build/swingmap" render -q -o "$root/docs/pictures/shore.jpg" "${rods[@]}" \
  --center 2.5228,0.2223 --width 0.0125 --size 1280x720 --supersample 2
"$root/build/swingmap" render -q -o "$root/docs/pictures/dive.gif" "${rods[@]}" \
  --center 2.52421387,0.22171577 --sweep width=0.0125:4e-5 --size 320x180 --fps 8 --duration 5
"$root/build/swingmap" render -q -o icon.png --size 128x128 --supersample 8 --time 2.2
pngquant --force --strip --output "$root/assets/swingmap.png" 256 icon.png
