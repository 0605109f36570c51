#pragma once

#include "compiler/parse/scopes.hpp"
#include "compiler/parse/token_stream.hpp"
#include "compiler/parse/typing.hpp"

namespace clc {

/// The grammar of OpenCL C, by recursive descent. Each parse_*.cpp has one part of it.
class Parser {
public:
    Parser(const Tokens& tokens, Unit& unit)
        : tokens_(tokens), unit_(unit), types_(unit.types), typing_(unit) {}

    void program();

private:
    struct Attributes {
        bool packed = false;
        bool never_inline = false;
        bool overloadable = false;
        std::size_t alignment = 0;
        unsigned vector_width = 0;
        std::array<std::size_t, 3> required_group{};
        std::optional<std::size_t> unroll{};
    };

    struct Specifiers {
        QualifiedType type{};
        bool is_typedef = false;
        bool is_kernel = false;
        bool is_static = false;
        bool is_extern = false;
        Attributes attributes{};
    };

    struct Declarator {
        /// Empty where it is left out.
        std::string name{};
        Location location{};
        QualifiedType type{};
        Attributes attributes{};
    };

    /// A place inside a braced initialiser: a list, and its next slot.
    struct Cursor {
        Expression* list;
        std::size_t slot;
    };

    /// What is known inside a function's body.
    struct Body {
        Function* function = nullptr;
        std::set<std::string> labels{};
        std::vector<const Token*> jumps{};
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
    /// `what` names it, for the error if it is none.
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
    /// In all initialisers so far, with those that a designator skipped.
    std::size_t slots_ = 0;
    /// The lists that `enter_slot` made, and so may change with no copy.
    std::map<Node, Expression*> entered_lists_;
};

} // namespace clc
