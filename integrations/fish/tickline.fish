# tickline for fish. It sets $TICKLINE before each prompt, and shows it if you have no right prompt.

function _tickline --on-event fish_prompt
    set -l program (command -s tickline; or echo ~/.local/bin/tickline)
    set -g TICKLINE
    if test -x $program
        set TICKLINE ($program --rotate --width (math -s0 $COLUMNS / 3) $TICKLINE_FLAGS 2>/dev/null)
    end
end

functions -q fish_right_prompt
or function fish_right_prompt
    printf %s $TICKLINE
end
