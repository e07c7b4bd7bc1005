function _tickline_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l lines (tickline __complete -- $words[2..-1] "$typed" 2>/dev/null)
    # A lone slash stands for any file.
    if test "$lines" = /
        __fish_complete_path "$typed"
    else
        string join \n -- $lines
    end
end

complete -c tickline -f -a '(_tickline_complete)'
