# Completion of amble-lab for fish.
complete -c amble-lab -a '(amble __complete inspect "" 2>/dev/null | string match --invert :files)'
complete -c amble-lab -l help -d 'Show the options'
complete -c amble-lab -l version -d 'Print the version'
complete -c amble-lab -l package-path -x -a '(__fish_complete_directories)' \
    -d "Look for a URDF's packages here too"
