#include "token_collector.hpp"
#include "wave_input.hpp"

#include <clc/preprocessor.hpp>

#include <ctime>

namespace boost::wave::util {

/// Wave finds this in place of the C library's, whose one buffer the application may be using.
inline std::tm* localtime(const std::time_t* time) {
    thread_local std::tm parts{};
    return ::localtime_r(time, &parts);
}

} // namespace boost::wave::util

#include <boost/wave.hpp>
#include <boost/wave/cpplexer/cpp_lex_iterator.hpp>
#include <boost/wave/cpplexer/cpp_lex_token.hpp>

#include <mutex>

namespace clc {
namespace {

namespace wave = boost::wave;

using WaveToken = wave::cpplexer::lex_token<>;
using Lexer = wave::cpplexer::lex_iterator<WaveToken>;

/// Wave recurses for both, so these keep the time and the stack bounded.
constexpr std::size_t max_macro_depth = 256;
constexpr std::size_t max_expanded_tokens = 5'000'000;

template <class String> std::string_view view(const String& text) {
    return {text.c_str(), text.size()};
}

bool is_word(const WaveToken& token) {
    const std::string_view text = view(token.get_value());
    return !text.empty() &&
           (std::isalpha(static_cast<unsigned char>(text[0])) != 0 || text[0] == '_') &&
           text.back() != '\'' && text.back() != '"';
}

/// Wave calls these by name, so they follow its spelling and its habit of templates.
class Hooks : public wave::context_policies::default_preprocessing_hooks {
public:
    Hooks(const PreprocessorInput& input, Preprocessed& result, TokenCollector& collector)
        : input_(&input), result_(&result), collector_(&collector) {}

    std::string header_text(std::string_view name) const {
        return prepare_for_wave(input_->headers.find(name)->second);
    }

    Location locate(const WaveToken::position_type& position) const {
        return collector_->locate(view(position.get_file()), position.get_line(),
                                  position.get_column());
    }

    template <class Context> Location here(const Context& context) const {
        return locate(context.get_main_pos());
    }

    template <class Context>
    bool locate_include_file(Context& /*context*/, std::string& name, bool /*is_system*/,
                             const char* /*current*/, std::string& folder,
                             std::string& native_name) {
        folder = name;
        native_name = name;
        return input_->headers.contains(name);
    }

    template <class Context>
    bool found_directive(const Context& /*context*/, const WaveToken& directive) {
        const auto id = wave::token_id(directive);
        in_condition_ = id == wave::T_PP_IF || id == wave::T_PP_ELIF;
        from_macros_ = {};
        return false;
    }

    template <class Context, class Tokens>
    bool evaluated_conditional_expression(const Context& context, const WaveToken& /*directive*/,
                                          const Tokens& expression, bool /*value*/) {
        note_undefined(context, expression);
        in_condition_ = false;
        return false;
    }

    template <class Context, class Tokens, class Iterator>
    bool expanding_function_like_macro(const Context& context, const WaveToken& /*macro*/,
                                       const std::vector<WaveToken>& /*parameters*/,
                                       const Tokens& /*definition*/, const WaveToken& call,
                                       const std::vector<Tokens>& /*arguments*/,
                                       const Iterator& /*first*/, const Iterator& /*last*/) {
        enter_macro(context, call);
        return false;
    }

    template <class Context, class Tokens>
    bool expanding_object_like_macro(const Context& context, const WaveToken& /*macro*/,
                                     const Tokens& /*definition*/, const WaveToken& call) {
        enter_macro(context, call);
        return false;
    }

    template <class Context, class Tokens>
    void rescanned_macro(const Context& context, const Tokens& result) {
        macro_depth_ -= macro_depth_ > 0 ? 1 : 0;
        if (macro_depth_ == 0) {
            // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): Wave's list is not const
            for (WaveToken& token : const_cast<Tokens&>(result)) {
                token.set_position(used_at_);
                from_macros_.add(in_condition_ ? view(token.get_value()) : "");
            }
        }
        expanded_tokens_ += result.size() + 1;
        if (expanded_tokens_ > max_expanded_tokens) {
            throw Error(here(context), "macros expand to more than the limit of " +
                                           std::to_string(max_expanded_tokens) + " tokens");
        }
    }

    template <class Context, class Tokens>
    void expanded_macro(const Context& context, const Tokens& result) {
        if (in_condition_) {
            note_undefined(context, result);
        }
    }

    template <class Context, class Parameters, class Definition>
    void defined_macro(const Context& context, const WaveToken& name, bool has_parameters,
                       const Parameters& parameters, const Definition& definition,
                       bool /*predefined*/) {
        const std::string staged(view(name.get_value()));
        if (!staged.starts_with(define_prefix)) {
            return;
        }
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): Wave's own hooks do the same
        auto& macros = const_cast<Context&>(context);
        const std::string real = staged.substr(define_prefix.size());
        const WaveToken real_name(wave::T_IDENTIFIER, real.c_str(), name.get_position());
        Parameters own_parameters = parameters;
        Definition own_definition = definition;
        macros.remove_macro_definition(staged, true);
        macros.remove_macro_definition(real, true);
        macros.add_macro_definition(real_name, has_parameters, own_parameters, own_definition);
    }

