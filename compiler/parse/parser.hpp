// The grammar of OpenCL C, by recursive descent. A member function that is named for a construct
// reads it from the tokens and returns its node, or throws Error. The parser knows the syntax and
// the scopes, and has Typing make each expression, so the tree is typed as it is built:
//
//     a + b      reads both operands, and calls typing_.binary(where, "+", a, b)
#pragma once

#include "compiler/parse/scopes.hpp"
#include "compiler/parse/token_stream.hpp"
#include "compiler/parse/typing.hpp"

namespace clc {

/// Each parse_*.cpp defines one part of it.
class Parser {
public:
    Parser(const Tokens& tokens, Unit& unit)
        : tokens_(tokens), unit_(unit), types_(unit.types), typing_(unit) {}

    /// Parses all the tokens into the unit.
    void program();

private:
    /// What the `__attribute__`s of a declaration say.
    struct Attributes {
        bool packed = false;
        bool never_inline = false;
        bool overloadable = false;
        std::size_t alignment = 0;
        unsigned vector_width = 0;
        std::array<std::size_t, 3> required_group{};
        std::optional<std::size_t> unroll{};
    };

    /// The start of a declaration, which all its names share: `static const int`.
    struct Specifiers {
        QualifiedType type{};
        bool is_typedef = false;
        bool is_kernel = false;
        bool is_static = false;
        bool is_extern = false;
        Attributes attributes{};
    };

    /// One name of a declaration with its whole type, as `*p[3]` gives it.
    struct Declarator {
        /// Empty where it is left out.
        std::string name{};
        Location location{};
        QualifiedType type{};
        Attributes attributes{};
    };

    /// A position inside a braced initialiser: a list, and the index of its next element or field,
    /// which is called a "slot".
    struct Cursor {
        Expression* list;
        std::size_t slot;
    };

    /// What is known inside a function's body.
    struct Body {
        Function* function = nullptr;
        std::set<std::string> labels{};
        /// The label of each `goto`, to be checked at the function's end.
        std::vector<const Token*> jumps{};
        /// How many loops enclose this position.
        std::size_t loops = 0;
        /// The type that each enclosing switch compares, innermost last.
        std::vector<QualifiedType> switches{};
    };

    /// Counts one level of recursion, and fails past the limit.
    class Nesting {
    public:
        explicit Nesting(Parser& parser);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --parser_.depth_; }

    private:
        Parser& parser_;
    };

    // parse_declarations.cpp
    const Token& identifier(std::string_view what);
    void recover(const Error& error, std::size_t start);
    std::vector<const Variable*> declaration();
    void declare(const std::string& name, Location where, Symbol symbol);
    void declare_typedef(const Declarator& declared);
    Variable& declare_variable(const Specifiers& specifiers, Declarator declared);
    void place_variable(const Specifiers& specifiers, Declarator& declared);
    Function& declare_function(const Specifiers& specifiers, const Declarator& declared);
    void define_function(Function& function, const Declarator& declared);

    // parse_types.cpp
    bool starts_type(const Token& token) const;
    bool starts_declaration() const;
    std::optional<QualifiedType> named_type(const std::string& name) const;
    Specifiers specifiers();
    bool storage_class(Specifiers& specifiers);
    bool qualifier(QualifiedType& type);
    Declarator declarator(const Specifiers& specifiers);
    void declarator_type(QualifiedType type, Declarator& result);
    QualifiedType suffixes(const QualifiedType& type);
    QualifiedType array_of(const QualifiedType& element, std::optional<std::size_t> length);
    std::vector<Parameter> parameters();
    QualifiedType type_name();

    // parse_attributes.cpp
    bool attributes(Attributes& attributes);
    void attribute(Attributes& attributes);
    std::size_t attribute_argument(std::string_view before);

    // parse_records.cpp
    std::string tag_name();
    const Type* record_specifier();
    std::vector<Field> record_fields();
    QualifiedType enum_specifier();

    // parse_initializers.cpp
    Node initializer(const QualifiedType& type);
    Node initial_value(Node value, const QualifiedType& type);
    Node braced_vector(Location where, const Type* type);
    Node braced_list(Location where, const QualifiedType& type);
    void designators(std::vector<Cursor>& cursors);
    Node& slot_value(Expression& list, std::size_t slot);
    void enter_slot(std::vector<Cursor>& cursors);
    void list_element(std::vector<Cursor>& cursors);

    // parse_statements.cpp
    Statement& new_statement(Statement::Kind kind);
    const Statement* statement();
    Statement* block_items();
    Node block_expression();
    const Statement* simple_statement();
    const Statement* if_statement();
    const Statement* loop(std::optional<std::size_t> unroll);
    const Statement* switch_statement();
    const Statement* labelled_statement();
    const Statement* jump();
    const Statement* assembly();
    std::vector<Assembly::Operand> assembly_operands();
    Node parenthesised_condition();

    // parse_expressions.cpp
    Node expression();
    Node assignment();
    Node conditional();
    Node binary(int min_precedence);
    Node unary();
    Node after_type(Location where, const QualifiedType& type);
    Node compound_literal(Location where, const QualifiedType& type);
    Node type_query();
    QualifiedType type_of_operand();
    Node postfix(Node operand);
    Node primary();
    Node literal();
    Node call(const Token& name, const Symbol* symbol);
    Nodes arguments();
    std::string string_literal();
    /// Reads an integer constant expression. `what` names it in the error if it isn't one.
    std::int64_t constant(std::string_view what);

    TokenStream tokens_;
    Unit& unit_;
    Types& types_;
    Typing typing_;
    Scopes scopes_;
    Body body_;
    /// Every function by name, in whatever scope it was declared.
    std::map<std::string, std::vector<Function*>> functions_;
    std::size_t depth_ = 0;
    /// The slots of all initialisers so far, including those that a designator skipped. It is
    /// limited.
    std::size_t slots_ = 0;
    /// The lists that `enter_slot` made. Nothing else shares them, so it may change them in place.
    std::map<Node, Expression*> entered_lists_;
};

} // namespace clc
