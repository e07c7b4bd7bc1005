# tickline for tmux 3.2 or later. It is safe to source this twice.

# The stream gets half of what is left after 30 cells for the session and the windows.
set -g @tickline-width '#{?#{e|>:#{client_width},50},#{e|/:#{e|-:#{client_width},30},2},10}'
set -g @tickline-stream '#(PATH="$PATH:$HOME/.local/bin"; exec tickline --follow --for tmux --width #{E:@tickline-width} #{?client_utf8,,--ascii} #{@tickline-flags})'

# A rise would be invisible on the default green bar, so there the tickers get a dark ground.
set -g @tickline '#{E:@tickline-stream}'
if -F '#{&&:#{m:*bg=green*,#{status-style}},#{==:0,#{m:*bg=*,#{status-left}#{status-right}#{status-left-style}#{status-right-style}}}}' {
    set -g @tickline '#[bg=colour235,fg=colour252] #{E:@tickline-stream} #[default]'
}

# Fill the placeholder on either side, or else join the right side.
set -g @tickline-placeholder '[{]tickline[}]'
set -g @tickline-reference '{E:@tickline}'
if -F '#{m/r:#{@tickline-placeholder},#{status-left}}' {
    set -gF status-left '#{s/#{@tickline-placeholder}/#{@tickline-reference}/:status-left}'
}
if -F '#{m/r:#{@tickline-placeholder},#{status-right}}' {
    set -gF status-right '#{s/#{@tickline-placeholder}/#{@tickline-reference}/:status-right}'
}
if -F '#{m:*@tickline*,#{status-left}#{status-right}}' '' {
    set -gF status-right '###{@tickline-reference} #{status-right}'
}

# tmux cuts each side at a fixed length. tickline keeps to its own.
if -F '#{m:*@tickline*,#{status-left}}' 'set -g status-left-length 1000'
if -F '#{m:*@tickline*,#{status-right}}' 'set -g status-right-length 1000'

# Prefix and T open the popup. Set @tickline-key first to choose another key.
set -goq @tickline-key T
set -g @tickline-popup 'display-popup -E -w #{?#{e|<:#{client_width},104},100%,80%} -h #{?#{e|<:#{client_height},34},100%,80%} "PATH=\"\$PATH:\$HOME/.local/bin\"; exec tickline browse --clicked=#{?#{m:tl-*,#{mouse_status_range}},#{mouse_status_range},}"'
run -C 'bind #{@tickline-key} run -C "##{E:@tickline-popup}"'

# From 3.4 tmux tells which ticker was clicked. Anywhere else a click selects a window, as it does by default.
if -F '#{m/r:^(next-)?(3[.]([4-9]|[1-9][0-9])|[4-9]),#{version}}' {
    bind -n MouseDown1Status if -F '#{m:tl-*,#{mouse_status_range}}' { run -C '#{E:@tickline-popup}' } { switch-client -t = }
}
