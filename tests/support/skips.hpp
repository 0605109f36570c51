#pragma once

#include <cstddef>
#include <string>

/// Keeps a test from passing in silence. One that asserts nothing is listed as skipped if it called
/// `test::skip`, and fails the run if it didn't.
namespace test {

/// Lists what this machine leaves untested. Unlike `skip`, it excuses no test from asserting.
void note_untested(const std::string& what);

/// The test runner calls this after each test.
void end_test(const std::string& name, std::size_t assertions);

/// Prints the skips, and the tests that asserted nothing without one. Returns the exit status: 1 if
/// anything failed, 77 if every test was skipped, and else 0.
int report_skips(bool has_failures);

} // namespace test
