#pragma once

#include "compiler/parse/overloads.hpp"

#include <functional>

namespace clc {

using Node = const Expression*;
using Nodes = Operands;

/// Makes the parser's expressions. Each function checks its operands by OpenCL C's rules for types,
/// inserts the implicit conversions, and throws Error where the rules forbid the operation.
class Typing {
public:
    explicit Typing(Unit& unit) : unit_(unit), types_(unit.types) {}

    // typing_conversions.cpp
    /// Stores a node in the unit. Throws Error if the tree gets too deep.
    Expression* add(Expression&& expression);
    Node integer(Location where, Scalar scalar, std::uint64_t value);
    /// The value of an object that has no initialiser, or an empty one.
    Node zero(Location where, const QualifiedType& type);
    /// An operand used as a value: an array decays to a pointer, and a volatile vector, struct or
    /// half is loaded.
    Node value_of(Node operand);
    /// Converts implicitly, as an assignment does.
    Node convert(Node operand, const QualifiedType& type);
    Node cast(Location where, Node operand, const QualifiedType& type);
    /// The same bits as another type, as `as_int` gives them.
    Node reinterpret(Location where, Node operand, const Type* type);
    /// Checks that the operand can be tested against zero: that it is a scalar or a pointer.
    Node condition(Node operand);
    /// The integer promotion: a scalar narrower than int becomes an int.
    Node promote(Node operand);

    /// Adds to `Unit::features`: a feature by its name, or those that an object of `type` needs.
    void note_feature(Location where, std::string_view feature);
    void note_declared(Location where, const QualifiedType& type);

    // typing_operators.cpp
    Node prefix(Location where, const std::string& op, Node operand);
    Node postfix(Location where, const std::string& op, Node operand);
    Node binary(Location where, const std::string& op, Node left, Node right);
    Node assignment(Location where, const std::string& op, Node target, Node source);
    Node conditional(Location where, Node test, Node if_true, Node if_false);

    // typing_parts.cpp
    Node index(Location where, Node base, Node position);
    /// A field, or lanes of a vector.
    Node member(const Token& name, Node base);
    /// A literal such as `(int4)(a, b)`. One scalar stands for every lane.
    Node vector(Location where, const Type* type, const Nodes& parts);

    /// Calls the best overload among the built-ins of that name and the program's own `functions`.
    Node call(const Token& name, std::span<Function* const> functions, Nodes arguments);

private:
    /// A name that has been looked up. If it is no built-in, it has no overloads.
    struct KnownBuiltIn {
        std::vector<const BuiltIn*> built_ins{};
        std::vector<Overload> overloads{};
    };

    const KnownBuiltIn& look_up(const std::string& name);
    Node make_conversion(Expression::Kind kind, Node operand, const Type* type);
    Node convert_number(Expression::Kind kind, Node operand, const Type* type);
    void check_pointer_conversion(Node operand, const QualifiedType& type);
    Node step_in_bytes(Node pointer, const std::function<Node(Node)>& step);
    Node address_of(Location where, Node operand);
    /// `++` and `--`.
    Node step(Expression::Kind kind, Location where, const std::string& op, Node operand);
    Node shift(Location where, const std::string& op, Node left, Node right);
    Node pointer_operation(Location where, const std::string& op, Node left, Node right);
    /// `?:` with a vector as its condition, which chooses lane by lane.
    Node select(Location where, Node test, Node if_true, Node if_false);
    Node as_operand(Node value, const Type* type);
    /// The usual arithmetic conversions: the type in which `op` works on two numbers.
    const Type* common_number(Location where, const std::string& op, Node left, Node right);
    Node pass_to_built_in(Node argument, const QualifiedType& parameter, unsigned lanes);
    Node pass_to_function(Node argument, const QualifiedType& parameter);
    Node call_built_in(const Token& name, const BuiltIn& built_in, const Overload& overload,
                       Nodes arguments);
    const Type* common_pointer(Node left, Node right);
    Node swizzle(const Token& name, Node base);
    Node print(const Token& name, const BuiltIn* built_in, Nodes arguments);

    // typing_leniency.cpp
    void check_ambiguous_call(const Token& name, const Choice& choice, const Nodes& arguments);
    void check_scalar_fits_lanes(Location where, const std::string& op, Node scalar,
                                 const Type& vector);
    void check_built_in_pointers(const BuiltIn& built_in, Location where, const Nodes& arguments);
    void check_atomic_pointer(const BuiltIn& built_in, Location where, const Expression& pointer);
    /// Warns of something that works here, and that OpenCL drivers refuse.
    void tolerate(Location where, const std::string& problem, const std::string& advice);

    Unit& unit_;
    Types& types_;
    std::map<std::string, KnownBuiltIn> built_ins_;
};

/// A type's name in quotes, for messages.
std::string quoted(const QualifiedType& type);
/// The arguments' types for a message, such as "(float, int)".
std::string types_of(const Nodes& arguments);
bool is_null_pointer(const Expression& expression);
/// The anonymous members that lead to the field `name`, and then that field; empty if there is
/// none.
std::vector<const Field*> find_field(const Record& record, std::string_view name);

} // namespace clc
