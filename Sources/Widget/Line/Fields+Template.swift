import Prices
import Spans

extension Fields {
    /// The whole ticker.
    package func filling(_ template: Template) -> [Span] { filling(template, reduction: .none) }

    /// The fullest form that fits in `width`, or nothing. No form lacks the label or the state, or cuts a number.
    func filling(_ template: Template, width: Int) -> [Span] {
        guard width < .max else { return filling(template) }
        for reduction in Field.Reduction.allCases {
            let spans = filling(template, reduction: reduction)
            if spans.width <= width { return spans }
        }
        guard let title = template.title else { return [] }
        return [.move, .arrow].lazy.map { filling(Template(title: title, day: $0)) }.first { $0.width <= width } ?? []
    }

    private func filling(_ template: Template, reduction: Field.Reduction) -> [Span] {
        if ticker.brokenFile != nil { return self[.price] }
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
        if ticker.reading == nil, template.field(for: .price) == nil {
            spans += (spans.isEmpty ? [] : [.spaces(1)]) + self[.price]
        }
        // Grey is dim already.
        if ticker.state == .closed { spans = spans.restyled { $0.isDim = $0.ink != .muted } }
        if ticker.state == .stale { spans = spans.greyed }
        return ticker.alert == nil ? spans : flag + spans
    }

    private func filling(_ word: Template.Word, of template: Template, reduction: Field.Reduction) -> [Span] {
        var spans: [Span] = []
        var keepsAField = false
        let title = reduction == .none ? nil : template.title
        for part in word.parts {
            switch part {
            case .text(let text): spans.add(Span(style.text(text)))
            case .field(let field):
                guard let field = field.reduced(by: reduction, title: title) else { continue }
                keepsAField = true
                if spans.isEmpty { spans = self[field] } else { for span in self[field] { spans.add(span) } }
            }
        }
        // In a template that names its ticker by no field, the plain words are the label.
        return keepsAField || reduction == .none || (word.isPlainText && title == nil) ? spans : []
    }
}
