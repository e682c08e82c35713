#!/usr/bin/env bash
# Checks that pip installs the last commit from a git URL, and that it then works outside the checkout.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"

install_packages "${build_packages[@]}" "${python_packages[@]}" git
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
if uses_conda; then python=python3; else python=/usr/bin/python3; fi
"$python" -m venv --system-site-packages venv
venv/bin/pip install --no-index "git+file://$root"
test -n "$(ls venv/lib/*/site-packages/swingmap/built-in)"
if ldd venv/lib/*/site-packages/swingmap/_core*.so | grep -E 'glfw|imgui|libGL|libEGL'; then exit 1; fi
XDG_CACHE_HOME=$scratch venv/bin/python -c 'import swingmap
assert swingmap.render(size=(8, 6)).shape == (6, 8, 4)
assert swingmap.picture(size=(64, 64), show_axes=True).pixels.std() > 10'
echo "pip installs a package that works."
