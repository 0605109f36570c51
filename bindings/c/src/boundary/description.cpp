#include "boundary/description.hpp"

#include <kiln/error.hpp>

#include <algorithm>

namespace kiln::c {

static_assert(static_cast<int>(Severity::error) == KILN_SEVERITY_ERROR);
static_assert(1 << static_cast<int>(Check::queues) == KILN_CHECK_QUEUES);

const char* describe(Description& description, const std::string& text) {
    return description.text(text);
}

const kiln_include_site* describe(Description& description, const IncludeSite& site) {
    auto& made = description.make<kiln_include_site>();
    made.file = description.text(site.file);
    made.line = site.line;
    return &made;
}

const kiln_diagnostic* describe(Description& description, const Diagnostic& diagnostic) {
    auto& made = description.make<kiln_diagnostic>();
    made.file = description.text(diagnostic.file);
    made.line = diagnostic.line;
    made.column = diagnostic.column;
    made.message = description.text(diagnostic.message);
    made.source_line = description.text(diagnostic.source_line);
    made.rendered = description.text(to_string(diagnostic));
    description.list(diagnostic.include_chain, made.include_chain, made.include_count);
    made.severity = static_cast<kiln_severity>(diagnostic.severity);
    return &made;
}

const kiln_check_finding* describe(Description& description, const CheckFinding& finding) {
    auto& made = description.make<kiln_check_finding>();
    made.message = description.text(finding.message);
    made.rendered = description.text(to_string(finding));
    made.file = description.text(finding.file);
    made.line = finding.line;
    made.column = finding.column;
    made.kernel = description.text(finding.kernel);
    made.variable = description.text(finding.variable);
    made.index = finding.index;
    made.size = finding.size;
    if (finding.work_item) {
        std::ranges::copy(*finding.work_item, made.work_item);
        made.has_work_item = 1;
    }
    made.other_items = finding.other_items;
    made.other_file = description.text(finding.other_file);
    made.other_line = finding.other_line;
    made.other_column = finding.other_column;
    made.check = 1 << static_cast<int>(finding.check);
    return &made;
}

} // namespace kiln::c
