#!/bin/sh
set -eu
usage="usage: ./install.sh [--remove] [PREFIX]
Copies the game into your menus, with its file types, manual and completions, or removes it.
The program goes in PREFIX/bin and the rest in PREFIX/share. Without PREFIX, they are your own
~/.local/bin and ~/.local/share."
fail() { printf '%s\n' "$1" >&2 && exit 1; }

action=install
bin=$HOME/.local/bin
usual_share=${XDG_DATA_HOME:-$HOME/.local/share}
share=$usual_share
for argument; do
    case $argument in
    --remove) action=remove ;;
    -h | --help) echo "$usage" && exit ;;
    -* | '') fail "$usage" ;;
    *) bin=$(realpath -m -- "$argument/bin") share=$(realpath -m -- "$argument/share") ;;
    esac
done
case $bin in *[\"\`\$\\%\|\&]*) fail "A desktop entry cannot name the folder $bin. Choose another." ;; esac
cd "$(dirname "$0")/share"
[ "$(pwd -P)" != "$(realpath -m -- "$share")" ] || fail "That is the package's own folder. Choose another."

if [ $action = install ]; then
    install -D -m 755 ../bin/blastgrid "$bin/blastgrid"
    find . -type f | while read -r file; do install -D -m 644 "$file" "$share/$file"; done
    # The desktop's PATH may lack the folder.
    sed -i "s|^Exec=blastgrid|Exec=\"$bin/blastgrid\"|" "$share/applications/org.blastgrid.Blastgrid.desktop"
else
    [ -e "$bin/blastgrid" ] || fail "Blastgrid is not in $bin. Name the folder that you installed it in."
    rm "$bin/blastgrid"
    find . -type f | while read -r file; do rm -f "$share/$file"; done
    find "$share/doc/blastgrid" -type d -empty -delete
fi
# A desktop that lacks these tools does not read their caches either.
if command -v update-mime-database >/dev/null; then update-mime-database "$share/mime" 2>/dev/null; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$share/applications"; fi

if [ $action = remove ]; then
    echo "Blastgrid is removed. Your saves and settings are kept."
    exit
fi
printf 'The game is %s, and its manual is in %s.\n' "$bin/blastgrid" "$share/doc/blastgrid"
case ":$usual_share:${XDG_DATA_DIRS:-/usr/local/share:/usr/share}:" in
*":$share:"*) echo "It is in your menus." ;;
*) printf 'To see it in your menus, add %s to XDG_DATA_DIRS.\n' "$share" ;;
esac
