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
exec tickline --follow --for swiftbar --width 40
