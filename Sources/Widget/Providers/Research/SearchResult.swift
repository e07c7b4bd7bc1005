import Prices

package struct SearchResult: Equatable, Sendable {
    package let symbol: Symbol
    package let name: String?
    package let exchange: String?
    package let type: String?

    package init(symbol: Symbol, name: String?, exchange: String?, type: String?) {
        self.symbol = symbol
        self.name = name
        self.exchange = exchange
        self.type = type
    }
}
