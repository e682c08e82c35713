# All that swingmap and its tests need, apart from a GL driver. Where they can't use apt, ./run.sh and
# ./test.sh make this environment in build/conda.
# This format has no conditions, so those scripts uncomment the lines that name the system they are on.
name: swingmap
channels:
  - conda-forge
dependencies:
  # Building
  - c-compiler
  - cxx-compiler
  - cmake >=3.24
  - ninja
  - pkg-config
  # Linux: binutils
  # The program
  - cairo
  - cli11
  - eigen >=3.4
  - expat
  - ffmpeg=*=gpl*
  - fmt
  - font-inter
  - freetype
  - giflib
  - glad 0.1.*
  - glfw >=3.4
  - glm
  - imgui 1.92.*
  - libboost-devel
  - libpng
  - libtiff >=4.5
  - libtinyobjloader
  - llvmdev >=15
  - mlpack >=4.6  # Only for its stb_image_write.h.
  - mpfr
  - tbb-devel
  - tomlplusplus
  - zlib
  # Linux: libegl-devel
  # Python
  - python
  - ipykernel
  - nbclient
  - numpy
  - pip
  - pybind11
  # The tests
  - gmock
  - gtest
  - pillow
  - selenium
  - pandas
  - tifffile
  # Linux: parallel
  # Linux: time
  # Linux: xdotool
  # Linux: xkbcomp
  # Linux: xorg-xauth
  # Linux: xorg-xvfb-server
  # Linux x86_64: binutils_impl_linux-aarch64
  # Linux x86_64: qemu-execve-aarch64
