import Formats
import Prices

/// The words that brokers of one language use in their tables. Each list is separated by commas, and is matched without
/// regard to case, accents, punctuation, currencies or what is in brackets.
struct Language: Sendable {
    /// The codes of the currencies that its brokers mostly count in.
    var currencies = ""
    /// Whether its words show that every row is in its first currency.
    var isOneMarket = false
    /// If a table has several headings for one field, the earliest in `all` wins.
    let headings: [Field: String]
    var purchases = ""
    var sales = ""
    var totals = ""
    var cash = ""

    static let all: [Language] = [
        english, british, australian, indian, german, french, dutch, italian, spanish, portuguese, swedish, norwegian,
        danish, finnish,
        lastResort,
    ]

    private static let english = Language(
        headings: [
            .symbol: """
            symbol, ticker, ticker symbol, stock symbol, trading symbol, security symbol, instrument code, \
            security code, stock code, slice, symbol/cusip, symbol/isin, symbol/ticker, ticker/isin
            """,
            .isin: "isin, isin code, isin number",
            .name: """
            description, investment name, product, name, security description, security name, stock name, \
            company name, instrument name, asset name, fund name, holding name, company, security, investment, stock, \
            fund, asset
            """,
            .shares: """
            quantity, qty, shares, owned quantity, no. of shares, number of shares, shares held, shares owned, \
            share count, quantity held, total quantity, units, units held, number of units, total units, \
            unit balance, portfolio units, open qty, avail units, available units
            """,
            .totalCost: """
            cost basis total, cost basis, total cost basis, cost basis money, invested, invested value, \
            amount invested, invested amount, book cost, book value, total cost, cost value, cost base, \
            purchase value, buy value, cost
            """,
            .costEach: """
            average cost basis, cost basis per share, cost basis price, cost price, cost/share, avg cost, \
            average cost, price paid, purchase price, cost per share, avg price, average price, average cost price, \
            avg cost price, average buy price, avg buy price, average purchase price, average price paid, \
            average unit cost, unit cost, cost per unit, buy price, buying price, trade price, \
            avg entry price, diluted cost, purchase
            """,
            .fee: "commission",
            .price: """
            last price, current price, market price, mark price, close price, closing price, share price, \
            latest price, current market price, unit price, mkt price, closing, last, price
            """,
            .value: """
            current value, market value, mkt val, mkt value, total value, position value, closing value, ending value, \
            present value, valuation, value
            """,
            .localValue: "local value",
            .currency: "currency, ccy, currency primary, instrument currency, trading currency, market currency",
            .side: "transaction type, side, long/short, l/s, position direction, direction",
            .kind: "type, kind, activity, transaction, trade type, order type, position type",
            .assetKind: "security type, asset type, asset class, asset category, instrument type",
            .tradeDate: "trade date, purchase date, date acquired, acquired, acquisition date, buy date, open date",
            .callOrPut: "call/put, put/call, option type",
            .date: "date", .snapshot: "as of, as of date, report date, cob date", .rowKind: "DataDiscriminator",
            .multiplier: "multiplier, mult",
            .exchange: "exchange, listing exchange, mic, market", .country: "country",
            .account: "account, account number, account name, account id, broker",
            .historyMark: """
            settlement date, settle date, date/time, action, order id, activity date, proceeds, buy/sell, date sold, \
            sale price, transaction id, trade id, cash flow, quantity transacted, trans code, debit, \
            contract note number, b/s, closed date, date closed, sell date, execution price, run date
            """,
        ], purchases: "buy, bought, purchase", sales: "sell, sold, sale", totals: "total, totals, subtotal",
        cash: "cash, sweep")

    private static let british = Language(currencies: "GBP", headings: [.symbol: "epic, tidm"])

    private static let australian = Language(currencies: "AUD", isOneMarket: true, headings: [.symbol: "asx code"])

    private static let indian = Language(
        currencies: "INR", isOneMarket: true,
        headings: [
            .symbol: "nse symbol, nse code, scrip", .name: "scrip name, scheme name",
            .shares: "net qty, quantity available", .pledged: "quantity pledged", .totalCost: "value at cost",
            .costEach: "buy avg, avg. rate",
            .price: "ltp, previous closing price", .value: "cur. val, value at market price",
        ])

