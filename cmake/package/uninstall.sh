#!/bin/sh
# Removes the files that install.sh copied, and the folders that it made if they are now empty.
# Settings and recordings stay.
set -eu
# Not -P: share may be a link to somewhere else.
CDPATH='' cd "$(dirname "$0")/../.."
list=share/tactus/installed-files
[ -f $list ] || { echo "install.sh did not put Tactus in $PWD, so nothing was removed." >&2 && exit 1; }

# In reverse order, what a folder holds comes before the folder.
paths=$(echo $list | cat - $list | LC_ALL=C sort -r)
echo "$paths" | while IFS= read -r path; do
  case $path in
    '') ;;
    */) rmdir "./$path" 2>/dev/null || true ;;
    *) rm -f "./$path" ;;
  esac
done
echo "Tactus is removed from $PWD."
