import Formats
import Prices
import Snapshot
import Testing

@testable import Support

@Suite(.bounded)
struct HoldingsTotalTests {
    @Test func dollarsPenceAndCashAddUpInEuros() throws {
        let rig = try Rig.inEuros()
        #expect(rig.line() == "Holdings €16,380.00 ▲4.33%")
        let json = rig.command("holdings", "--json").json
        #expect(
            ["currency", "value", "dayChange", "gain"].map { json[$0].text } == [#""EUR""#, "16380", "680", "6152.73"])
        let rows = json["positions"].elements.map { row in
            ["symbol", "shares", "value", "cost", "gain", "dayChange"].map { row[$0].text }.joined(by: " ")
        }
        #expect(rows == [#""MSFT" 10 4000 2727.27 1272.73 800"#, #""HSBA.L" 1000 11880 7000 4880 -120"#])
    }

    @Test func theTableHasEachSymbolThenCashAndTotals() throws {
        let rig = try Rig.inEuros()
        #expect(
            rig.command("holdings").output == """
                Holdings  €16,380.00  +€680.00  ▲4.33%

                Symbol  Shares    Price       Value       Day        Gain           Avg cost  Weight
                MSFT        10  $440.00   €4,000.00  +€800.00  +€1,272.73  ▲46.67%   $300.00  24.42%
                HSBA.L   1,000  990.00p  €11,880.00  -€120.00  +€4,880.00  ▲69.71%     €7.00  72.53%
                Cash                        €500.00                                            3.05%
                Total                    €16,380.00  +€680.00  +€6,152.73  ▲63.25%

                The gain on MSFT leaves out the exchange rate's move, since the cost is not in EUR.

                """)
    }

    @Test(arguments: [
        ("MSFT 10\ncash 500 EUR", "$4,950.00"), ("cash 500 EUR\nMSFT 10", "€4,500.00"), ("HSBA.L 100", "£990.00"),
        ("MSFT 10 @@ 3000 EUR", "€4,000.00"),
    ])
    func theFirstRowGivesTheCurrency(holdings: String, total: String) throws {
        let rig = try Rig.inEuros(holdings)
        try rig.write("{}", to: Sandbox.settings)
        #expect(rig.line().words[1] == total)
    }

    @Test(arguments: ["MSFT 10\nSAP.DE 1", "MSFT 10\ncash 5 CHF", "SAP.DE 1\nMSFT 10"])
    func aMissingPriceOrRateLeavesTheTotalPending(holdings: String) throws {
        let rig = try Rig.inEuros(holdings)
        #expect(rig.line() == "Holdings …")
        let json = rig.command("holdings", "--json").json
        #expect([json["value"], json["dayChange"], json["gain"]] == [.null, .null, .null])
    }

    @Test func aMissingCloseLeavesNoDay() throws {
        for name in ["MSFT", "EURUSD=X"] {
            let rig = try Rig.inEuros()
            rig.feed(name, name == "MSFT" ? "440" : "1.10", #""previousClose":null"#)
            #expect(rig.line() == "Holdings €16,380.00")
            #expect(rig.command("holdings").output.contains("A previous close is missing for \(name)."))
        }
    }

    @Test(arguments: ["MSFT", "GBPUSD=X", "EURUSD=X"])
    func theTotalIsStaleIfAPartIs(part: String) throws {
        let rig = try Rig.inEuros()
        rig.now += 10 * minute
        for (name, price) in [("MSFT", "440"), ("HSBA.L", "990"), ("GBPUSD=X", "1.32"), ("EURUSD=X", "1.10")]
        where name != part {
            rig.feed(name, price)
        }
        #expect(rig.line() == "Holdings €16,380.00 ▲4.33% 10m")
    }

    @Test func foreignCashMovesAndAgesWithItsRate() throws {
        let rig = try Rig.inEuros("cash 1100 USD")
        #expect(rig.line() == "Holdings €1,000.00 ▲13.64%")
        rig.now += 10 * minute
        #expect(rig.line() == "Holdings €1,000.00 ▲13.64% 10m")
    }

    @Test func rowsAddUpAndOneWithoutACostHidesTheGain() throws {
        let rig = try Rig.inEuros("MSFT 4 @ 275\n[other]\nmsft 6 @@ 1000 EUR\nHSBA.L 10 @ 500\nHSBA.L 5")
        let json = rig.command("holdings", "--json").json
        #expect(json["positions"].elements.map { $0["shares"].text } == ["10", "15"])
        #expect(json["positions"].elements.map { $0["gain"].text } == ["2000", "null"])
        #expect(json["gain"] == .null)
        #expect(rig.command("holdings", "--account", "OTHER", "--json").json["value"].text == "2578.2")
    }

    @Test func aShortPositionGainsAsThePriceFalls() throws {
        for cost in ["@ 550", "@@ 5500", "@@ -5500"] {
            let row = try Rig.inEuros("MSFT -10 " + cost).command("holdings", "--json").json["positions"][0]
            #expect([row["value"].text, row["gain"].text, row["dayChange"].text] == ["-4000", "1000", "-800"])
        }
    }

    @Test(arguments: ["@ 20", "@@ 18000"])
    func anOptionCountsAHundredAContract(cost: String) throws {
        let rig = try Rig(holdings: "")
        rig.list("QQQ270115C00295000", Market.Listing(price: "25", close: "24", type: "OPTION"))
        #expect(rig.command("hold", "QQQ270115C00295000", "9").output.hasPrefix("Holding 9 contracts of"))
        try rig.write("QQQ270115C00295000 9 " + cost, to: Sandbox.holdings)
        #expect(
            rig.command("holdings").output.parts(around: "\n")[3].words.joined(by: " ")
                == "QQQ270115C00295000 9 contracts $25.00 $22,500.00 +$900.00 +$4,500.00 ▲25.00% $20.00 100.00%")
    }

