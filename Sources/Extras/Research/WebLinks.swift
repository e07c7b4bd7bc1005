import Formats
import Posix
import Prices
import Providers

extension WebAddress {
    /// By custom, `BROWSER` is a list of commands separated by colons, in which `%s` stands for the address.
    package func openInBrowser(of environment: Environment) throws {
        #if os(macOS)
        let usual = "open"
        #else
        let usual = "xdg-open"
        #endif
        let commands = (environment["BROWSER"] ?? usual).pieces { $0 == ":" }.map { command in
            let words = environment.words(ofCommand: command)
            guard words.contains(where: { $0.includes("%s") }) else { return words + [text] }
            return words.map { $0.parts(around: "%s").joined(by: text) }
        }
        guard try environment.launch(firstOf: commands) else {
            throw Problem(
                "no browser could be started", remedy: "Set BROWSER, or open this yourself: \(text)")
        }
    }
}

extension Symbol {
    package func webPage() throws(Problem) -> WebAddress {
        guard let page = Yahoo.page(of: self) else { throw Problem("\(text) is a series of your own, and has no page") }
        return page
    }
}

extension [Headline] {
    /// `number` counts from 1.
    package func link(number: Int, toShare: Bool) throws(Problem) -> WebAddress {
        guard indices.contains(number - 1) else {
            throw Problem("there is no story \(number), only \(counted(count, "headline"))")
        }
        guard let link = toShare ? self[number - 1].shareLink : self[number - 1].link else {
            throw Problem("story \(number) has no http or https link")
        }
        return link
    }
}
