# Sourced by the other scripts: installs what is missing, saying so first.

RUST_MINOR=95
has() { command -v "$1" >/dev/null 2>&1; }
say() { printf 'blastgrid: %s\n' "$*" >&2; }

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        say "run this as root, then try again: $*"
        exit 1
    fi
}

# `install_packages play`, `test` or `package`.
install_packages() {
    local wanted tools package missing=()
    [ "$(uname)" = Linux ] || return 0
    if has apt-get; then
        wanted="gcc libc6-dev curl ca-certificates pkg-config libasound2-dev libudev-dev
            libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6 libfontconfig1
            libegl1 libgl1-mesa-dri"
        tools="xvfb xdotool imagemagick ruby python3 iproute2"
        [ "$1" != package ] || tools="python3 git binutils gcc-mingw-w64-x86-64-win32"
        installed() { dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed'; }
        install() { as_root apt-get update && as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y "$@"; }
    elif has dnf; then
        wanted="gcc curl pkgconf-pkg-config alsa-lib-devel systemd-devel
            vulkan-loader mesa-vulkan-drivers libxkbcommon-x11 libX11-xcb libXcursor libXi fontconfig
            mesa-libEGL mesa-dri-drivers"
        tools="xorg-x11-server-Xvfb xdotool ImageMagick ruby rubygem-json python3 iproute"
        installed() { rpm -q --whatprovides "$1" >/dev/null 2>&1; }
        install() { as_root dnf install -y "$@"; }
    elif has pacman; then
        wanted="gcc curl pkgconf alsa-lib systemd-libs vulkan-icd-loader libxkbcommon-x11 libxcursor libxi fontconfig mesa"
        tools="xorg-server-xvfb xdotool imagemagick vulkan-swrast ruby python iproute2"
        installed() { pacman -Q "$1" >/dev/null 2>&1; }
        install() { as_root pacman -S --needed --noconfirm "$@"; }
    else
        say "unknown package manager: you need a C compiler, pkg-config, the ALSA and udev headers, and Vulkan or OpenGL"
        return 0
    fi
    [ "$1" = play ] || wanted="$wanted $tools"
    for package in $wanted; do
        installed "$package" || missing+=("$package")
    done
    if [ ${#missing[@]} -gt 0 ]; then
        say "installing system packages: ${missing[*]}"
        install "${missing[@]}" >&2
    fi
}

rust_is_new_enough() {
    local version
    version=$(rustc --version 2>/dev/null) && [ "$(echo "$version" | cut -d. -f2)" -ge "$RUST_MINOR" ]
}

install_rust() {
    export PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
    rust_is_new_enough && return 0
    if has rustup; then
        say "installing Rust 1.$RUST_MINOR with rustup, beside the Rust you have"
        rustup toolchain install "1.$RUST_MINOR" >&2
        export RUSTUP_TOOLCHAIN="1.$RUST_MINOR"
    else
        say "installing Rust with rustup, under ${CARGO_HOME:-$HOME/.cargo}"
        curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path >&2
    fi
    rust_is_new_enough || { say "Rust 1.$RUST_MINOR or later could not be installed"; exit 1; }
}
