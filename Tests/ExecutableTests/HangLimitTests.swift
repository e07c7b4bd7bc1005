import Foundation
import Testing

@testable import Support

@Suite(.bounded)
struct HangLimitTests {
    @Test func aSynchronousHangEndsTheRunByName() async throws {
        let result = try await #require(
            processExitsWith: .exitCode(EXIT_FAILURE), observing: [\.standardErrorContent]
        ) {
            // Not endless, so that a broken limit fails this test and leaves no process behind.
            await HangLimit(seconds: 1).watch("stuck()") { _ = eventually(within: 300) { false } }
        }
        let errors = String(decoding: result.standardErrorContent, as: UTF8.self)
        #expect(errors.contains("✘ Test stuck() hung: it was still running after 1 s, so the run ends here.\n"))
    }

    @Test func aTestTakesTheLimitFromItsSuite() throws {
        let test = try #require(Test.current)
        let limit = try #require(test.traits.compactMap { $0 as? HangLimit }.first)
        #expect(limit.scopeProvider(for: test, testCase: Test.Case.current) != nil)
    }

    @Test func everyFileOfTestsHasABoundedSuite() throws {
        let folder = repository + "/Tests/"
        let sources = try FileManager.default.subpathsOfDirectory(atPath: folder).filter { $0.hasSuffix(".swift") }
        let withTests = sources.filter { read(folder + $0).contains("@Test") }
        #expect(!withTests.isEmpty)
        #expect(withTests.filter { !read(folder + $0).contains(/@Suite\(\s*\.bounded/) } == [])
    }
}
