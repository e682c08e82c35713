#!/usr/bin/env bash
# Compiles the program's own sources for Windows, with MinGW, and for macOS, with Zig's copy of its
# headers. Nothing is linked, so this machine's headers stand in for the libraries.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"
cd "$root"

install_packages "${build_packages[@]}" "${mingw_packages[@]}"
# macOS's C++ library needs a newer Boost than Debian 12's.
install_from_conda "$build_dir/macos" zig=0.15 libboost-headers
build glad
work=$build_dir/other-systems
rm -rf "$work"
mkdir -p "$work/include"
llvm_config=$(cached SWINGMAP_LLVM_CONFIG)
ln -sf -t "$work/include" /usr/include/{boost,CLI,fmt,fontconfig,GLFW,glm,oneapi,tbb,toml++,{gif_lib,mpfr,tiny_obj_loader,zconf,zlib}.h} \
  /usr/include/{cairo,eigen3,freetype2,imgui,imgui/backends,libpng16,stb}/* \
  /usr/include/"$(c++ -print-multiarch)"/{gmp,tiff*}.h "$("$llvm_config" --includedir)"/llvm{,-c}
for part in core/* app/{cli,commands,gl,live,page,session,ui}; do
  [[ -d $part ]] || continue
  find "$part" -name '*.cpp' ! -name egl_context.cpp -printf '#include "%p"\n' | sort >"$work/${part##*/}.cpp"
done
flags=(-std=c++20 -Wall -Wextra -Wno-missing-field-initializers -Werror -I"$root" -isystem "$work/include"
  -isystem "$build_dir/third_party/glad/include" -DGLFW_INCLUDE_NONE -DSWINGMAP_VERSION='""')

printf '%s\n' "$work"/*.cpp app/main.cpp app/windows/console.cpp | xargs -d '\n' -n 1 -P "$(nproc)" \
  x86_64-w64-mingw32-g++-posix -fsyntax-only -DNOMINMAX -DWIN32_LEAN_AND_MEAN "${flags[@]}"
cd "$work"  # Zig leaves its object files where it runs.
printf '%s\n' "$work"/*.cpp "$root/app/main.cpp" | ZIG_GLOBAL_CACHE_DIR=$work/zig xargs -d '\n' -n 1 -P "$(nproc)" \
  "$build_dir/macos/bin/zig" c++ -target aarch64-macos.13.3 -isystem "$build_dir/macos/include" "${flags[@]}" \
  -Wno-nullability-completeness -O0 -g0 -fno-sanitize=undefined -c -o /dev/null