    private static let german = Language(
        currencies: "EUR",
        headings: [
            .symbol: "kürzel, börsenkürzel, tickersymbol", .isin: "isin/wkn, wkn/isin",
            .name: "wertpapiername, bezeichnung, wertpapierbezeichnung, wertpapier, produkt, titel",
            .shares: """
            stück, stück/nominale, stück/nominal, stück/nom., stk./nominale, stückzahl, stücke, stueck, anzahl, \
            anzahl/nominal, bestand, menge, anteile, stk
            """,
            .totalCost: "einstandswert, kaufwert, anschaffungswert, anschaffungskosten",
            .costEach: "einstandskurs, kaufkurs, einstiegskurs, durchschnittskurs, ek-kurs",
            .price: """
            bewertungskurs, aktueller kurs, akt. kurs, letzter kurs, schlusskurs, marktpreis, stückpreis, kurs, aktuell
            """,
            .value: """
            kurswert, marktwert, aktueller wert, akt. wert, gesamtwert, depotwert, marktwert in EUR inkl. stückzinsen, \
            wert
            """,
            .currency: "währung, waehrung, whg", .kind: "typ, art", .assetKind: "gattung, wertpapierart, assetklasse",
            .tradeDate: "kaufdatum", .date: "datum", .snapshot: "stichtag",
            .exchange: "börse, börsenplatz, handelsplatz",
            .country: "land",
            .historyMark: """
            buchungstag, buchungsdatum, geschäftsart, geschäftstag, transaktionsart, transaktionstyp, umsatzart, \
            ausführungskurs, ordernummer, auftragsnummer
            """,
        ], purchases: "kauf, wertpapierkauf, sparplan", sales: "verkauf, wertpapierverkauf",
        totals: "summe, gesamt, gesamtsumme, gesamtwert, depotwert, kaufwert",
        cash: "liquidität, guthaben, verrechnungskonto")

    private static let french = Language(
        currencies: "EUR",
        headings: [
            .symbol: "symbole, mnémonique, mnémo", .isin: "code isin",
            .name: "libellé, nom, désignation, produit, titre, support, valeur",
            .shares: "quantité, qté, nombre de parts, nombre de titres",
            .totalCost: "montant investi, coût total, valeur d'achat, valeur comptable",
            .costEach: "pru, prix de revient unitaire, prix de revient, prix d'achat, cours d'achat, coût moyen, pam",
            .price: "dernier cours, cours actuel, cours, clôture, valeur liquidative, prix",
            .value: "valorisation, valeur de marché, valeur marchande, valeur actuelle, évaluation, valeur",
            .currency: "devise", .kind: "sens, opération, nature", .tradeDate: "date d'achat",
            .exchange: "place, marché", .country: "pays",
            .historyMark: "date d'opération, date opération, date d'exécution, type d'opération, montant net, courtage",
        ], purchases: "achat, souscription", sales: "vente, rachat", cash: "espèces, liquidités")

    private static let dutch = Language(
        currencies: "EUR",
        headings: [
            .symbol: "symbool, symbool/isin", .name: "naam, omschrijving, fondsnaam, fonds, effect",
            .shares: "aantal, aantal stuks, stuks, aantal/nominaal", .totalCost: "aankoopwaarde, kostenbasis",
            .costEach: "gak, gemiddelde aankoopkoers, gem. aankoopkoers, aankoopkoers, aankoopprijs, kostprijs",
            .price: "slotkoers, huidige koers, actuele koers, laatste koers, koers",
            .value: "marktwaarde, huidige waarde, actuele waarde, waarde", .localValue: "lokale waarde",
            .currency: "valuta, munt", .kind: "soort", .tradeDate: "aankoopdatum", .date: "datum", .exchange: "beurs",
            .historyMark: "type mutatie, mutatie, transactietype, transactiedatum, transactiekosten",
        ], purchases: "koop, aankoop", sales: "verkoop", totals: "totaal")

    private static let italian = Language(
        currencies: "EUR",
        headings: [
            .symbol: "simbolo, codice", .isin: "codice isin", .name: "titolo, descrizione, nome, prodotto, strumento",
            .shares: "quantità, q.tà, pezzi, numero quote",
            .totalCost: "valore di carico, controvalore di carico, valore carico",
            .costEach: "prezzo medio di carico, p.zo medio di carico, prezzo di carico, prezzo medio, pmc",
            .price: "prezzo di mercato, p.zo di mercato, prezzo attuale, ultimo prezzo, quotazione, ultimo, prezzo",
            .value: "valore di mercato, val di mercato, valore attuale, controvalore, valore",
            .localValue: "valore locale",
            .currency: "valuta, divisa", .kind: "tipo, operazione", .tradeDate: "data di acquisto, data acquisto",
            .date: "data", .exchange: "mercato, borsa", .country: "paese",
            .historyMark: "data operazione, data valuta, tipo operazione, segno, causale",
        ], purchases: "acquisto", sales: "vendita", totals: "totale", cash: "liquidità")

