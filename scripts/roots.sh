# shellcheck shell=bash
# Bare Debian systems in folders, to build for another processor or to try the program in.
# Sourced after build.sh.

# make_root NAME SUITE ARCHITECTURE PACKAGE... unpacks just those packages, and what they depend on,
# into build/roots/NAME. It does so again only when the list changes.
make_root() {
  local folder=${build_dir:?}/roots/$1 suite=$2 architecture=$3 wanted="$*"
  shift 3
  [[ ! -f $folder.list || $(<"$folder.list") != "$wanted" ]] || return 0
  install_packages mmdebstrap bubblewrap debian-archive-keyring
  echo "Unpacking Debian $suite for $architecture into $folder" >&2
  rm -rf "$folder"
  mkdir -p "$folder"
  # Through an archive, the files belong to whoever runs this.
  mmdebstrap --quiet --variant=extract --architectures="$architecture" --include="$*" "$suite" - |
    tar -x -C "$folder" --exclude=./dev
  # A link to an absolute path would lead out of the folder.
  find "$folder" -type l -lname '/*' -printf '%l\0%p\0' | while read -r -d '' target && read -r -d '' link; do
    ln -sfnr "$folder$target" "$link"
  done
  # Debian 13's packages count on these links.
  for name in bin lib lib64; do [[ -e $folder/$name ]] || ln -s "usr/$name" "$folder/$name"; done
  echo "$wanted" >"$folder.list"
}

# in_root NAME COMMAND... runs a command there. It sees the current folder, as /tmp, and no other.
in_root() {
  bwrap --die-with-parent --bind "${build_dir:?}/roots/$1" / --proc /proc --dev /dev --ro-bind /sys /sys --bind . /tmp \
    --chdir /tmp --clearenv --setenv HOME /tmp --setenv PATH /usr/bin:/bin "${@:2}"
}
