function _tickline_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    tickline __complete -- $words[2..-1] "$typed" 2>/dev/null
end

complete -c tickline -f -a '(_tickline_complete)'
