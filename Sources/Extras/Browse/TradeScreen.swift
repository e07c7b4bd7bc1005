import Formats
import Money
import Paper
import Posix
import Prices
import Spans
import Views

/// The form for buying and selling. It stays open after a refusal.
final class TradeScreen: Screen {
    let keyHints = ["Tab buy or sell", "Enter trade", "Esc cancel"]
    let takesText = true

    private unowned let browser: Browser
    private let symbol: Symbol
    private let desk: TradeDesk
    private var side = Trade.Side.buy
    private var amount = ""
    private var refusal: String?
    private var isTrading = false

    init(_ symbol: Symbol, _ browser: Browser) {
        self.symbol = symbol
        self.browser = browser
        desk = TradeDesk(browser.fetcher)
    }

    var symbols: [Symbol] {
        [symbol] + (browser.snapshot.quote(of: symbol)?.currency.rateSymbols(to: PaperAccount.currency) ?? [])
    }

    func content(on viewport: Viewport) -> (lines: [[Span]], focus: Range<Int>) {
        if let fault = browser.snapshot.portfolios.ledgerFault {
            return (viewport.paragraphs([fault.description]), 0..<1)
        }
        let ticker = browser.ticker(symbol)
        let paper = browser.snapshot.paperValuation(at: viewport.now) ?? .untouched
        let typed = try? typedShares()
        let total = typed.flatMap { desk.estimate(side, symbol, shares: $0) }
        let form = Form(
            title: "Trade \(symbol.text) on paper", subtitle: ticker.name,
            fields: [
                ("Price", viewport.priceLine(ticker)),
                ("Paper cash", [Span(viewport.money(paper.cash, in: PaperAccount.currency))]),
                ("Paper shares", [Span(viewport.shares(paper[symbol]?.position.shares ?? .zero))]), ("", []),
                ("Action", Form.choices(["Buy", "Sell"], chosen: side == .buy ? "Buy" : "Sell")),
                ("Shares", Form.entry(amount)),
                ("Total", [total.map { Span(viewport.cash($0), Style(bold: true)) } ?? Span("-", .muted)]),
            ])
        let message = isTrading ? "Trading" + viewport.glyphs.ellipsis : refusal ?? ""
        let lines = form.lines(saying: [message], on: viewport)
        return (lines, lines.count - 1..<lines.count)
    }

    func handle(_ key: Key) -> Bool {
        guard !isTrading else { return key != .escape }
        refusal = nil
        switch key {
        case .tab, .left, .right, .up, .down: side = side == .buy ? .sell : .buy
        case .backspace: _ = amount.popLast()
        case .enter:
            do { submit(shares: try typedShares()) } catch { refusal = error.description }
        case .escape: return false
        case .character, .paste: amount = (amount + (key.text ?? "")).limited(to: 24)
        default: break
        }
        return true
    }

    private func typedShares() throws(TradeRefusal) -> Amount {
        if let refusal = browser.viewport.numbers.refusal(of: amount) { throw .invalidAmount("Shares", refusal) }
        return try TypedAmount(amount, named: "Shares").shares(to: side)
    }

    private func submit(shares: Amount) {
        isTrading = true
        browser.background.start({ [desk, side, symbol] in
            Result { try desk.freshTrade(side, symbol, shares: shares, price: nil) }
        }) {
            [self] result in
            isTrading = false
            // Leaving the form while its price was on the way cancels the trade.
            guard browser.isShowing(self) else { return }
            do {
                let trade = try result.get()
                let cashLeft = try desk.execute(trade, writingSums: browser.viewport.cash)
                browser.say(browser.viewport.confirmation(of: trade, cashLeft: cashLeft), seconds: 5)
                browser.close(self)
            } catch {
                refusal = "\(error)"
            }
        }
    }
}
