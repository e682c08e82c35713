#!/usr/bin/env bash
# Runs a command on an X display of its own: scripts/display.sh WIDTHxHEIGHT COMMAND...
# conda-forge has Xvfb, but not xvfb-run.
set -euo pipefail

scratch=$(mktemp -d)
trap 'kill "$server" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
export XAUTHORITY=$scratch/authority
touch "$XAUTHORITY"
cookie=$(od -A n -N 16 -t x1 /dev/urandom | tr -d ' ')
allow() { xauth -q source - <<<"add $1 . $cookie"; }
# The server reads its cookie before it has a number.
allow :0

# conda-forge's Xvfb looks for Mesa only in its own environment.
drivers=/usr/lib/$(uname -m)-linux-gnu/dri:/usr/lib64/dri:/usr/lib/dri
mkfifo "$scratch/number"
LIBGL_DRIVERS_PATH=${LIBGL_DRIVERS_PATH:-$drivers} Xvfb -displayfd 3 -screen 0 "$1x24" -noreset \
  -nolisten tcp -auth "$XAUTHORITY" 3>"$scratch/number" >"$scratch/log" 2>&1 &
server=$!
if ! read -r number <"$scratch/number"; then
  echo "Xvfb did not start:" >&2
  cat "$scratch/log" >&2
  exit 1
fi
allow ":$number"
DISPLAY=:$number "${@:2}"
