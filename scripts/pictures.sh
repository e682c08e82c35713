#!/usr/bin/env bash
# Remakes the icon, and the screenshots in docs/pictures by driving the real window.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"

if [[ ${1:-} != --on-own-display ]]; then
  install_packages "${build_packages[@]}" "${test_packages[@]}" pngquant
  build swingmap
  exec xvfb-run --auto-servernum --server-args="-screen 0 1280x720x24 -noreset" "$0" --on-own-display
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
  rm swingmap-*-window.png
}

shoot explorer "sleep 4 mousemove 1060 120 click 1 sleep 9 mousemove 150 600" --time 3.4
shoot compare "sleep 9 mousemove 150 600" "$root/assets/scenes/10-showcase.toml"
shoot export "sleep 4 key k mousemove 1010 470 click --repeat 9 4 sleep 3 key k x sleep 4 mousemove 150 600" --time 3.4

"$root/build/swingmap" render -q -o icon.png --size 128x128 --supersample 8 --time 2.2
pngquant --force --strip --output "$root/assets/swingmap.png" 256 icon.png
