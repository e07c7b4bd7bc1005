# tickline for zsh. The tickers go on the right, unless a prompt of yours has ${TICKLINE} in it.
# Whatever sets a prompt runs under the user's options, as their prompt must, so it sets globals with `typeset -g`.

typeset -g TICKLINE _tickline_program _tickline_placed _tickline_prompts _tickline_ink _tickline_ground _tickline_dark
typeset -gi _tickline_fd _tickline_repaints _tickline_listing _tickline_live _tickline_pid _tickline_width _tickline_transient

# --- Drawing. Most prompts need nothing else.

# Sets TICKLINE. Only if tickline may have another line to give does _tickline_fd stay open.
# Each call of a function, or of `emulate`, adds 2% to the lag of every prompt, so an ordinary prompt avoids them.
_tickline_precmd() {
    (( ! _tickline_repaints )) || _tickline_stand_down
    local probe=$'\xe2\x96\xb2' host=zsh line
    typeset -g TICKLINE='' _tickline_width=$(( COLUMNS / 3 )) _tickline_live=0
    typeset -g _tickline_program="${commands[tickline]-$HOME/.local/bin/tickline}"
    # Colours need %{ %}. Plain text is never live, since its stream would turn pages.
    [[ -o prompt_percent && ${TERM-} != dumb ]] || host=plain
    local -a flags=(--for $host --rotate)
    [[ ${TICKLINE_FLAGS-} != *[![:space:]]* ]] || flags+=("${(@Q)${(z)TICKLINE_FLAGS}}")
    # Outside UTF-8, zsh counts bytes and misplaces the cursor.
    (( ${#probe} == 1 )) || flags+=(--ascii)
    if [[ ${precmd_functions[*]-} == *_p9k_precmd* ]]; then
        _tickline_choose_colours
        local -x TICKLINE_DARK_GROUND="$_tickline_dark"
    fi
    if [[ ! -x $_tickline_program || ! -o zle ]]; then
        _tickline_stop
    elif [[ ${TICKLINE_LIVE-} == 1 && $host == zsh ]]; then
        typeset -g _tickline_live=1 _tickline_prompts=''
        _tickline_open --follow "${flags[@]}"
    else
        # The shell waits for this process to end, so no SIGCHLD can cut into the writing of the prompt.
        line=$(exec "$_tickline_program" __prompt once --width $_tickline_width "${flags[@]}" 2>/dev/null) || :
        if [[ $line == *$'\C-d' && $host == zsh && ! -o prompt_bang && -z $_tickline_ink ]]; then
            typeset -g TICKLINE="${line%?}"
        elif _tickline_take "$line"; then
            _tickline_open __prompt "${flags[@]}"
        fi
    fi
    # Prompts that name the variable need placing again only when they change.
    [[ -o prompt_subst && -n $TICKLINE && $PROMPT${RPROMPT-} == "$_tickline_prompts" ]] || _tickline_place
    (( ! _tickline_fd )) || _tickline_prepare_to_repaint
}

# Starts tickline in this mode and with these flags, or else as it last did, and takes its first line.
_tickline_open() {
    emulate -L zsh -o no_warn_nested_var
    local fd
    if (( $# )); then typeset -ga _tickline_arguments=("$@"); else set -- "${_tickline_arguments[@]}"; fi
    _tickline_width=$(( COLUMNS / 3 ))
    # Opened before an old one closes, since zle stops watching a number that has hung up.
    exec {fd}< <(TICKLINE_DARK_GROUND=${_tickline_dark:-${TICKLINE_DARK_GROUND-}} \
        exec $_tickline_program $1 --width $_tickline_width "${@:2}" 2>/dev/null </dev/null)
    _tickline_stop
    _tickline_fd=$fd _tickline_pid=${sysparams[procsubstpid]-0}
    _tickline_read
    (( ! _tickline_fd )) || _tickline_watch
}

_tickline_read() {
    emulate -L zsh -o no_warn_nested_var
    local line
    if IFS= read -r -t 1 -u $_tickline_fd line; then
        _tickline_take "$line" || _tickline_stop
    else
        # A live stream that has ended leaves no prices, which would only grow old.
        (( ! _tickline_live )) || TICKLINE=''
        _tickline_stop
    fi
}

# Sets TICKLINE from a line. It fails for the last line, which ends in ^D.
_tickline_take() {
    emulate -L zsh -o no_warn_nested_var
    TICKLINE=${1%$'\C-d'}
    [[ ! -o prompt_bang ]] || TICKLINE=${TICKLINE//\!/!!}
    [[ ! -o prompt_percent || ${TERM-} != dumb ]] || TICKLINE=${TICKLINE//\%/%%}
    [[ -z $_tickline_ink ]] || _tickline_resume_ink
    [[ $1 != *$'\C-d' ]]
}

# tickline ends by itself when its pipe closes.
_tickline_stop() {
    (( _tickline_fd )) || return 0
    emulate -L zsh -o no_warn_nested_var
    zle -F $_tickline_fd 2>/dev/null || :
    exec {_tickline_fd}<&-
    _tickline_fd=0
}

# Puts the tickers before whatever else the right prompt has now. RPS1 is its other name.
_tickline_place() {
    if [[ ${precmd_functions[*]-} == *_p9k_precmd* ]]; then _tickline_join_p10k; return 0; fi
    local right="${RPROMPT:-${RPS1-}}" placed=''
    right=${right#"$_tickline_placed"}
    if [[ $PROMPT$right == *TICKLINE* ]]; then
        setopt prompt_subst
    elif [[ -n $TICKLINE ]]; then
        if [[ -o prompt_subst ]]; then placed='${TICKLINE}'; else _tickline_quote; fi
        placed+=${right:+ }
    fi
    typeset -g _tickline_placed="$placed" RPROMPT="$placed$right"
    (( ! _tickline_live )) || _tickline_make_transient
    if [[ -o prompt_subst ]]; then
        typeset -g _tickline_prompts="${TICKLINE:+$PROMPT$RPROMPT}"
    elif [[ ${preexec_functions[*]-} != *_tickline_preexec* ]]; then
        add-zsh-hook preexec _tickline_preexec
    fi
}

# Sets `placed` to the tickers, in a form that stays text even if a later hook turns on prompt_subst. A backslash quotes
# each special character then. Until then it would show, so zsh is told to cut each such pair to its last character.
_tickline_quote() {
    emulate -L zsh -o no_warn_nested_var
    local before='%1<<\' after='%<<' character
    placed=$TICKLINE
    if [[ -o prompt_percent ]]; then
        for character in '\' '$' '`'; do placed=${placed//"$character"/$before$character$after}; done
    else
        # Nothing can be hidden without % escapes, but zsh leaves a $ alone before a space.
        placed=${${placed//\$/\$ }//\`/\'}
    fi
}

# Hooked only once there are prices in the right prompt itself, or a live stream. A command then sees the user's own
# right prompt, so that one that saves it or adds to it keeps no prices there.
_tickline_preexec() {
    (( ! _tickline_repaints )) || _tickline_leave
    [[ -z $_tickline_placed ]] || typeset -g RPROMPT="${RPROMPT#"$_tickline_placed"}" _tickline_placed=''
}

# --- powerlevel10k, which builds both prompts itself. There the tickers are a segment.

_tickline_join_p10k() {
    emulate -L zsh -o no_warn_nested_var
    local -a listed=(${POWERLEVEL9K_LEFT_PROMPT_ELEMENTS-} ${POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS-})
    (( $#listed && ! ${listed[(I)tickline(|_joined)]} )) || return 0
    typeset -ga POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS=(tickline ${POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS-})
    p10k reload
}

# A dark background needs light text whatever the terminal's is. The user's settings win, in powerlevel10k's order.
_tickline_choose_colours() {
    emulate -L zsh -o no_warn_nested_var
    local ink=default pale=254 dark="(black|<0-0>|<16-17>|<232-242>|[#][0-5]?[0-5]?[0-5]?)"
    _tickline_ground=236 _tickline_dark=''
    # zsh leaves out a colour that the terminal is not known to have.
    (( ${terminfo[colors]:-0} >= 256 )) || _tickline_ground=0 pale=7 dark='(black|<0-0>)'
    if [[ ${POWERLEVEL9K_TICKLINE_BACKGROUND-${POWERLEVEL9K_BACKGROUND-$_tickline_ground}} == ${~dark} ]]; then
        _tickline_dark=1 ink=$pale
    fi
    _tickline_ink=${${POWERLEVEL9K_TICKLINE_FOREGROUND-${POWERLEVEL9K_FOREGROUND-$ink}}:-default}
    # powerlevel10k has names for colours that zsh knows only by number.
    (( ! ${+__p9k_colors} )) || _tickline_ink=${__p9k_colors[$_tickline_ink]:-$_tickline_ink}
}

# Code 39 ends a colour by going back to the terminal's, where a segment needs its own.
_tickline_resume_ink() {
    setopt local_options extended_glob
    local MATCH MBEGIN MEND ending=$'\e\\[(2[24];)#39m%}' resumption="%F{$_tickline_ink}"
    TICKLINE=${TICKLINE//(#m)$~ending/$MATCH$resumption}
}

# Naming the variable keeps its text from being expanded.
_tickline_segment() {
    _tickline_choose_colours
    p10k segment -b "$_tickline_ground" -f "$_tickline_ink" -c '$TICKLINE' -e -t '$TICKLINE'
}

prompt_tickline() { _tickline_segment }

# --- Repainting: once for prices that a prompt lacked, or all the time under TICKLINE_LIVE=1.

_tickline_watch() {
    zle -F $_tickline_fd _tickline_update
    # zsh-autosuggestions 0.7.0 remembers a number that it has closed, and would close it again.
    [[ ${_ZSH_AUTOSUGGEST_ASYNC_FD-} != $_tickline_fd ]] || _ZSH_AUTOSUGGEST_ASYNC_FD=''
}

_tickline_prepare_to_repaint() {
    _tickline_hook_keys
    _tickline_remember
    typeset -g _tickline_listing=0
    (( ! _tickline_live )) || _tickline_trap
}

# These hooks run at every key and every Enter, so they are there only while a prompt may be repainted.
_tickline_hook_keys() {
    emulate -L zsh -o no_warn_nested_var
    add-zle-hook-widget line-pre-redraw _tickline_remember
    add-zle-hook-widget line-finish _tickline_finish
    (( ! _tickline_live )) || add-zsh-hook preexec _tickline_preexec
    _tickline_repaints=1
}

_tickline_stand_down() {
    emulate -L zsh -o no_warn_nested_var
    _tickline_stop
    (( ! _tickline_live )) || return 0
    add-zle-hook-widget -d line-pre-redraw _tickline_remember
    add-zle-hook-widget -d line-finish _tickline_finish
    local hook others
    for hook in zle-line-pre-redraw zle-line-finish; do
        # The widget that calls the hooks would stay, with none to call.
        [[ ${widgets[$hook]-} != user:azhw:* ]] || zstyle -g others $hook widgets || zle -D $hook
    done
    _tickline_repaints=0
}

_tickline_update() {
    local before="$TICKLINE"
    if (( _tickline_live && _tickline_width != COLUMNS / 3 )); then _tickline_open; else _tickline_read; fi
    # A repaint would wipe out a completion menu.
    if [[ $TICKLINE != "$before" ]] && (( ! _tickline_listing )) && _tickline_is_idle; then _tickline_repaint; fi
}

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
    (( _tickline_fd )) || return 0
    emulate -L zsh -o no_warn_nested_var
    _tickline_is_idle && [[ ${KEYS-} != [$'\t\C-d'] ]]
    _tickline_listing=$?
    _tickline_is_idle || typeset -ga compprefuncs=(${compprefuncs-} _tickline_idle)
}

# A theme or a vi-mode indicator may have set the right prompt since we did.
_tickline_return() {
    [[ ${RPROMPT-} == "$_tickline_placed"* ]] || _tickline_repaint
}

# --- TICKLINE_LIVE=1 alone.

# An accepted line goes into the scrollback without prices that look live.
_tickline_finish() {
    _tickline_leave
    if (( _tickline_live )) && [[ -n $TICKLINE ]]; then typeset -g TICKLINE=''; _tickline_repaint; fi
}

# Ctrl-C runs no hook, and a trap on it would make zsh skip precmd. This option clears the right prompt then.
_tickline_make_transient() {
    [[ -n $TICKLINE && $PROMPT != *TICKLINE* && ! -o transient_rprompt ]] || return 0
    setopt transient_rprompt
    typeset -g _tickline_transient=1
}

_tickline_leave() {
    _tickline_stop
    (( _tickline_live )) || return 0
    (( ! _tickline_transient )) || unsetopt transient_rprompt
    zle || typeset -g _tickline_transient=0
    [[ ${functions[TRAPWINCH]-} != *_tickline_* ]] || unfunction TRAPWINCH
}

# A resize runs no hook, so it is trapped while a prompt waits, unless the user traps it.
_tickline_trap() {
    emulate -L zsh
    unsetopt local_traps
    [[ -w ${TMPPREFIX:h} ]] || return 0
    # A subshell would not see the traps, and this file takes no process.
    () { trap >|$1; [[ $(<$1) == *WINCH* ]] } =(<<<'') || TRAPWINCH() { _tickline_resize }
}

# A trap cannot safely change what zle watches. Ending the stream wakes _tickline_update, which can.
_tickline_resize() {
    (( _tickline_fd && _tickline_pid > 0 && _tickline_width != COLUMNS / 3 )) || return 0
    kill $_tickline_pid 2>/dev/null || :
    typeset -g _tickline_width=-1 _tickline_pid=0
}

# --- Hooks.

if [[ -o interactive && -o zle ]]; then
    # add-zle-hook-widget cannot call its hooks under sh_glob, nor add them under err_return.
    [[ ! -o sh_glob ]] || emulate zsh -c 'autoload -Uz add-zle-hook-widget'
    () {
        emulate -L zsh
        zmodload zsh/zle zsh/system
        autoload -Uz add-zsh-hook add-zle-hook-widget
        add-zle-hook-widget line-init _tickline_return
        add-zle-hook-widget keymap-select _tickline_return
        # The set-up that `tickline init powerlevel10k` prints draws only when the theme asks.
        (( ! ${+_tickline_segment_only} )) || return 0
        add-zsh-hook precmd _tickline_precmd
        [[ ${precmd_functions[*]} != *_p9k_precmd* ]] || _tickline_join_p10k
    }
fi
