# tickline for tmux 3.2 or later. It is safe to source this twice.

# The stream gets the cells that both sides and the window list leave free. tmux works this out inside our job's
# command, where every job is blank: ours, so there is no loop, but also others, for each of which we allow 14 cells.
set -g @tickline-left '#{w:#{T;=/#{status-left-length}:status-left}}'
set -g @tickline-right '#{w:#{T;=/#{status-right-length}:status-right}}'
set -g @tickline-windows '#{w:#{W:#{T:window-status-format}#{E:window-status-separator},#{T:window-status-current-format}#{E:window-status-separator}}}'
set -g @tickline-job '[#][(]'
set -g @tickline-jobs '#{e|*:7,#{e|-:#{n:#{status-left}#{status-right}},#{n:#{s/#{@tickline-job}//:#{status-left}#{status-right}}}}}'
set -g @tickline-sides '#{e|+:#{E:@tickline-jobs},#{e|+:#{E:@tickline-left},#{E:@tickline-right}}}'
# A list that is centred on the screen leaves each side half.
set -g @tickline-halves '#{?#{==:#{status-justify},absolute-centre},2,1}'
set -g @tickline-free '#{e|-:#{e|/:#{e|-:#{client_width},#{E:@tickline-windows}},#{E:@tickline-halves}},#{E:@tickline-sides}}'
set -g @tickline-width '#{?#{e|>:#{E:@tickline-free},0},#{E:@tickline-free},0}'
set -g @tickline '#(PATH="$PATH:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin"; #{@tickline-ground} exec tickline --follow --for tmux --width #{E:@tickline-width} #{?client_utf8,,--ascii} #{@tickline-flags})'
set -g @tickline-added '#{E:@tickline} '

# In a row of status-format the stream gets the client's whole width, less whatever else is in that row.
set -g @tickline-row-jobs '#{e|*:7,#{e|-:#{n:#{@tickline-row-text}},#{n:#{s/#{@tickline-job}//:@tickline-row-text}}}}'
set -g @tickline-row-free '#{e|-:#{client_width},#{e|+:#{E:@tickline-row-jobs},#{w:#{T:@tickline-row-text}}}}'
set -g @tickline-row-width '#{?#{e|>:#{E:@tickline-row-free},0},#{E:@tickline-row-free},0}'
set -g @tickline-row '#(PATH="$PATH:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin"; #{@tickline-row-ground} exec tickline --follow --for tmux --width #{E:@tickline-row-width} #{?client_utf8,,--ascii} #{@tickline-flags})'

# Patterns are kept in options, where their braces and colons need no escaping.
set -g @tickline-from '[#][{]E:@tickline-added[}]'
set -gF status-right '#{s/#{@tickline-from}//:status-right}'

# Fill the placeholder in any of tmux's five rows, and keep that row's text for its width and its background.
set -g @tickline-from '[{]tickline[}]'
set -g @tickline-to '{E:@tickline-row}'
if -F '#{m/r:#{@tickline-from},#{status-format[0]}}' { set -gF status-format[0] '#{s/#{@tickline-from}/#{@tickline-to}/:status-format[0]}' }
if -F '#{m/r:#{@tickline-from},#{status-format[1]}}' { set -gF status-format[1] '#{s/#{@tickline-from}/#{@tickline-to}/:status-format[1]}' }
if -F '#{m/r:#{@tickline-from},#{status-format[2]}}' { set -gF status-format[2] '#{s/#{@tickline-from}/#{@tickline-to}/:status-format[2]}' }
if -F '#{m/r:#{@tickline-from},#{status-format[3]}}' { set -gF status-format[3] '#{s/#{@tickline-from}/#{@tickline-to}/:status-format[3]}' }
if -F '#{m/r:#{@tickline-from},#{status-format[4]}}' { set -gF status-format[4] '#{s/#{@tickline-from}/#{@tickline-to}/:status-format[4]}' }
set -g @tickline-row-text ''
if -F '#{m:*@tickline-row*,#{status-format[0]}}' { set -gF @tickline-row-text '#{status-format[0]}' }
if -F '#{m:*@tickline-row*,#{status-format[1]}}' { set -gF @tickline-row-text '#{status-format[1]}' }
if -F '#{m:*@tickline-row*,#{status-format[2]}}' { set -gF @tickline-row-text '#{status-format[2]}' }
if -F '#{m:*@tickline-row*,#{status-format[3]}}' { set -gF @tickline-row-text '#{status-format[3]}' }
if -F '#{m:*@tickline-row*,#{status-format[4]}}' { set -gF @tickline-row-text '#{status-format[4]}' }

