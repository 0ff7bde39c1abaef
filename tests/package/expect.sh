# Runs a command, which must succeed and print something that matches: expect PATTERN COMMAND...
# What it printed is left in the file "said".
expect() {
  local pattern=$1
  shift
  timeout -k 5 120 "$@" >said 2>&1 && grep -qE "$pattern" said && return
  echo "Expected '$pattern' from: $*" >&2
  cat said >&2
  exit 1
}

fail() {
  echo "$*" >&2
  exit 1
}
