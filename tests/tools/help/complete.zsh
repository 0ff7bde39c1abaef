# Prints what zsh offers for a command line, with the completion files in this folder.
# zsh completes only at a prompt, so this types the line into a second one.
zmodload zsh/zpty
cat >setup.zsh <<'END'
fpath=($PWD $fpath)
autoload compinit && compinit -u -C
compadd() {
  # With -O, -A or -D, the caller only wants to know what would match.
  if (( ! ${@[(I)-[OAD]]} )); then
    local -a matches
    builtin compadd -O matches "$@"
    print -l -- $matches >>offers
  fi
  builtin compadd "$@"
}
finish() { kill -KILL $$ }
zle -N finish
bindkey '^X' finish
print -n REA; print DY
END
: >offers
zpty shell TERM=vt100 zsh -f -i
zpty -w shell 'source ./setup.zsh'
zpty -r shell said '*READY*'
zpty -w -n shell "$1"$'\t\C-X'
zpty -r shell >/dev/null
cat offers
