#compdef amble amble-lab
# Completion for Zsh. The command itself says what may come next.

_amble_offer() {
  local -a lines=("${(@f)$("$@" 2>/dev/null)}")
  local -a candidates=(${${lines:#:files}/$'\t'/:})
  _describe 'argument' candidates
  if (( ${lines[(I):files]} )); then
    compset -P '--*='
    _files
  fi
}

if [[ $service == amble-lab ]]; then
  _arguments \
    '(- *)--help[Show the options]' \
    '(- *)--version[Print the version]' \
    "*--package-path=[Look for a URDF's packages here too]:folder:_files -/" \
    '1:file or rig:{_amble_offer amble __complete inspect ""}'
else
  _amble_offer ${~words[1]} __complete "${(@)words[2,CURRENT]}"
fi
