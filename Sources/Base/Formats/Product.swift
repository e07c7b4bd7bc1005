/// What the program says of itself.
package enum Product {
    package static let version: String = "0.4.0"
}
