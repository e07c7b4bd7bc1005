import Formats
import Prices
import Providers
import Spans

/// Headlines, numbered from the newest.
package struct NewsView {
    private let finding: Finding<[Headline]>

    package init(_ finding: Finding<[Headline]>) { self.finding = finding }

    private var headlines: [Headline] { finding.value ?? [] }

    /// The lines of each story: the lead whole, and the others three at most.
    package func stories(on page: Page) -> [[[Span]]] {
        headlines.enumerated().map { index, headline in
            let isLead = index == 0
            let title = headline.title.wrapped(to: page.width - 4, limit: isLead ? .max : 2, glyphs: page.glyphs)
            let number = [Span(String(index + 1), .accent)].padded(to: 4)
            return [page.fit(number + [Span(byline(headline, page), .muted)])]
                + title.map { [.spaces(4), Span($0, Style(bold: isLead), link: headline.link)] } + (isLead ? [[]] : [])
        }
    }

    /// What follows the stories.
    package func footer(on page: Page) -> [[Span]] {
        let isQuiet = headlines.isEmpty && finding.problem == nil
        return (isQuiet ? [[Span("No news", .muted)]] : []) + page.explanation(of: finding, part: "news")
            + page.credit(finding.credits)
    }

    /// As many whole stories as fit.
    package func lines(on page: Page) -> [[Span]] {
        let footer = footer(on: page)
        var lines: [[Span]] = []
        for story in stories(on: page) {
            guard lines.isEmpty || lines.count + story.count + footer.count <= page.height else { break }
            lines += story
        }
        return lines + footer
    }

    /// One line each, for the detail view.
    func briefly(_ count: Int, on page: Page) -> [[Span]] {
        headlines.prefix(count).enumerated().map { index, headline in
            let age = [Span(Seconds.ago(page.now - headline.time), .muted)]
            let source = page.width >= 100 ? [Span(headline.source.map { $0 + page.glyphs.dot } ?? "", .muted)] : []
            return page.spread(
                [Span("\(index + 1) ", .accent), Span(headline.title, link: headline.link)], source + age)
        }
    }

    private func byline(_ headline: Headline, _ page: Page) -> String {
        (headline.source.map { $0 + page.glyphs.dot } ?? "") + Seconds.ago(page.now - headline.time)
    }

    package var json: JSON {
        .array(
            headlines.map { headline in
                JSON([
                    "title": .string(headline.title), "source": headline.source.map(JSON.string) ?? .null,
                    "time": JSON(seconds: headline.time), "url": headline.link.map { .string($0.text) } ?? .null,
                ])
            })
    }
}
