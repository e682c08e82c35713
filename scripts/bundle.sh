#!/usr/bin/env bash
# scripts/bundle.sh [linux|arm|windows] makes that download, in build/dist. Run it on x86-64 Debian 12,
# since a program for Linux runs only on systems as new as the one that built it.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"
# shellcheck source=scripts/roots.sh
source "$root/scripts/roots.sh"

system=${1:-linux}
[[ $system =~ ^(linux|arm|windows)$ ]] || { echo "Give linux, arm or windows, not $system." >&2; exit 2; }
install_packages "${build_packages[@]}" patchelf xz-utils
if uses_conda; then
  echo "A download has to be built from Debian's packages, not conda's. Use another checkout, with apt." >&2
  exit 1
fi

# Each system's name, the folders that its libraries are in, and how it is built.
options=(-DSWINGMAP_BUNDLE=ON)
case $system in
  linux)
    title=linux-x86_64
    shelves=(/usr/lib/x86_64-linux-gnu /lib/x86_64-linux-gnu)
    # Only the linking differs, so the usual build is borrowed.
    trap 'cmake -B "$build_dir" -S "$root" --log-level=WARNING -DSWINGMAP_BUNDLE=OFF >/dev/null' EXIT
    built=$build_dir
    ;;
  arm)
    title=linux-aarch64
    install_packages g++-aarch64-linux-gnu
    make_root arm bookworm arm64 libstdc++-12-dev libgmock-dev "${library_packages[@]}" "${driver_packages[@]}"
    shelves=("$build_dir"/roots/arm/{usr/,}lib/aarch64-linux-gnu)
    ;;
  windows)
    title=windows-x86_64
    "$root/scripts/windows-libraries.sh"
    shelves=("$build_dir/windows/prefix/bin" /usr/lib/gcc/x86_64-w64-mingw32/*-posix /usr/x86_64-w64-mingw32/lib)
    options+=(-DCMAKE_INSTALL_BINDIR=. -DCMAKE_INSTALL_DOCDIR=manual)
    ;;
esac
if [[ $system != linux ]]; then
  built=$build_dir/$system/swingmap
  options+=(--toolchain "$root/cmake/$system.cmake" -DSWINGMAP_TESTS=ON)
fi
build_dir=$built build swingmap "${options[@]}"

name=swingmap-$(build_dir=$built cached CMAKE_PROJECT_VERSION)-$title
folder=$build_dir/dist/$name
rm -rf "$folder" "$folder".{zip,tar.xz}
cmake --install "$built" --strip --prefix "$folder" >/dev/null
notices=$(find "$folder" -type d -name built-in)

# add_libraries FILE FOLDER copies what the file needs, and what those need, apart from the system's own.
add_libraries() {
  local library shelf
  for library in $(objdump -p "$1" | sed -nE 's/^\s*(NEEDED|DLL Name:)\s+//p'); do
    [[ ! $library =~ ^(ld-linux|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so) && ! -e $2/$library ]] || continue
    for shelf in "${shelves[@]}"; do
      [[ -e $shelf/$library ]] || continue
      install -D -m 644 "$shelf/$library" "$2/$library"
      add_libraries "$2/$library" "$2"
      break
    done
  done
}

add_notices() {
  local package
  for package in "$@"; do
    cp "/usr/share/doc/$package/copyright" "$notices/$package.copyright"
    dpkg-query -W -f '${source:Package} ${source:Version}\n' "$package"
  done | sort -u >>"$notices/SOURCES.txt"
  cp -rL /usr/share/common-licenses "$notices"
}

echo "The libraries here were built from these source packages, which https://snapshot.debian.org keeps." \
  >"$notices/SOURCES.txt"
cd "$build_dir/dist"
if [[ $system == windows ]]; then
  add_libraries "$folder/swingmap.exe" "$folder"
  x86_64-w64-mingw32-strip "$folder"/*.dll
  add_notices "$llvm_package" gcc-mingw-w64-base mingw-w64-common libcairo2 libfreetype6 libgif7 libglfw3 libgmp10 \
    libmpfr6 libpixman-1-0 libpng16-16 libtbb12 libtiff6 libtinyobjloader-dev zlib1g
  zip -q -9 -r "$name.zip" "$name"
else
  add_libraries "$folder/bin/swingmap" "$folder/lib"
  mapfile -t packages < <(for library in "$folder"/lib/*; do
    dpkg-query -S "*/x86_64-linux-gnu/${library##*/}" | cut -d: -f1
  done)
  add_notices "$llvm_package" "${packages[@]}"
  # A GL driver uses these too, and may need newer ones. So the system's come first, if it has them.
  mkdir "$folder/lib/spare"
  mv "$folder"/lib/lib{X,xcb,z.so,zstd,lzma,expat,tinfo,bsd,md}* "$folder/lib/spare"
  systems=/usr/lib/${title#linux-}-linux-gnu:/lib/${title#linux-}-linux-gnu:/usr/lib64:/usr/lib
  for file in "$folder"/{bin/swingmap,lib/lib*,lib/spare/*}; do
    own=\$ORIGIN/$(realpath --relative-to="${file%/*}" "$folder/lib")
    patchelf --set-rpath "$own:$systems:$own/spare" "$file"
  done
  tar -c --owner=0 --group=0 "$name" | xz -T0 >"$name.tar.xz"
fi
rm -r "$folder"
echo "Made $(echo "$folder".*). tests/download_test.sh $system tries it."
