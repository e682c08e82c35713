#!/usr/bin/env bash
# Installs what is missing, builds, and runs swingmap with these arguments.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/scripts/build.sh"

install_packages "${build_packages[@]}"
build swingmap

if (($# == 0)) && [[ -z ${DISPLAY:-}${WAYLAND_DISPLAY:-} && $OSTYPE != darwin* ]]; then
  picture=swingmap.png
  for ((copy = 2; ; copy++)); do
    [[ -e $picture ]] || break
    picture=swingmap-$copy.png
  done
  echo "There is no display, so the opening scene goes to $PWD/$picture instead of a window."
  set -- render --palette opal --fade 1 --size 1000x1000 --supersample 2 -o "$picture"
fi
exec "$root/build/swingmap" "$@"
