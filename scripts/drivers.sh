#!/usr/bin/env bash
# scripts/drivers.sh [PATTERN] compiles every shader, or those whose names start so, on Mesa's real
# drivers for cards that need not be here. It lists what the compilers count, and fails if any
# shader is refused. One that nouveau accepts and then gives up on is listed as failed. Nothing
# is run, so these are not speeds.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"
# shellcheck source=scripts/roots.sh
source "$root/scripts/roots.sh"

install_packages "${build_packages[@]}" libgmock-dev
make_root drivers trixie amd64 mesa-drm-shim libegl1 libegl-mesa0 libgl1-mesa-dri
build write_shaders -DSWINGMAP_TESTS=ON
build compile_shaders
rm -rf "$build_dir/driver-shaders"
"$build_dir/write_shaders" "$build_dir/driver-shaders"
cd "$build_dir/driver-shaders"
cp ../compile_shaders .
shopt -s nullglob
shaders=("${1:-}"*.{frag,comp})

# report DRIVER VARIABLE CARD. A step is one run of instructions with no branch, so for AMD the
# vector instructions of the longest run are counted. It shows them only for compute shaders.
report() {
  in_root drivers --setenv LD_PRELOAD "lib$1_noop_drm_shim.so" --setenv "$2" "$3" \
    --setenv MESA_SHADER_CACHE_DISABLE true --setenv AMD_DEBUG cs,asm ./compile_shaders "${shaders[@]}" 2>/dev/null |
    awk -v OFS='\t' '
      /^device/ { print "\n" $0; print "instructions", "registers", "spills", "shader" }
      /^BB|s_c?branch/ { run = 0 }
      /^\tv_/ && ++run > count { count = run }
      /^Shader Stats/ && $6 > registers { registers = $6; spills = $18 + $21 }
      /^type: [45]/ { count = $10 + 0; registers = $8 + 0; spills = $4 + 0 }
      /^compiled/ { print count ? count : $2 ~ /comp$/ ? "failed" : "-", registers, spills, $2; count = registers = spills = 0 }
      /^refused/'
}

report amdgpu AMDGPU_GPU_ID navi21
report amdgpu AMDGPU_GPU_ID renoir
report nouveau NOUVEAU_CHIPSET 134