    @Test func anOptionIsTradedOnPaperInContracts() throws {
        let (rig, call) = (try Rig(), "QQQ270115C00295000")
        rig.list(call, Market.Listing(price: "8.40", close: "8", type: "OPTION"))
        #expect(rig.command("buy", call, "1").output.hasPrefix("Bought 1 contract of \(call) at $8.40 for $840.00"))
        rig.list(call, Market.Listing(price: "9.40", close: "8", type: "OPTION"))
        rig.run(for: 20)
        #expect(rig.line("@portfolio") == "Portfolio $20,100.00 ▲0.50%")
        #expect(rig.command("sell", call, "1").output.hasSuffix("for $940.00 on paper. Cash left: $20,100.00\n"))
    }

    @Test func anOptionThatALedgerHasInSharesStaysSo() throws {
        let (rig, call) = (try Rig(), "QQQ270115C00295000")
        rig.feed(call, "8.40")
        rig.command("buy", call, "100")
        rig.feed(call, "8.40", #""kind":"option""#)
        #expect(rig.command("sell", call, "40").output.hasPrefix("Sold 40 shares of \(call) at $8.40 for $336.00"))
        #expect(rig.command("portfolio", "--json").json["netWorth"].text == "20000")
    }

    @Test func aShortPositionsCostDoesNotCancelTheOthers() throws {
        let rig = try Rig(holdings: "AAPL -10 @ 150\nMSFT 5 @ 300.20")
        rig.feed("AAPL", "140")
        rig.feed("MSFT", "390")
        #expect(rig.command("holdings").output.contains("+$549.00  ▲18.29%"))
    }

    @Test func theChangedSuffixIsHighlightedButAnEditIsNoTick() throws {
        let rig = try Rig.inEuros()
        func tick() -> Quote.LastMove? {
            Snapshot(of: [], settings: rig.settings, from: Inputs(rig.world)).ticker(.holdings, at: rig.now).reading?
                .lastMove
        }
        rig.command("hold", "MSFT", "20")
        #expect(tick() == nil)
        rig.now += 1
        rig.feed("MSFT", "440.11")
        #expect(tick() == Quote.LastMove(from: try amount("20380"), time: rig.now, pace: 1))
        #expect(rig.command().output.contains("€20,38\u{1B}[32m2.00"))
    }

    @Test func fieldsSpeakOfTheHoldingsOnceThereAreAny() throws {
        let rig = try Rig.inEuros("")
        func fields() -> String {
            rig.command("--for", "plain", "--symbols", "MSFT", "--format", "{symbol} {shares} {value} {gain}").output
        }
        rig.command("buy", "MSFT", "2")
        #expect(fields() == "MSFT 2 $880.00 $0.00\n")
        try rig.write("MSFT 10 @ 300", to: Sandbox.holdings)
        #expect(fields() == "MSFT 10 €4,000.00 +€1,272.73\n")
        #expect(rig.line("@portfolio") == "Portfolio $20,000.00 0.00%")
        try rig.write("MSFT ten", to: Sandbox.holdings)
        #expect(fields() == "MSFT  !holdings\n")
    }

    @Test func theGainsPercentageIsAFieldThatIsNeverMasked() throws {
        let rig = try Rig.inEuros()
        rig.command("hide", "amounts")
        let line = rig.command("--for", "plain", "--symbols", "@holdings,MSFT", "--format", "{label} {gainPercent}")
        #expect(line.output == "Holdings ▲63.25%  MSFT ▲46.67%\n")
    }

    @Test func aBadRowPutsAMarkInTheTotalsPlace() throws {
        let rig = try Rig.inEuros("MSFT 10\nHSBA.L 1,500")
        let result = rig.command("--for", "plain", "--symbols", "@holdings,MSFT")
        #expect(result.output == "!holdings  MSFT $440.00 ▲10.00%\n")
        #expect(
            result.errors == "tickline: /home/.config/tickline/holdings:2: '1,500' is ambiguous; write 1500 or 1.5\n")
        #expect(rig.command("--for", "waybar").json["class"].elements.contains(.string("error")))
        #expect(rig.command("--for", "plain", "--symbols", "MSFT").errors == "")
        #expect(rig.command("holdings").status == 1)
    }

