# shellcheck shell=bash
# Installs what the other scripts need. They source this file.

say() {
    echo "twinpipe: $*" >&2
}

# step COMMAND...: runs it, and tells how long the script has taken.
step() {
    echo "== $*" >&2
    "$@"
    echo "== $SECONDS s so far" >&2
}

# install WHY PACKAGE...: installs the Debian packages that are missing.
install() {
    local why=$1 package missing=() as_root=()
    shift
    if ! command -v apt-get >/dev/null; then
        say "$why; install this system's equivalents of: $*"
        return 1
    fi
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "$why; installing ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

has_library() {
    PATH=$PATH:/sbin:/usr/sbin ldconfig -p | grep -F "$1" >/dev/null
}

need_rust() {
    command -v cargo >/dev/null || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    if ! command -v cargo >/dev/null; then
        say "Rust 1.95 or newer is needed; get it from https://rustup.rs"
        return 1
    fi
    command -v cc >/dev/null || install "there is no linker" build-essential
}

# macOS and Windows always have a driver.
need_graphics_driver() {
    [[ $(uname) == Linux ]] || return 0
    # Mesa complains at every start where this is unset.
    export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}
    if ! has_library libvulkan.so.1 || ! grep -qs . /{etc,usr/share,usr/local/share}/vulkan/icd.d/*.json; then
        install "there is no graphics driver, so Mesa's software one will draw" mesa-vulkan-drivers libvulkan1
    fi
}

need_virtual_display() {
    [[ $(uname) == Linux ]] || return 0
    if ! { command -v Xvfb && command -v xdotool; } >/dev/null ||
        ! has_library libxkbcommon-x11.so || ! has_library libXcursor.so || ! has_library libXi.so; then
        install "the window tests need a virtual display" xvfb xdotool libxkbcommon-x11-0 libxcursor1 libxi6
    fi
}

need_browser() {
    command -v chromedriver >/dev/null || install "the web tests need a browser" chromium chromium-driver
}

# need_node_packages FOLDER: installs what the folder's lockfile names, unless that is done.
need_node_packages() {
    command -v npm >/dev/null || install "the comparison with PixiJS is in TypeScript" nodejs npm
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return 0
    npm --prefix "$1" ci --ignore-scripts --no-audit --no-fund >&2
}

# has_targets RUSTC TARGET...
has_targets() {
    local rustc=$1 target
    shift
    for target in "$@"; do
        [[ -d $("$rustc" --print target-libdir --target "$target" 2>/dev/null) ]] || return 1
    done
}

# need_targets TARGET...: adds targets to Rust. Where rustup cannot, conda-forge's Rust stands in, and
# TWINPIPE_CROSS_TOOLCHAIN names its folder of programs.
need_targets() {
    has_targets "${TWINPIPE_CROSS_TOOLCHAIN:+$TWINPIPE_CROSS_TOOLCHAIN/}rustc" "$@" && return 0
    # The oldest that has all of this project's targets there.
    local version=1.96.0 verb=create target conda_packages=()
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/twinpipe/rust-$version
    if ! has_targets "$prefix/bin/rustc" "$@"; then
        say "adding the Rust targets $*"
        command -v rustup >/dev/null && RUSTUP_MAX_RETRIES=0 rustup target add "$@" && return 0
        if ! command -v micromamba >/dev/null; then
            say "that takes \`rustup target add $*\`, or micromamba"
            return 1
        fi
        say "rustup cannot, so Rust $version from conda-forge goes into $prefix"
        for target in "$@"; do
            conda_packages+=("rust-std-$target=$version")
        done
        [[ -d $prefix/conda-meta ]] && verb=install
        micromamba "$verb" --yes --quiet --prefix "$prefix" --channel conda-forge "rust=$version" "${conda_packages[@]}"
    fi
    export TWINPIPE_CROSS_TOOLCHAIN=$prefix/bin
}
