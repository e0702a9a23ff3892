# Bash completion for lightcone. Commands, options and patterns come from the program itself.
# shellcheck shell=bash

_lightcone() {
  local program=$1 word=$2 previous=$3 choices=
  if ((COMP_CWORD == 1)); then
    choices=$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z]\+\)  .*/\1/p')
  elif [[ $word == -* ]]; then
    choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- '--[a-z-]+')
  else
    case $previous in
      --engine) choices="auto grid tiles hashlife cuda" ;;
      --format) choices="text json csv" ;;
      --until) choices="extinct stable" ;;
      --print | [!-]*) choices=$("$program" patterns --format csv 2>/dev/null | sed '1d; s/,.*//') ;;&
      *)
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -f -- "$word")
        ;;
    esac
  fi
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -F _lightcone lightcone
