#include "compiler/passes/checks/instrument.hpp"

#include "compiler/analysis/call_graph.hpp"
#include "compiler/parse/parse.hpp"
#include "compiler/passes/checks/kernel_entry.hpp"
#include "compiler/passes/checks/lockstep.hpp"
#include "compiler/passes/checks/rewriter.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/preprocess/predefined.hpp"

#include <algorithm>

namespace clc::checks {
namespace {

void link_runtime(Tokens& tokens, const Options& options) {
    PreprocessorInput input{.main = "#include \"runtime.cl\"\n",
                            .headers =
                                {
#include "check_runtime.inc"
                                },
                            .macros = predefined_macros()};
    if (!options.has_wide_atomics) {
        input.macros.erase("cl_khr_int64_base_atomics");
    }
    Preprocessed runtime = preprocess(input);
    if (runtime.error) {
        throw Error({}, runtime.error->what());
    }
    const auto first_file = static_cast<std::uint32_t>(tokens.files.size());
    tokens.files.insert(tokens.files.end(), runtime.tokens.files.begin(),
                        runtime.tokens.files.end());
    tokens.list.back() = {Token::Kind::pragma, std::string(link_pragma)};
    for (Token& token : runtime.tokens.list) {
        token.location.file += first_file;
        tokens.list.push_back(std::move(token));
    }
}

bool has_local_variables(const Function& function) {
    EffectFinder effects;
    return std::ranges::any_of(effects.of(*function.body).declared, [](const Variable* variable) {
        return innermost(variable->type).space == AddressSpace::local;
    });
}

/// A kernel that another one calls becomes a plain function, and a new kernel calls that.
void wrap_called_kernels(Workshop& shop) {
    std::set<const Function*> called;
    for (const CallGraph graph(shop.unit); const Function* const function : graph.functions()) {
        for (const Function::Call& call : function->calls) {
            called.insert(call.callee);
        }
    }
    for (const Function*& kernel : shop.unit.kernels) {
        if (!called.contains(kernel)) {
            continue;
        }
        if (has_local_variables(*kernel)) {
            throw Error(kernel->location, "the kernel '" + kernel->name +
                                              "' has local variables, and is also called");
        }
        Function& outer = shop.unit.functions.emplace_back(*kernel);
        Expression call{Expression::Kind::call, kernel->type->element, kernel->location};
        call.function = kernel;
        for (const Variable*& parameter : outer.parameters) {
            parameter = &shop.variable(parameter->name, parameter->type, parameter->location);
            Workshop::own(*parameter).name = kernel->parameters[call.operands.size()]->name;
            call.operands.push_back(shop.use(*parameter));
        }
        outer.body = &shop.block({shop.evaluate(shop.unit.add(std::move(call)))});
        outer.calls = {{kernel, kernel->location}};
        outer.temporaries.clear();
        Function& inner = Workshop::own(*kernel);
        inner.is_kernel = false;
        inner.own_usage.group = inner.own_usage.group || inner.required_group[0] != 0;
        inner.required_group = {};
        inner.sub_group_size = 0;
        kernel = &outer;
    }
}

/// Whether `test` holds for the function or one that it reaches.
bool reaches(const Function& function, const std::function<bool(const Function&)>& test) {
    std::set<const Function*> seen{&function};
    for (std::vector<const Function*> open{&function}; !open.empty();) {
        const Function& one = *open.back();
        open.pop_back();
        if (test(one)) {
            return true;
        }
        for (const Function::Call& call : one.calls) {
            if (seen.insert(call.callee).second) {
                open.push_back(call.callee);
            }
        }
    }
    return false;
}

bool has_local_memory(const Function& kernel) {
    return has_local_variables(kernel) ||
           std::ranges::any_of(kernel.parameters, [](const Variable* parameter) {
               return parameter->type->is(Type::Kind::pointer) &&
                      space_behind(*parameter->type.type) == AddressSpace::local;
           });
}

class Instrumenter {
public:
    explicit Instrumenter(Workshop& shop)
        : shop_(shop), options_(shop.options), graph_(shop.unit), origins_(shop), lockstep_(shop),
          rewriter_(shop, origins_, ordering_),
          runs_in_step_(options_.barriers || options_.races || options_.uninitialized) {}

