# Installs each CUDA toolkit that conda-forge and PyPI serve. Source it after scripts/lib.sh.

# Each of these prints the MAJOR.MINOR versions of one package.
minor_versions() { grep -oE '[0-9]+\.[0-9]+\.[0-9]+' | cut -d. -f1,2 | sort -uV; }
pypi_versions() { python3 -m pip index versions "$1" 2>/dev/null | grep '^Available' | minor_versions; }
conda_versions() {
  "$(conda_client)" search --override-channels --channel conda-forge --json "$1" | grep -oE '"version": *"[^"]*"' | minor_versions
}

# Before CUDA 12, conda-forge has no nvcc, and has NVRTC only within a package of a gigabyte.
nvrtc_from_conda() {
  [ ! -e "$1/.complete" ] || return 0
  rm -rf "$1"
  CONDA_PKGS_DIRS=$1/cache conda_into "$1/whole" --no-deps "cudatoolkit=$2" || return 1
  mkdir "$1/lib"
  cp -P "$1"/whole/lib/libnvrtc* "$1/lib"
  rm -rf "$1/whole" "$1/cache"
  touch "$1/.complete"
}

# Before CUDA 13, PyPI's "nvcc" is ptxas and a few headers.
nvrtc_from_pypi() { pip_into "$1" "nvidia-cuda-nvrtc-cu${2%%.*}==$2.*" "nvidia-cuda-nvcc-cu${2%%.*}==$2.*"; }

# install_toolkits FOLDER: prints the folder of each toolkit, oldest first. A version comes from the first source
# that has it, and nvcc goes before NVRTC.
install_toolkits() {
  local -A how=()
  local source installer lister package versions version folder
  for source in "nvcc_from_pypi pypi_versions nvidia-cuda-nvcc" "nvcc_from_conda conda_versions cuda-nvcc-impl" \
    "nvrtc_from_pypi pypi_versions nvidia-cuda-nvrtc-cu12" "nvrtc_from_pypi pypi_versions nvidia-cuda-nvrtc-cu11" \
    "nvrtc_from_conda conda_versions cudatoolkit"; do
    read -r installer lister package <<<"$source"
    versions=$("$lister" "$package") || { echo "Could not list the versions of $package." >&2; return 1; }
    for version in $versions; do : "${how[$version]:=$installer}"; done
  done
  for version in $(printf '%s\n' "${!how[@]}" | sort -V); do
    folder=$1/${how[$version]%%_*}-$version
    echo "Installing CUDA $version" >&2
    "${how[$version]}" "$folder" "$version" >/dev/null || { echo "Could not install CUDA $version." >&2; return 1; }
    echo "$folder"
  done
}
