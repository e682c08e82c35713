# shellcheck shell=bash
# The conda-forge environment that stands in for Debian's packages. Sourced by packages.sh.

conda_checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
conda_environment=$conda_checkout/build/conda

# Prints the program that makes environments. In a user's shell it is often only a function, which
# a script can't see, with its path in a variable.
conda_program() {
  local program
  for program in micromamba "${MAMBA_EXE:-}" mamba "${CONDA_EXE:-}" conda; do
    type -P "$program" && return
  done
}

uses_conda() { [[ -n ${SWINGMAP_USE_CONDA:-} || -d $conda_environment ]]; }

# Makes the environment, unless it is already as environment.yml says, and puts it first on the path.
enter_conda_environment() {
  local wanted made=$conda_environment/environment.yml program script
  wanted=$(sed -E "s/^  # $(uname -s)( $(uname -m))?: /  - /" "$conda_checkout/environment.yml")
  if [[ ! -f $made || $(<"$made") != "$wanted" ]]; then
    program=$(conda_program) || {
      echo "There is no micromamba, mamba or conda. Install one of them." >&2
      return 1
    }
    echo "Installing environment.yml from conda-forge, into $conda_environment" >&2
    # What CMake has found, here or in the system, is about to be replaced.
    rm -rf "$conda_environment" "$conda_checkout"/build*/CMakeCache.txt
    mkdir -p "$conda_checkout/build"
    echo "$wanted" >"$conda_environment.yml"
    # The user's own channels are added to the file's, and are to supply nothing.
    CONDA_CHANNEL_PRIORITY=strict CONDA_DEFAULT_CHANNELS=conda-forge \
      "$program" env create --quiet --yes --prefix "$conda_environment" \
      --file "$conda_environment.yml" >&2 </dev/null
    mv "$conda_environment.yml" "$made"
  fi
  [[ ${CONDA_PREFIX:-} != "$conda_environment" ]] || return 0
  export CONDA_PREFIX=$conda_environment PATH=$conda_environment/bin:$PATH
  set +u
  for script in "$conda_environment"/etc/conda/activate.d/*.sh; do
    # shellcheck source=/dev/null
    [[ ! -f $script ]] || source "$script" >&2
  done
  set -u
}