    template <class Context>
    void undefined_macro(const Context& /*context*/, const WaveToken& name) {
        undefined_.emplace(view(name.get_value()));
    }

    template <class Context, class Tokens>
    bool found_warning_directive(const Context& context, const Tokens& message) {
        result_->warnings.emplace_back(here(context), wave::util::impl::as_string(message).c_str());
        return true;
    }

    template <class Context, class Tokens>
    bool found_error_directive(const Context& context, const Tokens& message) {
        throw Error(here(context), wave::util::impl::as_string(message).c_str());
    }

    template <class Context, class Exception>
    void throw_exception(const Context& context, const Exception& error) {
        if (error.get_errorcode() != wave::preprocess_exception::pragma_message_directive) {
            boost::throw_exception(error);
        }
        const std::string_view text = error.description();
        result_->warnings.emplace_back(here(context), std::string(text.substr(text.find('#'))));
    }

private:
    template <class Context> void enter_macro(const Context& context, const WaveToken& call) {
        if (macro_depth_ == 0) {
            used_at_ = call.get_position();
        }
        if (++macro_depth_ > max_macro_depth) {
            throw Error(here(context), "macros are nested deeper than the limit of " +
                                           std::to_string(max_macro_depth));
        }
    }

    template <class Context, class Tokens>
    void note_undefined(const Context& context, const Tokens& tokens) {
        for (const WaveToken& token : tokens) {
            const std::string name(view(token.get_value()));
            if (is_word(token) && name != "defined" && !undefined_.contains(name) &&
                !context.is_defined_macro(name)) {
                result_->assumed_undefined.insert(name);
            }
        }
    }

    const PreprocessorInput* input_;
    Preprocessed* result_;
    TokenCollector* collector_;
    std::set<std::string> undefined_;
    bool in_condition_ = false;
    ConditionDepth from_macros_;
    /// Of the outermost macro that is being expanded.
    WaveToken::position_type used_at_;
    std::size_t macro_depth_ = 0;
    std::size_t expanded_tokens_ = 0;
};

/// Wave's policy for reading an included file.
struct FromMemory {
    // NOLINTNEXTLINE(readability-identifier-naming,bugprone-crtp-constructor-accessibility)
    template <class Iteration> class inner {
    public:
        template <class Position>
        static void init_iterators(Iteration& iteration, const Position& /*included_at*/,
                                   wave::language_support language) {
            std::string& text = iteration.text_;
            text = iteration.ctx.get_hooks().header_text(view(iteration.filename));
            iteration.first =
                Lexer(text.begin(), text.end(), Position(iteration.filename), language);
            iteration.last = Lexer();
        }

    private:
        std::string text_;
    };
};

using Context = wave::context<std::string::iterator, Lexer, FromMemory, Hooks>;

void set_up(Context& context, const PreprocessorInput& input) {
    // Not insert_whitespace: it would split hexadecimal floats.
    context.set_language(static_cast<wave::language_support>(
        wave::support_c99 | wave::support_option_no_newline_at_end_of_file |
        wave::support_option_convert_trigraphs | wave::support_option_no_character_validation |
        wave::support_option_prefer_pp_numbers | wave::support_option_emit_pragma_directives));
    context.set_max_include_nesting_depth(512);

    for (const auto& [name, value] : input.macros) {
        context.add_macro_definition(std::string(name).append("=").append(value));
    }
}

/// Wave's messages start with "error: " or "warning: ".
std::string without_severity(std::string_view message) {
    return std::string(message.substr(message.find(": ") + 2));
}

void collect(Context& context, TokenCollector& collector) {
    const Hooks& hooks = context.get_hooks();
    for (auto token = context.begin(), end = context.end(); token != end; ++token) {
        const auto id = wave::token_id(*token);
        if (id == wave::T_NEWLINE || id == wave::T_EOF) {
            collector.add_newline();
        } else if (IS_CATEGORY(id, wave::WhiteSpaceTokenType)) {
            collector.add_blank();
        } else if (id == wave::T_PP_PRAGMA) {
            collector.start_pragma(hooks.locate(token->get_position()));
        } else {
            collector.add(view(token->get_value()), hooks.locate(token->get_position()));
        }
    }
}

} // namespace

Preprocessed preprocess(const PreprocessorInput& input) {
    // Wave's strings and parsers share state that no lock protects.
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);

    Preprocessed result;
    TokenCollector collector(result.tokens);
    try {
        std::string text = prepare_for_wave(input.main);
        Context context(text.begin(), text.end(), "<main>", Hooks(input, result, collector));
        set_up(context, input);
        collect(context, collector);
    } catch (const Error& error) {
        result.error = error;
    } catch (const wave::cpp_exception& error) {
        result.error.emplace(
            collector.locate(error.file_name(), error.line_no(), error.column_no()),
            without_severity(error.description()));
    } catch (const wave::cpplexer::lexing_exception& error) {
        result.error.emplace(
            collector.locate(error.file_name(), error.line_no(), error.column_no()),
            without_severity(error.description()));
    } catch (const std::runtime_error& error) {
        result.error.emplace(collector.locate("", 0, 0), error.what());
    }
    collector.finish();
    return result;
}

} // namespace clc
