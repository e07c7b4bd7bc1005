# A powerlevel10k segment. Add `tickline` to POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS.
prompt_tickline() {
    local program=${commands[tickline]-$HOME/.local/bin/tickline}
    [[ -x $program ]] || return 0
    typeset -g _tickline_text=$("$program" --for zsh --rotate --width $(( COLUMNS / 3 )) 2>/dev/null)
    # Without -f the text is black. Naming the variable keeps its text from being expanded.
    p10k segment -f default -c '$_tickline_text' -e -t '$_tickline_text'
}
