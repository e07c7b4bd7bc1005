# tickline for zsh. The tickers go on the right, unless a prompt of yours has ${TICKLINE} in it.
# Whatever repaints runs under the user's options, as their prompt must, so it sets globals with `typeset -g`.

typeset -g TICKLINE _tickline_placed
typeset -gi _tickline_fd _tickline_pid _tickline_width _tickline_listing _tickline_transient

_tickline_stop() {
    emulate -L zsh -o no_warn_nested_var
    (( _tickline_fd )) || return 0
    zle -F $_tickline_fd 2>/dev/null
    # The stream ends by itself when its pipe closes.
    exec {_tickline_fd}<&-
    _tickline_fd=0
}

# A stream that has ended leaves no prices, which would only grow old.
_tickline_read() {
    emulate -L zsh -o no_warn_nested_var
    IFS= read -r -t 1 -u $_tickline_fd TICKLINE || { TICKLINE=''; _tickline_stop; return 0 }
    [[ ! -o prompt_bang ]] || TICKLINE=${TICKLINE//\!/!!}
    [[ ! -o prompt_percent || ${TERM-} != dumb ]] || TICKLINE=${TICKLINE//\%/%%}
}

# One stream lives as long as a prompt waits: its first line is the prompt's, and later ones repaint it.
_tickline_start() {
    emulate -L zsh -o no_warn_nested_var
    local program=${commands[tickline]-$HOME/.local/bin/tickline} probe=$'\xe2\x96\xb2' fd
    TICKLINE='' _tickline_width=$(( COLUMNS / 3 ))
    [[ -x $program && -o zle ]] || { _tickline_stop; return 0 }
    local -a flags=(--follow --for zsh)
    # Colours need %{ %}. Plain text is read only once, since its stream would turn pages.
    [[ -o prompt_percent && ${TERM-} != dumb ]] || flags=(--for plain)
    flags+=(--rotate --width $_tickline_width ${(Q)${(z)TICKLINE_FLAGS-}})
    # Outside UTF-8, zsh counts bytes and misplaces the cursor.
    (( ${#probe} == 1 )) || flags+=(--ascii)
    # Opened before the old one closes, since zle stops watching a number that has hung up.
    exec {fd}< <(exec "$program" "${flags[@]}" 2>/dev/null </dev/null)
    _tickline_stop
    # zsh-autosuggestions 0.7.0 remembers a number that it has closed, and would close it again.
    [[ ${_ZSH_AUTOSUGGEST_ASYNC_FD-} != $fd ]] || _ZSH_AUTOSUGGEST_ASYNC_FD=''
    _tickline_fd=$fd _tickline_pid=${sysparams[procsubstpid]-0}
    _tickline_read
    [[ $flags[1] == --follow ]] || _tickline_stop
    (( ! _tickline_fd )) || zle -F $_tickline_fd _tickline_update
}

# Puts the tickers before whatever else the right prompt has now. RPS1 is its other name.
_tickline_place() {
    _tickline_join_p10k && return 0
    local right="${RPROMPT:-${RPS1-}}" placed=''
    right=${right#"$_tickline_placed"}
    if [[ $PROMPT$right == *TICKLINE* ]]; then
        setopt prompt_subst
    elif [[ -n $TICKLINE ]]; then
        # With prompt_subst, text in a prompt is run, so there it is only named. Without, it is safe as it is.
        [[ -o prompt_subst ]] && placed='${TICKLINE}' || placed=$TICKLINE
        placed+=${right:+ }
    fi
    typeset -g _tickline_placed="$placed" RPROMPT="$placed$right"
    # Ctrl-C runs no hook, and a trap on it would make zsh skip precmd. This option clears the right prompt then.
    if [[ -n $TICKLINE && $PROMPT != *TICKLINE* && ! -o transient_rprompt ]]; then
        setopt transient_rprompt
        typeset -g _tickline_transient=1
    fi
}

# powerlevel10k builds both prompts itself, so there the tickers are a segment.
_tickline_join_p10k() {
    emulate -L zsh -o no_warn_nested_var
    (( ${precmd_functions[(I)_p9k_precmd]} )) || return 1
    local -a listed=(${POWERLEVEL9K_LEFT_PROMPT_ELEMENTS-} ${POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS-})
    (( $#listed && ! ${listed[(I)tickline(|_joined)]} )) || return 0
    typeset -ga POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS=(tickline ${POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS-})
    p10k reload
}

prompt_tickline() { p10k segment -f default -c '$TICKLINE' -e -t '$TICKLINE' }

# Each reset moves up by the prompt's height, so two with no `zle -R` between them would erase earlier output.
# `nolast` (zsh 5.9) keeps a repaint from interrupting a history search or a run of kills.
_tickline_repaint() {
    [[ ${TERM-} != dumb ]] || return 0
    zle -R
    _tickline_place
    zle .reset-prompt -f nolast 2>/dev/null || zle .reset-prompt
    zle -R
}

# The completion system empties compprefuncs, whichever widget calls it. Without that system, Tab and ^D make lists.
_tickline_idle() { : }
_tickline_is_idle() { [[ " ${compprefuncs[*]-} " == *' _tickline_idle '* ]] }
_tickline_remember() {
    emulate -L zsh -o no_warn_nested_var
    _tickline_is_idle && [[ ${KEYS-} != [$'\t\C-d'] ]]
    _tickline_listing=$?
    _tickline_is_idle || typeset -ga compprefuncs=(${compprefuncs-} _tickline_idle)
}

_tickline_precmd() {
    _tickline_stop
    _tickline_start
    _tickline_place
    _tickline_remember
    typeset -g _tickline_listing=0
    _tickline_trap
}

_tickline_update() {
    local before="$TICKLINE"
    if (( _tickline_width == COLUMNS / 3 )); then _tickline_read; else _tickline_start; fi
    # A repaint would wipe out a completion menu.
    if [[ $TICKLINE != "$before" ]] && (( ! _tickline_listing )) && _tickline_is_idle; then _tickline_repaint; fi
}

# A theme or a vi-mode indicator may have set the right prompt since we did.
_tickline_return() {
    [[ ${RPROMPT-} == "$_tickline_placed"* ]] || _tickline_repaint
}

# An accepted line goes into the scrollback without prices that will soon be old.
_tickline_finish() {
    _tickline_leave
    [[ -z $TICKLINE ]] || { typeset -g TICKLINE=''; _tickline_repaint }
}

_tickline_leave() {
    _tickline_stop
    (( ! _tickline_transient )) || unsetopt transient_rprompt
    zle || typeset -g _tickline_transient=0
    [[ ${functions[TRAPWINCH]-} != *_tickline_* ]] || unfunction TRAPWINCH
}

# A resize runs no hook, so it is trapped while a prompt waits, unless the user traps it.
_tickline_trap() {
    emulate -L zsh
    unsetopt local_traps
    (( _tickline_fd )) && [[ -w ${TMPPREFIX:h} ]] || return 0
    # A subshell would not see the traps, and this file takes no process.
    () { trap >|$1; [[ $(<$1) == *WINCH* ]] } =(<<<'') || TRAPWINCH() { _tickline_resize }
}

# A trap cannot safely change what zle watches. Ending the stream wakes _tickline_update, which can.
_tickline_resize() {
    (( _tickline_fd && _tickline_pid > 0 && _tickline_width != COLUMNS / 3 )) || return 0
    kill $_tickline_pid 2>/dev/null || :
    typeset -g _tickline_width=-1 _tickline_pid=0
}

if [[ -o interactive && -o zle ]]; then
    # add-zle-hook-widget cannot call its hooks under sh_glob, nor add them under err_return.
    [[ ! -o sh_glob ]] || emulate zsh -c 'autoload -Uz add-zle-hook-widget'
    () {
        emulate -L zsh
        zmodload zsh/zle zsh/system
        autoload -Uz add-zsh-hook add-zle-hook-widget
        add-zsh-hook precmd _tickline_precmd
        add-zsh-hook preexec _tickline_leave
        add-zle-hook-widget line-init _tickline_return
        add-zle-hook-widget keymap-select _tickline_return
        add-zle-hook-widget line-pre-redraw _tickline_remember
        add-zle-hook-widget line-finish _tickline_finish
        _tickline_join_p10k || :
    }
fi
