#!/usr/bin/env bash
# tests/download_test.sh [linux|arm|windows] tries what scripts/bundle.sh has made, as someone would
# who has downloaded it: in bare Debian 12 and 13, under qemu, or under Wine.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/../scripts/build.sh"
# shellcheck source=scripts/roots.sh
source "$root/scripts/roots.sh"

system=${1:-linux}
install_packages xvfb xauth xdotool python3-pil unzip qemu-user
if [[ ! -v SWINGMAP_HAS_DISPLAY ]]; then
  SWINGMAP_HAS_DISPLAY=1 exec "$root/scripts/display.sh" 1280x720 "$0" "$system"
fi
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"
place="Мои программы"
mkdir "$place"

fail() {
  echo "Failed: $*" >&2
  exit 1
}

# expect STATUS WORDS ARGUMENT... runs the program, by way of $swingmap.
expect() {
  local status=0
  "${swingmap[@]}" "${@:3}" >said 2>&1 </dev/null || status=$?
  if ((status != $1)) || ! grep -qF -- "$2" said; then fail "swingmap ${*:3} ended with $status: $(cat said)"; fi
}

colours_in() {
  /usr/bin/python3 -c "import sys; from PIL import Image, ImageGrab
picture = Image.open(sys.argv[1]) if sys.argv[1] else ImageGrab.grab(xdisplay='')
print(len(picture.convert('RGB').getcolors(1 << 24)))" "${1:-}"
}

try_commands() {
  local small=(--size 48x48 --time 2)
  expect 0 "Wrote" render -o "маятник 1.png" "${small[@]}" --show-axes
  expect 0 "Wrote" render "маятник 1.png" -o "振り子 2.pdf"
  expect 0 "Wrote" render -o a.gif "${small[@]}" --duration 0.2
  (($(colours_in "маятник 1.png") > 1000 && $(colours_in a.gif) > 100)) || fail "a picture is blank"
  expect 1 "need the ffmpeg program" render -o a.mp4 "${small[@]}"
  expect 2 "--sise" render -o a.png --sise 1
  expect 0 "2.5,-0.17781281" trace -o - --set g=9.8 --center 120deg,-10deg --time 2.5 --samples 2
}

try_window() {
  "${swingmap[@]}" --engine gl --time 3 --size 160x160 >said 2>&1 </dev/null &
  for ((second = 0; $(colours_in) < 5000; second++)); do
    ((second < 300)) || fail "the window shows no map: $(cat said)"
    sleep 1
  done
  kill %%
}

# Those tests that need a shell are left out.
run_test_program() {
  build_dir=$build_dir/$system/swingmap build swingmap_tests
  "$@" --gtest_brief=1 --gtest_filter="${SWINGMAP_FILTER:-*}:-Graph.AnAArch64*:Deep.SaysSo*:EngineChoice.Weighs*"
}

case $system in
  linux)
    archive=$(echo "$build_dir"/dist/*-linux-x86_64.tar.xz)
    (($(stat -c %s "$archive") < 25000000)) || fail "$archive is 25 MB or more"
    tar -xf "$archive" -C "$place" --strip-components=1
    for suite in bookworm trixie; do
      make_root "$suite" "$suite" amd64 libstdc++6
      swingmap=(in_root "$suite" "$place/bin/swingmap")
      try_commands
      make_root "$suite-mesa" "$suite" amd64 "${driver_packages[@]}"
      swingmap=(in_root "$suite-mesa" --bind /tmp/.X11-unix{,} --setenv DISPLAY "$DISPLAY"
        --ro-bind "$XAUTHORITY" /tmp/.Xauthority "$place/bin/swingmap")
      expect 0 "gl-compute" info --check
      try_window
    done
    ;;
  arm)
    tar -xf "$build_dir"/dist/*-linux-aarch64.tar.xz -C "$place" --strip-components=1
    qemu=(env -u PATH HOME="$scratch" "$(command -v qemu-aarch64)" -cpu cortex-a72 -L "$build_dir/roots/arm")
    swingmap=("${qemu[@]}" "$place/bin/swingmap")
    try_commands
    expect 0 "Every answer is right" info --check
    try_window
    run_test_program "${qemu[@]}" "$build_dir/arm/swingmap/swingmap_tests"
    ;;
  windows)
    unzip -q -j "$build_dir"/dist/*-windows-x86_64.zip '*.exe' '*.com' '*.dll' -d "$place"
    export WINEPREFIX=$build_dir/windows/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    unset XDG_{CONFIG,STATE,CACHE}_HOME
    rm -rf "$WINEPREFIX"/drive_c/users/*/AppData/*/swingmap
    swingmap=(wine "$place/swingmap.com")
    try_commands
    expect 0 'AppData\Roaming' info
    expect 0 "gl-compute" info --check
    swingmap=(wine "$place/swingmap.exe")
    try_window
    WINEPATH=$scratch/$place run_test_program wine "$build_dir/windows/swingmap/swingmap_tests.exe"
    ;;
esac
echo "The $system download works."
