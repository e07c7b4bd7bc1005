import Formats
import Foundation
import Hosts
import Posix
import Prices
import Spans
import Testing

@testable import Line
@testable import Support

@Suite(.bounded)
struct EncoderTests {
    private let spans = [Span("a#1%{!<&) "), Span("56", .up), Span(" x", Style(dim: true))]

    @Test(arguments: [
        (Hosts.Host.plain, "a#1%{!<&) 56 x"),
        (.ansi, "a#1%{!<&) \u{1B}[32m56\u{1B}[39m\u{1B}[2m x\u{1B}[22m"),
        (.bash, "a#1%{!<&) \u{1}\u{1B}[32m\u{2}56\u{1}\u{1B}[39m\u{2}\u{1}\u{1B}[2m\u{2} x\u{1}\u{1B}[22m\u{2}"),
        (.zsh, "a#1%%{!<&%) %{\u{1B}[32m%}56%{\u{1B}[39m%}%{\u{1B}[2m%} x%{\u{1B}[22m%}"),
        (.tmux, "#[push-default]a####1%{!<&) #[fg=green]56#[default]#[dim] x#[default]#[pop-default]"),
        (.polybar, "a#1%%{O0}{!<&) %{F#16a34a}56%{F-}%{F#8a8a8a} x%{F-}"),
        (.pango, "<span>a#1%{!&lt;&amp;) <span color='#16a34a'>56</span><span alpha='60%'> x</span></span>"),
        (.i3blocks, "<span>a#1%{!&lt;&amp;) <span color='#16a34a'>56</span><span alpha='60%'> x</span></span>"),
    ])
    func markup(host: Hosts.Host, expected: String) { #expect(host.encode(frame(spans), Theme()) == expected) }

    @Test func waybarsTextIsPangoToo() throws {
        let text = try JSON(parsing: Hosts.Host.waybar.encode(frame(spans), Theme()))["text"].string
        #expect("<span>\(text ?? "")</span>" == Hosts.Host.i3blocks.encode(frame(spans), Theme()))
    }

    @Test func tmuxsDarkGroundHasMarginsAndEndsBeforeThePadding() {
        let page = [Span("A "), Span("5", .up), Span(" x  "), Span("   ", .muted)]
        let margin = "#[bg=colour235] #[default]"
        let text =
            "#[fg=colour252,bg=colour235]A #[default]#[fg=colour114,bg=colour235]5#[default]"
            + "#[fg=colour252,bg=colour235] x#[default]"
        #expect(
            Hosts.Host.tmux.encode(frame(page), Theme().onDarkGround)
                == "#[push-default]" + margin + text + margin + "     #[pop-default]")
    }

    @Test(arguments: [(21, " AAPL $336.64 ▼1.11% "), (20, " AAPL 336.64 ▼1.1% "), (2, "")])
    func theMarginsCountTowardsTheWidth(width: Int, expected: String) throws {
        let rig = try Rig()
        rig.variables["TICKLINE_DARK_GROUND"] = "1"
        rig.feed("AAPL", "336.64", #""previousClose":340.42"#)
        let line = rig.command("--for", "tmux", "--width", "\(width)").output
        #expect(line.replacing(/#\[.*?\]/, with: "") == expected + "\n")
    }

    private func frame(_ spans: [Span]) -> Frame {
        Frame(
            spans: spans, pageCount: 1, tickers: [], problem: nil, tag: nil, style: TickerStyle(), template: nil,
            now: monday)
    }

    @Test func aSpanHoldsNoControlCharacter() {
        #expect(Span("a\u{1B}[2J\u{7}\u{9B}\u{202E}\r\nb\0").text == "a[2J b")
    }

    @Test(arguments: [("classic", "32"), ("red-up", "31"), ("colorblind", "38;5;33"), ("mono", "4")])
    func themes(name: String, code: String) throws {
        let price = Fields(ticker(try quote("X", "2.01", from: "2")), style: TickerStyle(), now: monday)[.price]
        #expect(price.ansiText(theme: try #require(Theme(name: name))).hasPrefix("$2.0\u{1B}[\(code)m1"))
    }

    /// The contrast that WCAG asks of large text and of graphics, against white and against a dark bar.
    @Test(arguments: Theme.names.dropLast())
    func coloursReadOnDarkAndLight(name: String) throws {
        func luminance(_ rgb: UInt32) -> Double {
            func light(_ shift: UInt32) -> Double {
                let level = Double(rgb >> shift & 255) / 255
                return pow((level + 0.055) / 1.055, 2.4)
            }
            let (red, green, blue) = (0.2126 * light(16), 0.7152 * light(8), 0.0722 * light(0))
            return red + green + blue + 0.05
        }
        let theme = try #require(Theme(name: name))
        for color in [theme.up, theme.down, theme.muted] {
            let ours = luminance(try #require(color).rgb)
            #expect(luminance(0xFFFFFF) / ours >= 3)
            #expect(ours / luminance(0x2B303B) >= 3)
        }
    }

    @Test func aHighlightFadesTowardsTheBaseColour() throws {
        var (style, theme) = (TickerStyle(), Theme())
        (style.motion.fades, theme.base) = (true, Color("#fff"))
        let ticker = ticker(try quote("X", "2.01", from: "2"))
        let colors = [29.5, 29.8, 30].map {
            Hosts.Host.polybar.encode(frame(Fields(ticker, style: style, now: monday + $0)[.number]), theme)
        }
        #expect(colors[0] == "%{F#ffffff}2.0%{F-}%{F#16a34a}1%{F-}")
        #expect(colors[1].hasPrefix("%{F#ffffff}2.0%{F-}%{F#8ad"))
        #expect(colors[2] == "%{F#ffffff}2.01%{F-}")
    }

    @Test func aRollingDigitStaysLegible() {
        var halfway = Style()
        halfway.slide = -0.5
        #expect(
            Hosts.Host.i3blocks.encode(frame([Span("7", halfway)]), Theme())
                == "<span><span alpha='65%' rise='-3000'>7</span></span>")
    }

    @Test func waybarGetsAPriceTagClassesAndATooltip() throws {
        var composer = LineComposer(
            style: TickerStyle(hasPriceTag: true), layout: Layout(), pages: .held(every: nil), isFollowing: false)
        // Within one day in every time zone.
        let now = monday + 14 * minute
        let tickers = try [quote(at: now), quote("^GSPC", "6910.39", close: nil, at: monday)].map {
            ticker($0, at: now)
        }
        let json = try JSON(parsing: Hosts.Host.waybar.encode(composer.frame(of: tickers, now: now), Theme()))
        let times = [now, monday].map { CivilTime(local: $0).clockText }
        let small = "<span size='smaller' rise='2000'>"
        #expect(json["text"].string?.hasPrefix("AAPL \(small)$</span>336.\(small)64</span> ") == true)
        #expect(json["class"].elements.map(\.string) == ["down", "stale", "live"])
        let tooltip = json["tooltip"].string?.replacing(/<[^>]*>/, with: "")
        #expect(
            tooltip
                == "AAPL      $336.64  -$3.78  ▼1.11%  \(times[0])\nS&amp;P 500  6,910.39                  \(times[1])  14m"
        )
    }
}