    private static let spanish = Language(
        currencies: "EUR",
        headings: [
            .symbol: "símbolo, símbolo/isin", .isin: "código isin", .name: "nombre, producto, descripción",
            .shares: "cantidad, títulos, nº títulos, nº de títulos, número de títulos, participaciones, acciones",
            .totalCost: "coste total, importe invertido, valor de compra, valor de coste, inversión, coste",
            .costEach: "precio medio, precio medio de compra, precio de compra, coste medio, precio promedio",
            .price: "precio de cierre, precio actual, último precio, cotización, valor liquidativo, precio de, precio",
            .value: "valor de mercado, valor actual, valoración, valor", .localValue: "valor local",
            .currency: "divisa, moneda", .kind: "tipo, operación", .tradeDate: "fecha de compra", .date: "fecha",
            .exchange: "mercado, bolsa", .country: "país",
            .historyMark: "fecha operación, fecha de operación, tipo de operación, tipo de movimiento, id orden",
        ], purchases: "compra, suscripción", sales: "venta, reembolso", cash: "efectivo")

    private static let portuguese = Language(
        currencies: "BRL, EUR",
        headings: [
            .symbol: "código de negociação, ativo, papel, código", .isin: "código isin / distribuição",
            .name: "nome, produto, descrição, empresa",
            .shares: "quantidade, quant., qtd, qtde", .totalCost: "valor investido, valor aplicado, custo total",
            .costEach: "preço médio, preço de compra, custo médio",
            .price: "preço de fechamento, preço atual, último preço, cotação, preço",
            .value: "valor atualizado, valor atual, valor de mercado, valor", .currency: "moeda",
            .kind: "tipo, operação", .tradeDate: "data de compra, data da compra", .date: "data",
            .historyMark: "data do negócio, tipo de movimentação, movimentação, entrada/saída, tipo de operação",
        ], purchases: "compra", sales: "venda", cash: "dinheiro")

    private static let swedish = Language(
        currencies: "SEK",
        headings: [
            .symbol: "kortnamn", .name: "namn, värdepapper", .shares: "antal, volym",
            .totalCost: "anskaffningsvärde, inköpsvärde", .costEach: "gav, anskaffningskurs, inköpskurs, snittkurs",
            .price: "senaste kurs, senast, kurs", .value: "marknadsvärde, värde", .currency: "valuta", .kind: "typ",
            .date: "datum", .exchange: "marknad",
            .historyMark: "typ av transaktion, transaktionstyp, affärsdag, likviddag, bokföringsdag",
        ], purchases: "köp, köpt", sales: "sälj, sålt", totals: "summa, totalt", cash: "likvida")

    private static let norwegian = Language(
        currencies: "NOK",
        headings: [
            .name: "navn, verdipapir, handel", .shares: "antall", .totalCost: "kjøpsverdi, inngangsverdi",
            .costEach: "gav, kjøpskurs", .price: "siste kurs, kurs", .value: "markedsverdi, verdi", .currency: "valuta",
            .date: "dato", .historyMark: "transaksjonstype, handelsdag, oppgjørsdag, bokføringsdag",
        ], purchases: "kjøp, kjøpt", sales: "salg, solgt", cash: "kontanter")

    private static let danish = Language(
        currencies: "DKK",
        headings: [
            .name: "navn, papirnavn, værdipapir", .shares: "antal, beholdning, mængde",
            .totalCost: "anskaffelsessum, anskaffelsesværdi, købsværdi",
            .costEach: "gak, gak/gns. kurs, købskurs, anskaffelseskurs, gns. kurs",
            .price: "seneste kurs, seneste, indre værdi, kurs",
            .value: "markedsværdi, kursværdi, værdi", .currency: "valuta", .date: "dato",
            .historyMark: "transaktionstype, valørdag, bogføringsdag",
        ], purchases: "køb, købt", sales: "salg, solgt")

    private static let finnish = Language(
        currencies: "EUR",
        headings: [
            .symbol: "tunnus, kaupankäyntitunnus", .name: "nimi, arvopaperi", .shares: "määrä, kpl, lukumäärä",
            .totalCost: "hankinta-arvo", .costEach: "keskikurssi, keskihinta, ostokurssi",
            .price: "viimeisin kurssi, viimeisin, kurssi", .value: "markkina-arvo, arvo", .currency: "valuutta",
            .date: "päivämäärä, päivä", .historyMark: "tapahtumatyyppi, kauppapäivä, kirjauspäivä, maksupäivä",
        ], purchases: "osto", sales: "myynti", totals: "yhteensä", cash: "käteinen")

    /// Words that often head something else, such as a row's number or a sum of money.
    private static let lastResort = Language(headings: [
        .symbol: "instrument, code", .name: "instrument, holding, valor", .shares: "holding, nombre, position, amount",
        .kind: "position",
    ])
}
