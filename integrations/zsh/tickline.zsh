# tickline for zsh. The tickers go on the right, unless a prompt of yours has ${TICKLINE} in it.

typeset -g TICKLINE=''
typeset -gi _tickline_fd

_tickline_stop() {
    emulate -L zsh
    (( _tickline_fd )) || return 0
    zle -F $_tickline_fd 2>/dev/null
    # The stream ends by itself when its pipe closes.
    exec {_tickline_fd}<&-
    _tickline_fd=0
}

_tickline_read() {
    local line
    IFS= read -r -t 1 -u $_tickline_fd line || { _tickline_stop; return 1 }
    [[ -o prompt_bang ]] && line=${line//\!/!!}
    TICKLINE=$line
}

# One stream lives as long as a prompt waits: its first line is the prompt's, and later ones repaint it.
_tickline_precmd() {
    _tickline_stop
    TICKLINE=''
    local program=${commands[tickline]-$HOME/.local/bin/tickline} probe=$'\xe2\x96\xb2'
    [[ -x $program && -o zle ]] || return 0
    local -a flags=(--follow --for zsh --width $(( COLUMNS / 3 )) ${=TICKLINE_FLAGS-})
    # Outside UTF-8, zsh counts bytes and misplaces the cursor.
    (( ${#probe} == 1 )) || flags+=(--ascii)
    exec {_tickline_fd}< <(exec "$program" "${flags[@]}" 2>/dev/null </dev/null)
    _tickline_read && zle -F -w $_tickline_fd _tickline_repaint
    # Done at each prompt, since a theme may set its own after this file is read.
    [[ $PROMPT${RPROMPT-} == *TICKLINE* ]] ||
        RPROMPT='${TICKLINE}'${RPROMPT:+'${TICKLINE:+ }'}${RPROMPT-}
    return 0
}

_tickline_repaint() {
    local before=$TICKLINE
    _tickline_read && [[ $TICKLINE != "$before" ]] && zle .reset-prompt
    return 0
}

# An accepted line goes into the scrollback without prices that will soon be old.
_tickline_finish() {
    _tickline_stop
    [[ -z $TICKLINE ]] || { TICKLINE=''; zle .reset-prompt }
    return 0
}

if [[ -o interactive && -o zle ]]; then
    setopt prompt_subst
    zmodload zsh/zle
    autoload -Uz add-zsh-hook add-zle-hook-widget
    zle -N _tickline_repaint
    add-zsh-hook precmd _tickline_precmd
    add-zsh-hook preexec _tickline_stop
    add-zle-hook-widget line-finish _tickline_finish
fi
