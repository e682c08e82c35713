#!/usr/bin/env bash
# Makes build/swingmap_VERSION_ARCH.deb, and checks that the program in it runs from elsewhere.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"

install_packages "${build_packages[@]}" "${deb_packages[@]}"
build swingmap
cd "$build_dir"
rm -f swingmap_*.deb
cpack >&2
package=$(realpath swingmap_*.deb)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
dpkg-deb --extract "$package" .
desktop-file-validate usr/share/applications/swingmap.desktop
gzip --test usr/share/man/man1/swingmap.1.gz
test -s usr/share/icons/hicolor/128x128/apps/swingmap.png
XDG_CACHE_HOME=$scratch usr/bin/swingmap render --quiet -o map.png --size 64x64 --show-axes
echo "Made $package. Install it with: sudo apt install '$package'"
