# shellcheck shell=bash

# shellcheck disable=SC2162 # Without -r, read takes out the backslashes that were typed.
_tickline_complete() {
    local word words piece
    # Bash splits COMP_WORDS at = and &, which symbols have in them.
    read -a words <<<"${COMP_LINE:0:COMP_POINT}x"
    IFS= read piece <<<"$2"
    local typed=${words[${#words[@]} - 1]%x}
    COMPREPLY=()
    while IFS=$'\t' read -r word _; do
        # A lone slash stands for any file.
        if [[ $word == / ]]; then compopt -o default 2>/dev/null; return 0; fi
        # Readline replaces only the last piece of the word, which it passes as $2.
        printf -v word %q "${word:${#typed}-${#piece}}"
        COMPREPLY+=("$word")
    done < <("${1/#\~/$HOME}" __complete -- "${words[@]:1:${#words[@]}-2}" "$typed" 2>/dev/null)
}

if [[ $(type -t compopt) == builtin ]]; then
    complete -F _tickline_complete tickline
else
    # The bash 3.2 of macOS cannot ask for files midway, so it offers them whenever nothing else matches.
    complete -o default -F _tickline_complete tickline
fi
