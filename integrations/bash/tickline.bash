# shellcheck shell=bash
# tickline for bash. The tickers go before the prompt, unless PS1 has ${TICKLINE} in it.

_tickline_prompt() {
    local status=$? program=tickline probe=$'\xe2\x96\xb2' ascii=
    TICKLINE=
    hash tickline 2>/dev/null || program=$HOME/.local/bin/tickline
    [[ $program == tickline || -x $program ]] || return "$status"
    # Outside UTF-8, bash counts bytes and misplaces the cursor.
    ((${#probe} == 1)) || ascii=--ascii
    # shellcheck disable=SC2086,SC2034 # The flags are words, and PS1 uses the variable.
    TICKLINE=$(exec "$program" --for bash --width $((${COLUMNS:-80} / 3)) $ascii ${TICKLINE_FLAGS-} 2>/dev/null)
    # PS1 names the variable and never holds its text, which bash would expand and run.
    # shellcheck disable=SC2016
    [[ ${PS1-} == *TICKLINE* ]] || PS1='${TICKLINE:+$TICKLINE }'${PS1-}
    return "$status"
}

# It goes last, so that other hooks still see the command's PIPESTATUS.
# shellcheck disable=SC2179 # A string is what bash before 5.1 runs; to an array, this adds to the first element.
[[ ${PROMPT_COMMAND[*]-} == *_tickline_prompt* ]] || PROMPT_COMMAND+=$'\n_tickline_prompt'
