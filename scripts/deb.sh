#!/usr/bin/env bash
# Makes build/swingmap_VERSION_ARCH.deb, and checks that the program in it runs from elsewhere.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"

install_packages "${build_packages[@]}" "${deb_packages[@]}"
if uses_conda; then
  echo "A .deb has to be built from Debian's packages, not conda's. Use another checkout, with apt." >&2
  exit 1
fi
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
grep -q 'Open Font License' usr/share/doc/swingmap/built-in/fonts-inter-variable.copyright
grep -q 'Boost Software License' usr/share/doc/swingmap/built-in/libboost*-dev.copyright
[[ $(usr/bin/swingmap --version) == "swingmap $(dpkg-deb --field "$package" Version)" ]]
zgrep -q "$(usr/bin/swingmap --version)" usr/share/man/man1/swingmap.1.gz
XDG_CACHE_HOME=$scratch usr/bin/swingmap render --quiet -o map.png --size 64x64 --show-axes
echo "Made $package. Install it with: sudo apt install '$package'"
