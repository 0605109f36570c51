#include "compiler/parse/linker.hpp"

#include <algorithm>
#include <utility>

namespace clc {
namespace {

bool unify(const QualifiedType& first, const QualifiedType& second);

/// Marks two files' records as the same, and returns whether they are alike.
bool unify(Record& one, Record& other) {
    Record& first = one.original();
    Record& second = other.original();
    if (&first == &second) {
        return true;
    }
    if (first.is_union != second.is_union) {
        return false;
    }
    // Before the fields are compared, since those may point to the record again.
    Record& follower = first.complete ? second : first;
    follower.same_as = first.complete ? &first : &second;
    const auto are_alike = [](const Field& left, const Field& right) {
        return left.name == right.name && left.offset == right.offset &&
               unify(left.type, right.type);
    };
    const bool is_alike = first.complete && second.complete
                              ? first.size == second.size && first.alignment == second.alignment &&
                                    std::ranges::equal(first.fields, second.fields, are_alike)
                              : first.name == second.name;
    follower.same_as = is_alike ? follower.same_as : nullptr;
    return is_alike;
}

/// Like `is_same`, for the types of two files. An array may leave its length out.
bool unify(const QualifiedType& first, const QualifiedType& second) {
    if (first->record != nullptr && second->record != nullptr) {
        return unify(*first->record, *second->record);
    }
    if (first->kind != second->kind || first->element.type == nullptr) {
        return first.type == second.type;
    }
    const QualifiedType& one = first->element;
    const QualifiedType& other = second->element;
    const bool qualified_alike = one.space == other.space && one.is_const == other.is_const &&
                                 one.is_volatile == other.is_volatile;
    const auto are_alike = [](const Parameter& left, const Parameter& right) {
        return unify(left.type, right.type);
    };
    return (qualified_alike || first->is(Type::Kind::function)) &&
           (!first->length || !second->length || first->length == second->length) &&
           std::ranges::equal(first->parameters, second->parameters, are_alike) &&
           unify(one, other);
}

[[noreturn]] void refuse_other_types(const std::string& name, Location where) {
    throw Error(where, "'" + name + "' has other types in a file that this one is linked with");
}

} // namespace

Function& Linker::function(const Function& declared, Linkage linkage, bool is_overloadable) {
    std::vector<Function*>& own = file_.functions[declared.name];
    for (Function* const earlier : own) {
        if (is_same(*earlier->type, *declared.type)) {
            return *earlier;
        }
    }
    if (!own.empty() && !is_overloadable) {
        throw Error(declared.location, "'" + declared.name + "' was declared with other types");
    }
    if (linkage == Linkage::internal) {
        return *own.emplace_back(&unit_.functions.emplace_back(declared));
    }
    std::vector<Function*>& all = program_.functions[declared.name];
    for (Function* const earlier : all) {
        if (std::ranges::count(own, earlier) == 0 && unify({earlier->type}, {declared.type})) {
            return *own.emplace_back(earlier);
        }
    }
    if (!all.empty() && !is_overloadable) {
        refuse_other_types(declared.name, declared.location);
    }
    return *own.emplace_back(all.emplace_back(&unit_.functions.emplace_back(declared)));
}

Variable& Linker::variable(const Variable& declared, Linkage linkage) {
    if (const auto own = file_.variables.find(declared.name); own != file_.variables.end()) {
        return *own->second;
    }
    Variable* unshared = nullptr;
    Variable*& known = linkage == Linkage::external ? program_.variables[declared.name] : unshared;
    if (known == nullptr) {
        known = &unit_.variables.emplace_back(declared);
    } else if (innermost(known->type).space != innermost(declared.type).space ||
               !unify(known->type, declared.type)) {
        refuse_other_types(declared.name, declared.location);
    }
    return *(file_.variables[declared.name] = known);
}

void Linker::check_definition(Record& record, Location where) {
    if (Record* const other = std::exchange(record.same_as, nullptr);
        other != nullptr && !unify(*other, record)) {
        refuse_other_types(record.name, where);
    }
}

} // namespace clc
