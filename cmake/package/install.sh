#!/bin/sh
# Copies Tactus from this folder into ~/.local, or into another folder: install.sh [PREFIX]
set -eu
case ${1:-} in -*) echo "usage: install.sh [PREFIX]   (the default is ~/.local)" >&2 && exit 2 ;; esac
here=$(cd -P "$(dirname "$0")" && pwd)
prefix=${1:-$HOME/.local}
mkdir -p "$prefix"
prefix=$(CDPATH='' cd -P "$prefix" && pwd)
case $prefix/ in
  "$here"/*) echo "Name a folder outside $here. Tactus also runs from here, as it is." >&2 && exit 1 ;;
esac

# An older version goes first, so that none of its files stay. A running game keeps those it has open.
list=$prefix/share/tactus/installed-files
if [ -f "$list" ]; then sh "$prefix/share/tactus/uninstall.sh" >/dev/null; fi

cd "$here"
folders=$(find bin include lib share -type d)
new_folders=$(echo "$folders" | while IFS= read -r folder; do
  [ -d "$prefix/$folder" ] || echo "$folder/"
done)
files=$(find bin include lib share ! -type d)

# The list and its reader are written first, so that an installation that fails can be removed.
echo "$folders" | while IFS= read -r folder; do mkdir -p "$prefix/$folder"; done
printf '%s\n' "$files" "$new_folders" >"$list"
printf '%s\n' share/tactus/uninstall.sh "$files" | while IFS= read -r file; do
  rm -f "$prefix/$file"
  cp -P "$file" "$prefix/$file"
done

cat <<END
Tactus is installed in $prefix.
In Steam, set a game's launch options to:  "$prefix/bin/tactus" run -- %command%
To remove it, run:  "$prefix/share/tactus/uninstall.sh"
END
case :$PATH: in
  *:"$prefix/bin":*) ;;
  *) echo "To use it as plain \"tactus\" in a terminal, add $prefix/bin to your PATH." ;;
esac
