# A powerlevel10k segment. Add `tickline` to POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS.
() {
    local _tickline_segment_only=1
    eval "$(PATH=$PATH:~/.local/bin; tickline init zsh 2>/dev/null)"
}

prompt_tickline() {
    (( ${+functions[_tickline_segment]} )) || return 0
    _tickline_precmd
    _tickline_segment
}