# Fill the placeholder on either side. Where no side and no row has one, join the right side.
set -g @tickline-to '{E:@tickline}'
set -gF status-left '#{s/#{@tickline-from}/#{@tickline-to}/:status-left}'
set -gF status-right '#{s/#{@tickline-from}/#{@tickline-to}/:status-right}'
if -F '#{m:*@tickline*,#{status-left}#{status-right}#{@tickline-row-text}}' '' {
    set -g @tickline-to '#{E:@tickline-added}'
    set -gF status-right '#{@tickline-to}#{status-right}'
}

# A rise would be invisible on a green bar, such as tmux's default, so there the tickers get a dark ground.
# The tickers' background is the last one named by the bar, by their side's style (a row has none), and by the text
# before them since its last reset, such as #[default], #[norange default] or #[bg=default].
set -g @tickline-reset '.*[[]([^]]*[ ,])?(bg=)?default'
set -g @tickline-before '#{s/#{@tickline-reset}//:#{s/@tickline.*//:@tickline-text}}'
set -g @tickline-styles '#{status-style},bg=#{status-bg},#{@tickline-style},#{E:@tickline-before},'
set -g @tickline-background '#{s/.*bg=//:#{s/bg=default//:#{E:@tickline-styles}}}'
set -g @tickline-if-green '#{?#{m/r:^((theme|bright)?green|colou?r(2|10))[^0-9],#{E:@tickline-background}},TICKLINE_DARK_GROUND=1,}'
set -gF @tickline-text '#{?#{m:*@tickline*,#{status-left}},#{status-left},#{status-right}}'
set -gF @tickline-style '#{?#{m:*@tickline*,#{status-left}},#{status-left-style},#{status-right-style}}'
set -gF @tickline-ground '#{E:@tickline-if-green}'
set -gF @tickline-text '#{@tickline-row-text}'
set -g @tickline-style ''
set -gF @tickline-row-ground '#{E:@tickline-if-green}'

# tmux cuts each side at a fixed length. tickline keeps to its own.
if -F '#{m:*@tickline*,#{status-left}}' 'set -g status-left-length 1000'
if -F '#{m:*@tickline*,#{status-right}}' 'set -g status-right-length 1000'

set -g @tickline-popup 'display-popup -E -w #{?#{e|<:#{client_width},104},100%,80%} -h #{?#{e|<:#{client_height},34},100%,80%} "PATH=\"\$PATH:\$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin\"; exec tickline browse #{?client_utf8,,--ascii} --clicked=#{?#{m:tl-*,#{mouse_status_range}},#{mouse_status_range},}"'

# Prefix and T open the popup, or prefix and Q where T is taken, as in tmux 3.8. Set @tickline-key first to choose a
# key. A key that opens the popup already does not count as taken, or a second sourcing would bind Q as well.
# Bindings are searched for in the list of all tables, since tmux 3.7 prints nothing where a list has only one key.
if -F '#{@tickline-key}' {
    run -C 'bind #{@tickline-key} run -C "##{E:@tickline-popup}"'
} {
    if '! tmux list-keys | grep -E "^bind-key +(-r +)?-T prefix +T " | grep -qv @tickline-popup' {
        bind T run -C '#{E:@tickline-popup}'
    } {
        if '! tmux list-keys | grep -qE "^bind-key +(-r +)?-T prefix +Q "' { bind Q run -C '#{E:@tickline-popup}' }
    }
}

# From 3.4 tmux tells when the mouse is over the tickers. Anywhere else a click or the wheel selects a window, as it
# does by default. A binding of the user's own is left alone.
set -g @tickline-program 'PATH="$PATH:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin" tickline'
if -F '#{m/r:^(next-)?(3[.]([4-9]|[1-9][0-9])|[4-9]),#{version}}' {
    if 'tmux list-keys | grep -qE "^bind-key +-T root +MouseDown1Status +(switch-client|select-window) -t =$"' {
        bind -n MouseDown1Status if -F '#{m:tl-*,#{mouse_status_range}}' { run -C '#{E:@tickline-popup}' } { switch-client -t = }
    }
    if 'tmux list-keys | grep -qE "^bind-key +-T root +WheelUpStatus +previous-window$"' {
        bind -n WheelUpStatus if -F '#{m:tl-*,#{mouse_status_range}}' { run -b '#{@tickline-program} previous >/dev/null || true' } { previous-window }
    }
    if 'tmux list-keys | grep -qE "^bind-key +-T root +WheelDownStatus +next-window$"' {
        bind -n WheelDownStatus if -F '#{m:tl-*,#{mouse_status_range}}' { run -b '#{@tickline-program} next >/dev/null || true' } { next-window }
    }
}
