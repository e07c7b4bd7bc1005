import Prices
import Spans

/// How much a ticker has given up in order to fit, in the order that it gives things up.
enum Reduction: Int, CaseIterable {
    case none, otherFields, percent, currency, arrow, label

    /// The field to draw in place of `field`, if any.
    fileprivate func apply(to field: Template.Field, in template: Template) -> Template.Field? {
        func kept(until limit: Reduction) -> Template.Field? { rawValue < limit.rawValue ? field : nil }
        switch field {
        case .number, .state: return field
        case .price: return kept(until: .currency) ?? .number
        case .percent: return kept(until: .percent)
        case .move: return kept(until: .percent) ?? kept(until: .arrow).map { _ in .arrow }
        case .arrow: return kept(until: .arrow)
        case .label: return kept(until: .label)
        // These stand in for the label in a template that has none.
        case .symbol: return kept(until: template.has(.label) ? .otherFields : .label)
        case .name: return kept(until: template.has(.label) || template.has(.symbol) ? .otherFields : .label)
        case .change, .spark, .shares, .value, .gain: return kept(until: .otherFields)
        }
    }
}

extension Fields {
    /// The whole ticker.
    package func filling(_ template: Template) -> [Span] { filling(template, reduction: .none) }

    /// The fullest form that fits in `width`, or nothing: a number is never cut.
    func filling(_ template: Template, width: Int) -> [Span] {
        for reduction in Reduction.allCases {
            let spans = filling(template, reduction: reduction)
            if spans.width <= width { return spans }
        }
        return []
    }

    private func filling(_ template: Template, reduction: Reduction) -> [Span] {
        if let file = ticker.brokenFile { return [Span(file.mark, .down)] }
        var spans: [Span] = []
        spans.reserveCapacity(8)
        for (position, word) in template.words.enumerated() {
            let filled = filling(word, of: template, reduction: reduction)
            guard !filled.isEmpty || (word.parts.isEmpty && reduction == .none) else { continue }
            // A state brings its own space.
            let isSpaced = filled.first?.text.utf8.first == UInt8(ascii: " ")
            if position == 0 || !spans.isEmpty { spans.add(.spaces(word.spaces - (isSpaced ? 1 : 0))) }
            for span in filled { spans.add(span) }
        }
        if ticker.reading == nil, !template.has(.price), !template.has(.number) {
            spans += (spans.isEmpty ? [] : [.spaces(1)]) + self[.price]
        }
        // A closed market shows in the dimmed label; without one, the rest has to carry it.
        if ticker.state == .closed, style.hasColor, !spans.contains(where: \.style.isDim) {
            spans = spans.restyled { $0.isDim = true }
        }
        if ticker.state == .stale { spans = spans.greyed }
        return ticker.alert == nil ? spans : flag + spans
    }

    private func filling(_ word: Template.Word, of template: Template, reduction: Reduction) -> [Span] {
        var spans: [Span] = []
        var keepsAField = false
        for part in word.parts {
            switch part {
            case .text(let text): spans.add(Span(style.text(text)))
            case .field(let field):
                guard let field = reduction.apply(to: field, in: template) else { continue }
                keepsAField = true
                for span in self[field] { spans.add(span) }
            }
        }
        return keepsAField || reduction == .none ? spans : []
    }
}
