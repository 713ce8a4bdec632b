#!/bin/sh
# Copies the game into your menus, with its file types, manual and completions.
# usage: ./install.sh [--remove] [PREFIX]      PREFIX is ~/.local unless you name another
set -eu
action=install
if [ "${1:-}" = --remove ]; then
    action=remove
    shift
fi
prefix=$(realpath -m "${1:-$HOME/.local}")
case $prefix in *[\"\`\$\\%\|\&]*)
    echo "install.sh: a desktop entry cannot name the folder $prefix; choose another" >&2
    exit 1
    ;;
esac
cd "$(dirname "$0")"

find bin share -type f | while read -r file; do
    if [ $action = remove ]; then
        rm -f "$prefix/$file"
    else
        install -D -m "$([ -x "$file" ] && echo 755 || echo 644)" "$file" "$prefix/$file"
    fi
done
if [ $action = install ]; then
    # The desktop's PATH may lack the prefix.
    sed -i "s|^Exec=blastgrid|Exec=\"$prefix/bin/blastgrid\"|" "$prefix/share/applications/org.blastgrid.Blastgrid.desktop"
fi
# A desktop that lacks these tools does not read their caches either.
if command -v update-mime-database >/dev/null; then update-mime-database "$prefix/share/mime" 2>/dev/null; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$prefix/share/applications"; fi

if [ $action = remove ]; then
    echo "Blastgrid is removed from $prefix. Your saves and settings are kept."
else
    echo "Blastgrid is in your menus. Its command is $prefix/bin/blastgrid."
fi
