# Completion of amble for fish. The command itself says what may come next.

function __amble_candidates
    set -l words (commandline --tokenize --cut-at-cursor --current-process)
    set -l typed (commandline --current-token --cut-at-cursor)
    $words[1] __complete $words[2..] "$typed" 2>/dev/null
end

complete -c amble --no-files -a '(__amble_candidates | string match --invert :files)'
complete -c amble --force-files -n 'contains -- :files (__amble_candidates)'