    void run() {
        std::vector<const Variable*> variables = shop_.unit.globals;
        std::erase_if(variables, [](const Variable* one) {
            return innermost(one->type).space != AddressSpace::global;
        });
        for (const Variable* const variable : variables) {
            origins_.lay_out(*variable);
        }
        for (const Function* const kernel : shop_.unit.kernels) {
            entries_.emplace(kernel, plan(*kernel));
        }
        for (const Function* const function : graph_.functions()) {
            const bool takes_slot = function->is_kernel && entries_.at(function).record.takes_slot;
            if (runs_in_step_ && (takes_slot || lockstep_.team_of(*function) != Team::nobody)) {
                obstacles_[function] = lockstep_.rewrite(*function);
            }
        }
        for (const Function* const function : graph_.functions()) {
            std::vector<Variable*> given = rewriter_.rewrite(*function);
            if (function->is_kernel) {
                entries_.at(function).origins = std::move(given);
            }
        }
        ordering_.finish();
        origins_.spread_uses();
        unsigned& shift = shop_.table.variable_shift = Use().shift;
        for (const Variable* const variable : variables) {
            shift = std::min(shift, origins_.use_of(origins_.source_of(variable)).shift);
        }
        for (const Function* const kernel : shop_.unit.kernels) {
            finish(entries_.at(kernel));
        }
    }

private:
    KernelEntry plan(const Function& kernel) {
        KernelEntry entry{.kernel = &kernel, .observes_group = graph_.usage(kernel).group};
        CheckedKernel& record = entry.record;
        const bool has_shadows = runs_in_step_ && has_local_memory(kernel);
        record.marks_local = has_shadows && options_.uninitialized;
        record.stamps_local = has_shadows && options_.races;
        record.takes_slot = record.marks_local || record.stamps_local ||
                            (runs_in_step_ && lockstep_.team_of(kernel) == Team::group);
        return entry;
    }

    void finish(KernelEntry& entry) {
        entry.recalls_pointers = reaches(
            *entry.kernel, [&](const Function& one) { return origins_.holdings_of(one).recalls; });
        entry.record.hides_writes = reaches(
            *entry.kernel, [&](const Function& one) { return rewriter_.hides_accesses(one); });
        entry.record.marks_local = entry.record.marks_local && !entry.record.hides_writes;
        reaches(*entry.kernel, [&](const Function& one) {
            const std::optional<Error>& obstacle = obstacles_[&one];
            entry.record.unchecked_barriers = obstacle ? shop_.describe(*obstacle) : "";
            return obstacle.has_value();
        });
        add_entry(shop_, origins_, std::move(entry));
    }

    Workshop& shop_;
    const Options& options_;
    const CallGraph graph_;
    Origins origins_;
    Ordering ordering_;
    Lockstep lockstep_;
    Rewriter rewriter_;
    bool runs_in_step_;
    std::map<const Function*, KernelEntry> entries_;
    std::map<const Function*, std::optional<Error>> obstacles_;
};

} // namespace

CheckedProgram instrument(Tokens& tokens, const LanguageOptions& language, const Options& options) {
    const std::size_t own_files = tokens.files.size();
    link_runtime(tokens, options);
    std::unique_ptr<Unit> unit = parse(tokens, language);
    if (!unit->errors.empty()) {
        throw Error(unit->errors.front());
    }
    run_passes(*unit);
    hoist_jumping_blocks(*unit);
    Workshop shop(tokens, *unit, own_files, options);
    wrap_called_kernels(shop);
    Instrumenter(shop).run();
    return {std::move(unit), std::move(shop.table)};
}

} // namespace clc::checks
