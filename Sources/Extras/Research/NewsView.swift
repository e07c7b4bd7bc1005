import Formats
import Prices
import Providers
import Spans
import Views

/// Headlines, numbered from the newest.
package struct NewsView {
    private let finding: Finding<[Headline]>

    package init(_ finding: Finding<[Headline]>) { self.finding = finding }

    private var headlines: [Headline] { finding.value ?? [] }

    /// The lines of each story: a byline, then the title. Every title but the first is cut to two lines.
    package func stories(on viewport: Viewport) -> [[[Span]]] {
        headlines.enumerated().map { index, headline in
            let isLead = index == 0
            let title = headline.title.wrapped(
                to: viewport.width - 4, limit: isLead ? .max : 2, glyphs: viewport.glyphs)
            let number = [Span(String(index + 1), .accent)].padded(to: 4)
            return [viewport.fit(number + [Span(byline(headline, viewport), .muted)])]
                + title.map { [.spaces(4), Span($0, Style(bold: isLead), link: headline.link)] } + (isLead ? [[]] : [])
        }
    }

    /// The lines under the stories: why news is missing or old, and the providers' credit.
    package func footer(on viewport: Viewport) -> [[Span]] {
        let isQuiet = headlines.isEmpty && finding.problem == nil
        return (isQuiet ? [[Span("No news", .muted)]] : []) + viewport.explanation(of: finding, part: "news")
            + viewport.credit(finding.credits)
    }

    /// As many whole stories as fit.
    package func lines(on viewport: Viewport) -> [[Span]] {
        let footer = footer(on: viewport)
        var lines: [[Span]] = []
        for story in stories(on: viewport) {
            guard lines.isEmpty || lines.count + story.count + footer.count <= viewport.height else { break }
            lines += story
        }
        return lines + footer
    }

    /// The first `count` headlines at one line each, for the detail view.
    func briefly(_ count: Int, on viewport: Viewport) -> [[Span]] {
        headlines.prefix(count).enumerated().map { index, headline in
            let age = [Span(Seconds.ago(viewport.now - headline.time), .muted)]
            let source =
                viewport.width >= 100 ? [Span(headline.source.map { $0 + viewport.glyphs.dot } ?? "", .muted)] : []
            return viewport.spread(
                [Span("\(index + 1) ", .accent), Span(headline.title, link: headline.link)], source + age)
        }
    }

    /// For the preview: as many headlines as fit in `rows`, without numbers. Empty while they are being fetched.
    static func glance(at finding: Finding<[Headline]>?, rows: Int, wraps: Bool, on viewport: Viewport) -> [[Span]] {
        guard let finding else { return [] }
        let view = NewsView(finding)
        var lines = viewport.explanation(of: finding, part: "news")
        for headline in view.headlines {
            let title = headline.title.wrapped(to: viewport.width, limit: 2, glyphs: viewport.glyphs)
            let byline = viewport.fit([Span(view.byline(headline, viewport), .muted)])
            let age = Span(Seconds.brief(viewport.now - headline.time), .muted)
            let story =
                wraps && rows >= 6
                ? title.map { [Span($0, link: headline.link)] } + [byline]
                : [viewport.spread([Span(headline.title, link: headline.link)], [age])]
            guard lines.count + story.count <= rows else { break }
            lines += story + (wraps && rows >= 16 ? [[]] : [])
        }
        return Array(lines.prefix(max(0, rows)))
    }

    private func byline(_ headline: Headline, _ viewport: Viewport) -> String {
        (headline.source.map { $0 + viewport.glyphs.dot } ?? "") + Seconds.ago(viewport.now - headline.time)
    }

    package var json: JSON {
        .array(
            headlines.map { headline in
                JSON([
                    "title": .string(headline.title), "source": JSON(orNull: headline.source),
                    "time": JSON(seconds: headline.time), "url": headline.link.map { .string($0.text) } ?? .null,
                ])
            })
    }
}
