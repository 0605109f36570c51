#include "support/skips.hpp"

#include "support/catch.hpp"

#include <iostream>
#include <set>
#include <utility>

namespace test {
namespace {

struct Ledger {
    std::set<std::string> untested;
    /// What the running test gave to `skip`.
    std::vector<std::string> reasons;
    std::vector<std::string> silent_tests;
    std::size_t skipped_tests = 0;
    std::size_t assertions = 0;
};

Ledger& ledger() {
    static Ledger shared;
    return shared;
}

} // namespace

void note_untested(const std::string& what) { ledger().untested.insert(what); }

void skip(const std::string& reason) { ledger().reasons.push_back(reason); }

void end_test(const std::string& name, std::size_t assertions) {
    Ledger& own = ledger();
    const std::vector<std::string> reasons = std::exchange(own.reasons, {});
    own.assertions += assertions;
    if (assertions != 0) {
        own.untested.insert(reasons.begin(), reasons.end());
    } else if (reasons.empty()) {
        own.silent_tests.push_back(name);
    } else {
        own.untested.insert("the test '" + name + "': " + reasons.front());
        ++own.skipped_tests;
    }
}

int report_skips(bool has_failures) {
    const Ledger& own = ledger();
    for (const std::string& what : own.untested) {
        std::cout << "SKIPPED: " << what << '\n';
    }
    for (const std::string& name : own.silent_tests) {
        std::cout << "FAILED: the test '" << name << "' asserted nothing, and called no skip\n";
    }
    if (has_failures || !own.silent_tests.empty()) {
        return 1;
    }
    constexpr int skipped_for_ctest = 77;
    return own.skipped_tests != 0 && own.assertions == 0 ? skipped_for_ctest : 0;
}

} // namespace test
