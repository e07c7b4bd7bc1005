import Prices

/// NewsAPI: headlines only, with a key.
package struct NewsAPI: Provider {
    package let name: String = "newsapi"
    package let title: String = "NewsAPI"
    package let website: String = "https://newsapi.org"
    package let keyNames: [String] = ["NEWSAPI_KEY"]

    package func quotas(raisedTo requests: Int?) -> [Quota] {
        [Quota(requests: requests ?? 50, seconds: 12 * Seconds.hour)]
    }

    package func headlines(about symbol: Symbol, name: String?, via connection: Connection) throws(FetchError)
        -> [Headline]
    {
        let request = Request(
            "newsapi.org", "/v2/everything",
            [
                "q": "\"\(NewsQuery(symbol: symbol, name: name).phrase)\"", "searchIn": "title,description",
                "sortBy": "publishedAt", "language": "en", "pageSize": "10",
            ], headers: ["Authorization: " + (connection.keys.first ?? "")])
        return try connection.fetch(request, keepFor: Seconds.hour) { reply throws(FetchError) in
            let json = reply.json
            if ["apiKeyMissing", "apiKeyInvalid", "apiKeyDisabled"].contains(json["code"].string) { throw .badKey }
            try reply.checkStatus(at: connection.now)
            if ["rateLimited", "apiKeyExhausted"].contains(json["code"].string) {
                throw .refused(status: reply.status, retryAfter: nil)
            }
            guard let articles = json["articles"].array else { throw .badReply }
            return articles.filter { $0["title"].string != "[Removed]" }.compactMap { row in
                Headline(
                    title: row["title"].tidyText, source: row["source"]["name"].name, time: row["publishedAt"].isoTime,
                    link: row["url"].string)
            }
        }
    }
}
