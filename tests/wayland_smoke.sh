#!/usr/bin/env bash
# wayland_smoke.sh PROGRAM GLFW_FOLDER PYTHON [CONDA_ENVIRONMENT]: uses the window under a headless sway of its own.
set -euo pipefail
program=$1
glfw=$2/lib
python=$3

if [[ -n ${4:-} ]] && ! type sway grim wl-paste wtype; then
  echo "Skipped: conda-forge has no sway, and the system lacks it or its tools."
  exit 77
fi
if [[ ! -e $glfw/libglfw.so.3 ]] && ! pkg-config --atleast-version=3.4 glfw3; then
  echo "Skipped: there is no GLFW 3.4. ./test.sh fetches it if micromamba is installed."
  exit 77
fi

scratch=$(mktemp -d)
clean_up() {
  local children
  mapfile -t children < <(jobs -p)
  kill -KILL "${children[@]}" 2>/dev/null || true
  wait 2>/dev/null
  rm -rf "$scratch"
}
trap clean_up EXIT
cd "$scratch"
unset DISPLAY WAYLAND_DISPLAY WAYLAND_SOCKET XDG_SESSION_TYPE I3SOCK
export XDG_RUNTIME_DIR=$scratch XDG_CONFIG_HOME=$scratch XDG_STATE_HOME=$scratch \
  XDG_CACHE_HOME=$scratch SWAYSOCK=$scratch/ipc

fail() {
  echo "Failed: $1" >&2
  cat sway.log >&2
  exit 1
}

# await WHAT COMMAND...: repeats the command until it succeeds. The limit only ends a hang.
await() {
  local deadline=$((SECONDS + 60))
  until "${@:2}" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "$1"
    sleep 0.1
  done
}

start_sway() {
  local as_user=()
  printf '%s\n' 'xwayland disable' 'swaybg_command -' 'output * mode 900x600' >config
  # sway is not meant to run as root, and won't.
  if ((EUID == 0)); then
    chown -R nobody .
    as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
  fi
  WLR_BACKENDS=headless WLR_RENDERER=pixman "${as_user[@]}" sway -c config >sway.log 2>&1 &
  await "sway did not start" swaymsg workspace 1
  export WAYLAND_DISPLAY=wayland-1
}

in_tree() { [[ $(swaymsg -t get_tree) == *"$1"* ]]; }
has_gone() { ! kill -0 "$window"; }
has_no_window() { ! in_tree '"name": "swingmap"'; }

# The scene plays for longer than the test lasts, so that the window is always drawing.
open_window() {
  await "the last window stayed" has_no_window
  swaymsg -q workspace 1
  rm -f swingmap/last-scene.toml
  LD_LIBRARY_PATH=$glfw${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} "$program" --time 1000 --size 100x100 &
  window=$!
  await "no window opened" in_tree '"name": "swingmap"'
  await "the window shows no map" shows_a_map
}

# The panels alone have far fewer strong colours.
shows_a_map() {
  grim -t ppm screen.ppm && "$python" -c 'from PIL import Image
colours = Image.open("screen.ppm").getcolors(1 << 24)
assert sum(max(rgb) - min(rgb) > 60 for count, rgb in colours if count > 50) > 100'
}

expect_clean_exit() {
  await "$1: the program did not end" has_gone
  wait "$window" || fail "$1: the exit status was $?"
  [[ -s swingmap/last-scene.toml ]] || fail "$1: the scene was not saved"
}

# wtype numbers keys as it meets them, and GLFW goes by the number: C has to be the 46th.
copies_the_scene() {
  local unused=() key
  for key in {1..45}; do unused+=(-p "U04$((10 + key))"); done
  wtype -s 300 "${unused[@]}" -M ctrl -k c -m ctrl -s 300
  pastes_the_scene
}
pastes_the_scene() { [[ $(timeout 5 wl-paste) == *'model = "double"'* ]]; }

start_sway

echo "It has an app id, and closes when asked to."
open_window
in_tree '"app_id": "swingmap"' || fail "the app id is not swingmap"
swaymsg -q kill
expect_clean_exit "closing"

echo "Out of sight, it serves the clipboard, outlives an abandoned paste, and obeys SIGTERM."
open_window
wtype -s 600000 & # The seat has a keyboard only while one of these runs.
await "Ctrl+C copied nothing" copies_the_scene
swaymsg -q workspace 2
sleep 1
await "the hidden window does not answer" pastes_the_scene
kill -STOP "$window"
if timeout 1 wl-paste; then fail "a stopped program answered"; fi
kill -CONT "$window"
await "the window did not outlive an abandoned paste" pastes_the_scene
kill -TERM "$window"
expect_clean_exit "SIGTERM while hidden"

echo "It exits cleanly with events still queued."
for _ in 1 2 3; do
  open_window
  for toggle in {1..100}; do
    swaymsg -q fullscreen toggle || true
    if ((toggle == 30)); then kill -TERM "$window"; fi
  done
  expect_clean_exit "SIGTERM while being resized"
done
