# shellcheck shell=bash
# The Debian packages that each job needs, and how to get them. Sourced by the other scripts.
# shellcheck disable=SC2034

# shellcheck source=scripts/conda.sh
source "$(dirname "${BASH_SOURCE[0]}")/conda.sh"

# Debian 12's usual LLVM is too old.
llvm_package=llvm-dev
if grep -qs bookworm /etc/os-release; then llvm_package=llvm-15-dev; fi

library_packages=(
  libboost-dev libcairo2-dev libcli11-dev libfmt-dev libfreetype-dev libglfw3-dev libglm-dev
  "$llvm_package" libimgui-dev libmpfr-dev libstb-dev libtbb-dev libtomlplusplus-dev
  libboost-filesystem-dev libeigen3-dev libgif-dev libpng-dev libtiff-dev libtinyobjloader-dev zlib1g-dev
  libegl-dev
)
driver_packages=(libegl1 libegl-mesa0 libgl1 libglx-mesa0 libgl1-mesa-dri)
build_packages=(
  g++ cmake ninja-build pkg-config python3-glad fonts-inter-variable ffmpeg
  "${library_packages[@]}" "${driver_packages[@]}"
)
python_packages=(pybind11-dev python3-dev python3-numpy python3-pip python3-venv)
test_packages=(
  "${python_packages[@]}" python3-ipykernel python3-nbclient chromium chromium-driver python3-selenium
  firefox-esr
  libgtest-dev libgmock-dev xvfb xauth xdotool
  binutils-aarch64-linux-gnu qemu-user
  locales openbox parallel python3-pandas python3-pil python3-tifffile time x11-utils x11-xkb-utils
  sway grim wl-clipboard wtype libdecor-0-0 libwayland-cursor0 libwayland-egl1
)
mingw_packages=(g++-mingw-w64-x86-64-posix)
windows_packages=("${mingw_packages[@]}" autoconf automake dpkg-dev libtool llvm-15 m4 make wine wine64 zip)
deb_packages=(desktop-file-utils dpkg-dev file)
fuzz_packages=(clang libclang-rt-dev)
lint_packages=(git clang-format clang-tidy shellcheck glslang-tools mypy pyflakes3 node-typescript eslint)

# Installs those of the given packages that are missing. Where apt or root is not to be had, it enters
# the conda environment instead.
install_packages() {
  if uses_conda; then
    enter_conda_environment
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then as_root=(sudo); fi
  if [[ -e /etc/debian_version ]] && command -v apt-get >/dev/null; then
    echo "Missing: ${missing[*]}" >&2
    if ((EUID == 0)) || { command -v sudo >/dev/null && sudo true; }; then
      "${as_root[@]}" apt-get update -qq >&2 </dev/null
      "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
      return
    elif ! conda_program >/dev/null; then
      echo "Install those as root. Or install micromamba, mamba or conda, which need no root." >&2
      return 1
    fi
  elif ! conda_program >/dev/null; then
    echo "There is no apt. If the build fails, install micromamba, mamba or conda, or the equivalents of: $*" >&2
    return
  fi
  enter_conda_environment
}

# install_wayland_glfw FOLDER. Debian 12's GLFW knows only X11, so the Wayland test loads
# conda-forge's 3.4 from FOLDER. Without micromamba to fetch it, that test is skipped.
install_wayland_glfw() {
  if [[ -e $1/lib/libglfw.so.3 ]] || pkg-config --atleast-version=3.4 glfw3; then return; fi
  if command -v micromamba >/dev/null; then
    echo "Installing: GLFW 3.4 from conda-forge, into $1" >&2
    # With no dependencies, it shares the system's Wayland libraries with the GL driver.
    micromamba create -q -y -p "$1" -c conda-forge --no-deps glfw=3.4 >&2 </dev/null && return
  fi
  echo "The Wayland test will be skipped: it needs GLFW 3.4, or micromamba to fetch that." >&2
}

# install_from_conda FOLDER PACKAGE... is for tools that Debian lacks.
install_from_conda() {
  [[ ! -d $1/bin ]] || return 0
  local program
  program=$(conda_program) || {
    echo "These come from conda-forge: ${*:2}. Install micromamba, mamba or conda to fetch them." >&2
    return 1
  }
  "$program" create -q -y -p "$1" --override-channels -c conda-forge "${@:2}" >&2 </dev/null
}
