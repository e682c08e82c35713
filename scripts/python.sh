#!/usr/bin/env bash
# Installs what is missing, and builds the Python package into build/python.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"

install_packages "${build_packages[@]}" "${python_packages[@]}"
build swingmap_python -DSWINGMAP_MODULE=ON
echo "The package is in $build_dir/python. Put that on PYTHONPATH, or install it with: pip install $root"
