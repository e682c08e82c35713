#!/usr/bin/env bash
# Builds the libraries for Windows from Debian 12's source packages, into build/windows/prefix.
# Each is built once. LLVM takes about an hour of processor time, and the rest ten minutes.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$0")/build.sh"

install_packages "${build_packages[@]}" "${windows_packages[@]}"
work=$build_dir/windows
prefix=$work/prefix
host=x86_64-w64-mingw32
jobs=$(getconf _NPROCESSORS_ONLN)
mkdir -p "$work"/{apt/lists/partial,apt/none,sources,src} "$prefix"/{include,lib}

# With lists of its own, so that the system's stay as they are.
debian_sources() {
  apt-get -qq -o Dir::Etc::SourceList="$work/apt/sources.list" -o Dir::Etc::SourceParts="$work/apt/none" \
    -o Dir::State::Lists="$work/apt/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= "$@"
}

# unpack NAME [--tar-only]. With that option, it goes without Debian's patches.
unpack() {
  local name=$1
  (cd "$work/sources" && debian_sources source --download-only "$@")
  if (($# > 1)); then
    mkdir "$name"
    tar -xf "$work/sources/$name"_*.orig.tar.?z -C "$name" --strip-components=1
  else
    dpkg-source --no-check --no-copy --extract "$work/sources/$name"_*.dsc "$name"
  fi
  cd "$name"
}

with_cmake() {
  cmake -S . -B built -G Ninja --toolchain "$root/cmake/windows.cmake" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_INSTALL_PREFIX="$prefix" "$@"
}

install_with_cmake() {
  with_cmake "$@"
  cmake --build built --target install
}

with_autotools() {
  PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig ./configure --host=$host --prefix="$prefix" \
    --enable-shared --disable-static CC=$host-gcc-posix CFLAGS=-O2 CPPFLAGS="-I$prefix/include" \
    LDFLAGS="-L$prefix/lib" "$@"
}

# These are only headers, or are built for Windows already.
build_headers() {
  mkdir headers
  (cd headers && apt-get -qq download lib{boost1.74,cli11,eigen3,glm,stb,tomlplusplus}-dev libz-mingw-w64{,-dev})
  for package in headers/*.deb; do dpkg-deb --extract "$package" "$prefix"; done
  cp "$prefix/usr/$host"/include/*.h "$prefix/include"
  cp "$prefix/usr/$host/lib/libz.dll.a" "$prefix/lib"
  install -D -t "$prefix/bin" "$prefix/usr/$host/lib/zlib1.dll"
  install -D -t "$prefix/lib/pkgconfig" "$prefix/usr/$host/lib/pkgconfig/zlib.pc"
  sed -i "s|^prefix=.*|prefix=$prefix|" "$prefix/lib/pkgconfig/zlib.pc"
  rm -r "$prefix"/usr/lib/x86_64-linux-gnu/{lib*,pkgconfig}
}

# GCC 12 writes a path as UTF-8, but reads one as Latin-1. Later releases read UTF-8 too.
build_paths() {
  mkdir -p "$prefix/mended/bits"
  sed 's/_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>/_UCvt : std::codecvt_utf8_utf16<wchar_t>/' \
    "$($host-g++-posix -print-file-name=include/c++/bits/fs_path.h)" >"$prefix/mended/bits/fs_path.h"
}

build_fmtlib() { unpack fmtlib; install_with_cmake -DFMT_{TEST,DOC}=OFF; }
build_tinyobjloader() { unpack tinyobjloader; install_with_cmake; }
build_googletest() { unpack googletest; install_with_cmake; }
build_glfw3() { unpack glfw3; install_with_cmake -DGLFW_BUILD_{DOCS,EXAMPLES,TESTS}=OFF; }
build_libpng() { unpack libpng1.6; install_with_cmake -DPNG_{STATIC,TESTS,EXECUTABLES}=OFF; }
build_onetbb() { unpack onetbb; install_with_cmake -DTBB_{TEST,STRICT,ENABLE_IPO}=OFF -DTBBMALLOC_BUILD=OFF; }

build_tiff() {
  unpack tiff
  install_with_cmake -DBUILD_SHARED_LIBS=ON -Dtiff-{tools,tests,contrib,docs}=OFF -Dcxx=OFF -Dld-version-script=OFF
}

build_freetype() {
  unpack freetype
  install_with_cmake -DBUILD_SHARED_LIBS=ON -DFT_DISABLE_{BROTLI,BZIP2,HARFBUZZ,PNG,ZLIB}=ON
}

build_giflib() {
  unpack giflib
  $host-gcc-posix -O2 -c {dgif_lib,egif_lib,gif_err,gif_hash,gifalloc,openbsd-reallocarray,quantize}.c
  $host-ar rcs "$prefix/lib/libgif.a" ./*.o
  cp gif_lib.h "$prefix/include"
}

build_imgui() {
  unpack imgui
  $host-g++-posix -O2 -c -I. -I"$prefix"/{include,include/freetype2,usr/include,usr/include/stb} \
    -DIMGUI_IMPL_WIN32_DISABLE_GAMEPAD imgui{,_draw,_tables,_widgets}.cpp misc/cpp/imgui_stdlib.cpp \
    misc/freetype/imgui_freetype.cpp backends/imgui_impl_{glfw,opengl3}.cpp
  $host-ar rcs "$prefix/lib/libimgui.a" ./*.o
  install -D -m 644 -t "$prefix/include/imgui" ./*.h misc/{cpp,freetype}/*.h backends/imgui_impl_{glfw,opengl3}.h
}

build_boost() {
  unpack boost1.74
  $host-g++-posix -O2 -c -I"$prefix/usr/include" libs/filesystem/src/*.cpp
  $host-ar rcs "$prefix/lib/libboost_filesystem.a" ./*.o
}

build_gmp() {
  unpack gmp
  autoreconf --install --force
  # A fat library chooses its routines by the processor that it finds itself on.
  with_autotools --enable-fat CC_FOR_BUILD=gcc
  make -j"$jobs" install
}

build_mpfr4() {
  unpack mpfr4 --tar-only
  with_autotools --enable-thread-safe
  make -j"$jobs" install
}

build_pixman() {
  unpack pixman --tar-only
  with_autotools --disable-{gtk,libpng,openmp}
  make -j"$jobs" install SUBDIRS=pixman
}

build_cairo() {
  unpack cairo --tar-only
  with_autotools --enable-{ft,pdf,svg} --disable-{fc,gobject,interpreter,ps,script,trace,win32,xcb,xlib} \
    LIBS=-Wl,-lssp
  make -j"$jobs" -C src install
}

build_llvm() {
  unpack llvm-toolchain-15 --tar-only
  cd llvm
  # All that the code generator and the loader call.
  local parts=(LLVM{X86{CodeGen,Desc,Info},CFGuard,GlobalISel,SelectionDAG,AsmPrinter,CodeGen,OrcJIT}
    LLVM{Instrumentation,IRReader,AsmParser,ScalarOpts,BitWriter,TransformUtils,MCDisassembler,JITLink}
    LLVM{ExecutionEngine,Target,Analysis,ProfileData,DebugInfoDWARF,RuntimeDyld,OrcTargetProcess,OrcShared}
    LLVM{Object,TextAPI,MCParser,BitReader,MC,DebugInfoCodeView,Core,Remarks,BitstreamReader,BinaryFormat}
    LLVM{Support,Demangle})
  with_cmake -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG" -DCMAKE_OPTIMIZE_DEPENDENCIES=ON \
    -DLLVM_TABLEGEN=/usr/lib/llvm-15/bin/llvm-tblgen -DLLVM_TARGETS_TO_BUILD=X86 \
    -DLLVM_HOST_TRIPLE=x86_64-w64-windows-gnu -DLLVM_ENABLE_{BINDINGS,LIBXML2,TERMINFO,WARNINGS,ZLIB,ZSTD}=OFF \
    -DLLVM_INCLUDE_{BENCHMARKS,DOCS,EXAMPLES,RUNTIMES,TESTS,TOOLS,UTILS}=OFF
  cmake --build built --target "${parts[@]}"
  cp built/lib/libLLVM*.a "$prefix/lib"
  cp -r include/llvm-c "$prefix/include"
  install -D -m 644 -t "$prefix/include/llvm/Config" built/include/llvm/Config/*
}

libraries=(headers paths fmtlib tinyobjloader googletest glfw3 libpng tiff freetype giflib imgui
  onetbb boost gmp mpfr4 pixman cairo llvm)
(($# == 0)) || libraries=("$@")
for library in "${libraries[@]}"; do
  [[ ! -e $prefix/built-$library ]] || continue
  if [[ ! -v has_lists ]]; then
    has_lists=1
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian bookworm main" \
      >"$work/apt/sources.list"
    debian_sources update
  fi
  echo "Building $library for Windows. Its log is $work/$library.log" >&2
  rm -rf "${work:?}/src/$library"
  mkdir "$work/src/$library"
  (cd "$work/src/$library"; "build_$library") >"$work/$library.log" 2>&1
  rm -rf "${work:?}/src/$library"
  touch "$prefix/built-$library"
done
