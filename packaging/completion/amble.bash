# shellcheck shell=bash
# Completion of amble and amble-lab for Bash. The command itself says what may come next.

# Reads candidates, and keeps those that start as the word being typed does.
_amble_offer() {
    local typed=$1 candidate
    while IFS=$'\t' read -r candidate _; do
        if [[ $candidate == :files ]]; then
            compopt -o filenames 2>/dev/null
            mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$typed")
        elif [[ $candidate == "$typed"* ]]; then
            COMPREPLY+=("$candidate")
        fi
    done
}

# Bash splits --flag=value into three words. Without the "=", they read as a flag and its value.
_amble_words() {
    local word
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == = ]] || words+=("$word")
    done
    words+=("$1")
}

_amble() {
    local words=()
    _amble_words "$2"
    _amble_offer "$2" < <("${1/#\~\//$HOME/}" __complete "${words[@]}" 2>/dev/null)
}

_amble_lab() {
    local words=("")
    _amble_words "$2"
    if [[ ${words[-2]} == --package-path ]]; then
        compopt -o dirnames 2>/dev/null
    elif [[ $2 == -* ]]; then
        _amble_offer "$2" < <(printf '%s\n' --help --package-path --version)
    else
        _amble_offer "$2" < <(amble __complete inspect "" 2>/dev/null || echo :files)
    fi
}

complete -F _amble amble
complete -F _amble_lab amble-lab
