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

# shoot NAME "XDOTOOL COMMANDS" [SWINGMAP ARGUMENT...]
shoot() {
  local name=$1 actions
  read -ra actions <<<"$2"
  shift 2
  "$root/build/swingmap" "$@" &
  xdotool search --sync --name '^swingmap$' windowfocus
  xdotool "${actions[@]}" key shift+s sleep 1 key ctrl+q
  wait
  pngquant --force --output "$root/docs/pictures/$name.png" 256 swingmap-*-window.png
  rm -r swingmap-*-window.png swingmap
}

look=(--palette opal --fade 1)
shoot explorer "sleep 11 mousemove 1015 200 click 1 sleep 14 mousemove 150 600" "${look[@]}" --time 7
shoot compare "sleep 1 key i sleep 55 mousemove 155 318 click 1 sleep 1 mousemove 155 411 click 1 sleep 16 mousemove 900 700" \
  "${look[@]}" --model compound --set g=9.8
shoot export "sleep 5 key x sleep 2 key k mousemove 790 250 click --repeat 5 4 sleep 1 key k sleep 9 mousemove 150 600" \
  "${look[@]}" --time 5
# shellcheck disable=SC2016  # The backticks are a Markdown fence.
sed -n '/^```toml/,/^```$/{//!p}' "$root/docs/equations.md" >example.toml
shoot equations "sleep 1 mousemove 88 49 click 1 sleep 1 mousemove 150 112 click 1 mousemove 150 640 sleep 12" example.toml
shoot slice "sleep 2 mousemove 95 49 click 1 sleep 1 mousemove 80 523 click 1 mousemove 150 710 sleep 25" "$root"/assets/scenes/*-one-energy.toml
"$root/build/swingmap" trace -q -o swing.csv --model compound --set l1=0.3 --set l2=0.2 --center 2,1 --time 2
shoot fit "sleep 2 key ctrl+o sleep 1 key s w i n g period c s v Return mousemove 150 600 sleep 9" "${look[@]}"
"$root/build/swingmap" render -q -o cloth.png "$root"/assets/scenes/*-cloth.toml --time 3 --size 640x400 --volume-zoom 1.9
pngquant --force --strip --output "$root/docs/pictures/cloth.png" 256 cloth.png
"$root/build/swingmap" render -q -o "$root/docs/pictures/unfolding.gif" "${look[@]}" \
  --size 240x240 --supersample 3 --time 7 --fps 8 --duration 4
"$root/build/swingmap" render -q -o icon.png --size 128x128 --supersample 8 --time 2.2
pngquant --force --strip --output "$root/assets/swingmap.png" 256 icon.png
