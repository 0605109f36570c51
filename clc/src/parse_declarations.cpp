#include "parser.hpp"

namespace clc {

Parser::Nesting::Nesting(Parser& parser) : parser_(parser) {
    constexpr std::size_t max_depth = 256;
    if (parser_.depth_ == max_depth) {
        parser_.tokens_.fail("this is nested deeper than the limit of " +
                             std::to_string(max_depth));
    }
    ++parser_.depth_;
}

std::vector<KernelDeclaration> Parser::read_kernels() {
    while (!tokens_.at_end()) {
        const std::size_t start = tokens_.position();
        try {
            external_declaration();
        } catch (const Error&) {
            tokens_.rewind(start);
            skip_declaration();
        }
    }
    return kernels_;
}

void Parser::external_declaration() {
    if (tokens_.accept(";")) {
        return;
    }
    const Specifiers shared = specifiers();
    while (!tokens_.accept(";")) {
        const Declarator declared = declarator(shared);
        if (shared.is_typedef) {
            declare_typedef(declared);
        } else if (declared.type->is(Type::Kind::function) && tokens_.at("{")) {
            if (shared.is_kernel) {
                kernels_.push_back({declared.name, declared.type.type, declared.location});
            }
            tokens_.skip_brackets();
            return;
        } else if (tokens_.accept("=")) {
            while (!tokens_.at(",") && !tokens_.at(";") && !tokens_.at_end()) {
                tokens_.skip_brackets();
            }
        }
        if (!tokens_.at(";")) {
            tokens_.expect(",");
        }
    }
}

void Parser::declare_typedef(const Declarator& declarator) {
    QualifiedType type = declarator.type;
    if (declarator.attributes.alignment != 0) {
        type.alignment = declarator.attributes.alignment;
    }
    if (type->is(Type::Kind::record) && type->record->name.empty()) {
        type->record->name = declarator.name;
    }
    typedefs_[declarator.name] = type;
}

void Parser::skip_declaration() {
    while (!tokens_.at_end() && !tokens_.accept(";")) {
        const bool is_parameter_list = tokens_.at("(");
        tokens_.skip_brackets();
        if (is_parameter_list && tokens_.at("{")) {
            tokens_.skip_brackets();
            return;
        }
    }
}

std::vector<KernelDeclaration> read_kernels(const Tokens& tokens, Types& types) {
    return Parser(tokens, types).read_kernels();
}

} // namespace clc
