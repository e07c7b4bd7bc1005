# shellcheck shell=bash
# tickline for bash. The tickers go before the prompt, unless PS1 has ${TICKLINE} in it.

_tickline_prompt() {
    local status=$? program=tickline host=bash probe=$'\xe2\x96\xb2' flags
    TICKLINE=
    hash tickline 2>/dev/null || program=$HOME/.local/bin/tickline
    [[ $program == tickline || -x $program ]] || return "$status"
    [[ ${TERM-} != dumb ]] || host=plain
    eval "flags=(--for $host --rotate --width $((${COLUMNS:-80} / 3)) ${TICKLINE_FLAGS-})"
    # Outside UTF-8, bash counts bytes and misplaces the cursor.
    ((${#probe} == 1)) || flags+=(--ascii)
    # shellcheck disable=SC2034 # PS1 uses it.
    TICKLINE=$(exec "$program" "${flags[@]}" 2>/dev/null)
    _tickline_place
    return "$status"
}

# PS1 names the variable and never holds its text, which bash would expand and run.
_tickline_place() {
    # shellcheck disable=SC2016
    [[ ${PS1-} == *TICKLINE* ]] || PS1='${TICKLINE:+$TICKLINE }'${PS1-}
}

# The hook goes last, so that others still see the command's PIPESTATUS. It is called through a variable, which is
# empty in a child shell that inherits PROMPT_COMMAND, and `&& :` keeps its status from `set -e` and ERR traps.
# shellcheck disable=SC2016,SC2179
_tickline_install() {
    local call='${_tickline_hook-} && :' last index entry
    [[ ${PROMPT_COMMAND[*]-} != *_tickline_hook* ]] || return 0
    # VS Code takes whatever runs beside its hook for the user's command, and runs other hooks from this variable.
    if [[ ${PROMPT_COMMAND-} == __vsc_prompt_cmd* && ${__vsc_original_prompt_command+set} ]]; then
        [[ $__vsc_original_prompt_command == *_tickline_hook* ]] || __vsc_original_prompt_command+=$'\n'$call
        [[ ${PROMPT_COMMAND[0]} != __vsc_prompt_cmd ]] || PROMPT_COMMAND[0]=__vsc_prompt_cmd_original
        return 0
    fi
    # bash-preexec takes whatever runs after its last piece for the user's command, so the hook goes before that.
    for last in "${__bp_install_string-}" __bp_interactive_mode; do
        [[ $last && ${PROMPT_COMMAND[*]-} == *"$last"* ]] || continue
        for index in "${!PROMPT_COMMAND[@]}"; do
            entry=${PROMPT_COMMAND[index]}
            [[ $entry != *"$last"* ]] || PROMPT_COMMAND[index]=${entry%%"$last"*}$call$'\n'$last${entry#*"$last"}
        done
        # At the first prompt its hooks run after ours, and one may set PS1.
        precmd_functions+=(_tickline_place)
        return 0
    done
    if [[ ${PROMPT_COMMAND[1]+set} ]]; then PROMPT_COMMAND+=("$call"); else PROMPT_COMMAND+=$'\n'$call; fi
}

_tickline_install
# shellcheck disable=SC2034
_tickline_hook=_tickline_prompt