    @Test func withNothingHeldThereIsNoTotalUnlessOneIsFed() throws {
        let rig = try Rig(holdings: "# none\nAAPL 0")
        #expect(rig.line() == "Holdings ?")
        rig.command("feed", input: try Rig.inEuros().command("--for", "json").output)
        #expect(rig.line() == "Holdings €16,380.00 ▲4.33%")
    }

    @Test func heldSymbolsAndTheirRatesAreFetchedAndStreamed() throws {
        let rig = try Rig(holdings: "HSBA.L 1000", settings: #"{"currency":"EUR"}"#)
        rig.list("HSBA.L", Market.Listing(price: "990", close: "990", currency: "GBp"))
        rig.list("GBPUSD=X", Market.Listing(price: "1.32", close: "1.32", type: "CURRENCY"))
        rig.list("EURUSD=X", Market.Listing(price: "1.10", close: "1.10", type: "CURRENCY"))
        rig.startStreaming()
        #expect(rig.line() == "Holdings €11,880.00 0.00%")
        rig.run(for: 1)
        rig.tick("EURUSD=X", 1.2)
        #expect(rig.line() == "Holdings €10,890.00 ▼8.33%")
    }

    @Test func aCommandFetchesTheRatesThatItsPricesNeed() throws {
        let rig = try Rig(holdings: "HSBA.L 1000", settings: #"{"currency":"USD"}"#)
        rig.list("HSBA.L", Market.Listing(price: "990", close: "990", currency: "GBp"))
        rig.list("GBPUSD=X", Market.Listing(price: "1.32", close: "1.32", type: "CURRENCY"))
        #expect(rig.command("holdings", "--json").json["value"].text == "13068")
    }

    @Test func listLeadsWithTheHoldingsAndHasNoPaperPortfolioBeforeATrade() throws {
        let rig = try Rig.inEuros()
        try rig.write("AAPL", to: Sandbox.favorites)
        func headings() -> [String] {
            rig.command("list").output.parts(around: "\n").compactMap { line in
                ["Holdings", "Favorites", "Paper portfolio"].first(where: line.hasPrefix)
            }
        }
        #expect(headings() == ["Holdings", "Favorites"])
        rig.command("buy", "MSFT", "1")
        #expect(headings() == ["Holdings", "Paper portfolio", "Favorites"])
    }

    @Test func sellingWhatIsReallyHeldPointsToHold() throws {
        let rig = try Rig.inEuros()
        #expect(rig.command("sell", "MSFT", "1").errors.contains("use: tickline hold MSFT SHARES"))
        #expect(rig.command("sell", "AAPL", "1").errors.contains("Not enough shares to sell on paper"))
        rig.command("buy", "MSFT", "1")
        #expect(rig.command("sell", "MSFT", "1").output.contains("$440.00 on paper"))
    }

    @Test func theDemoHasHoldings() throws {
        let rig = try Rig()
        #expect(rig.command("--demo", "holdings", "--json").json["gain"].amount != nil)
    }

    @Test func aTotalInBitcoinKeepsItsSmallRows() throws {
        let rig = try Rig(holdings: "BIG 10\nSMALL 1", settings: #"{"currency":"BTC"}"#)
        rig.feed("BIG", "120")
        rig.feed("SMALL", "34")
        rig.feed("BTC=X", "0.00001")
        let json = rig.command("holdings", "--json").json
        #expect(json["positions"].elements.map { $0["value"].text } == ["0.012", "0.00034"])
        #expect(json["value"].text == "0.01234")
    }

    @Test func aGainOnACostInYourOwnCurrencyLeavesNothingOut() throws {
        #expect(try !Rig.inEuros("MSFT 10 @ 280 EUR").command("holdings").output.contains("leaves out"))
    }

    /// It is entered before any price has told that it is a bond.
    @Test func aBondIsPricedForEachHundredOfItsFaceValue() throws {
        let rig = try Rig(holdings: "")
        rig.command("hold", "BUND.SG", "3000", "--cost", "90")
        rig.now += minute
        rig.serve([Security("BUND.SG", 96.38, "EUR", "Bund", type: "BOND")])
        #expect(rig.command("holdings", "--json").json["gain"].text == "191.4")
        #expect(rig.line() == "Holdings €2,891.40 0.00%")
    }
}
