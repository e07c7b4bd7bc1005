#!/bin/sh
# <xbar.title>tickline</xbar.title>
# <xbar.desc>Stock tickers, with a table of them as the menu.</xbar.desc>
# <xbar.dependencies>tickline</xbar.dependencies>
# <swiftbar.type>streamable</swiftbar.type>
# <swiftbar.hideRunInTerminal>true</swiftbar.hideRunInTerminal>
# <swiftbar.hideLastUpdated>true</swiftbar.hideLastUpdated>

PATH="$PATH:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin"
# With no output, SwiftBar shows nothing.
command -v tickline >/dev/null || exit 0
# SwiftBar keeps all that a running plugin has printed, up to 6 MB an hour, and lets go of it at a refresh.
if [ -n "${SWIFTBAR_PLUGIN_PATH-}" ]; then
    file=${SWIFTBAR_PLUGIN_PATH##*/}
    (sleep 3600 && kill -0 $$ && open -g "swiftbar://refreshplugin?name=${file%%.*}") >/dev/null 2>&1 &
fi
exec tickline --follow --for swiftbar --width 40
