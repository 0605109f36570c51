#pragma once

#include "token_stream.hpp"

#include <clc/signatures.hpp>

#include <map>

namespace clc {

/// Parses the declarations of an OpenCL C program. parse_types.cpp has the grammar of types, and
/// parse_constants.cpp that of integer constant expressions.
class Parser {
public:
    Parser(const Tokens& tokens, Types& types) : tokens_(tokens), types_(types) {}

    /// Passes over function bodies, initialisers, and declarations that it can't understand.
    std::vector<KernelDeclaration> read_kernels();

private:
    struct Attributes {
        bool packed = false;
        std::size_t alignment = 0;
    };

    struct Specifiers {
        QualifiedType type{};
        bool is_typedef = false;
        bool is_kernel = false;
        Attributes attributes{};
    };

    struct Declarator {
        /// Empty where it is left out.
        std::string name{};
        Location location{};
        QualifiedType type{};
        Attributes attributes{};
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

    void external_declaration();
    void declare_typedef(const Declarator& declarator);
    void skip_declaration();

    bool starts_type(const Token& token) const;
    std::optional<QualifiedType> named_type(std::string_view name) const;
    Specifiers specifiers();
    bool storage_class(Specifiers& specifiers);
    bool qualifier(QualifiedType& type);
    bool attributes(Attributes& attributes);
    void attribute(Attributes& attributes);
    QualifiedType qualify(QualifiedType type, const QualifiedType& qualifiers);
    const Type* record_specifier();
    void record_fields(Record& record);
    const Type* enum_specifier();
    Declarator declarator(const Specifiers& specifiers);
    void declarator_type(QualifiedType type, Declarator& result);
    QualifiedType suffixes(const QualifiedType& type);
    QualifiedType array_of(const QualifiedType& element, std::optional<std::size_t> length);
    std::vector<Parameter> parameters();
    QualifiedType type_name();

    std::int64_t constant();
    std::int64_t binary_constant(int min_precedence);
    std::int64_t unary_constant();

    TokenStream tokens_;
    Types& types_;
    std::size_t depth_ = 0;
    std::map<std::string, QualifiedType, std::less<>> typedefs_;
    std::map<std::string, const Type*, std::less<>> tags_;
    std::map<std::string, std::int64_t, std::less<>> enumerators_;
    std::vector<KernelDeclaration> kernels_;
};

} // namespace clc
