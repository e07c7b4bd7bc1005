import Formats

package struct Headline: Equatable, Sendable {
    package let title: String
    package let source: String?
    package let time: Double
    /// Nil if the service's link was not a web address.
    package let link: WebAddress?

    package init?(title: String?, source: String?, time: Double?, link: String?) {
        guard let title, let time else { return nil }
        self.title = title.limited(to: 1_000)
        self.source = source
        self.time = time
        self.link = link.flatMap(WebAddress.init)
    }

    /// A prefilled post on X.
    package var shareLink: WebAddress? {
        link.flatMap {
            WebAddress("https://x.com/intent/tweet?text=\(title.percentEncoded)&url=\($0.text.percentEncoded)")
        }
    }
}
