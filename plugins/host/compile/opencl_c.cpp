#include "host/compile/opencl_c.hpp"

#include "backend_kit/front_end.hpp"
#include "backend_kit/signatures.hpp"
#include "base/processes/this_process.hpp"
#include "compiler/analysis/effects.hpp"
#include "compiler/emit/cpp/translate.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/passes/work_groups/split.hpp"

#include <future>

namespace kiln::host {
namespace {

std::size_t declared_local_memory(const clc::Function& kernel) {
    clc::EffectFinder effects;
    std::size_t size = 0;
    for (const clc::Variable* const variable : effects.of(*kernel.body).declared) {
        const bool is_local = innermost(variable->type).space == clc::AddressSpace::local;
        size += is_local ? size_of(variable->type).value_or(0) : 0;
    }
    return size;
}

EntryPoint entry_of(const clc::cpp::EntryPoint& kernel, const clc::Unit& unit) {
    const auto split = unit.group_functions.find(kernel.function);
    const bool is_split = split != unit.group_functions.end();
    EntryPoint entry{.symbol = kernel.symbol,
                     .form = kernel.usage.group ? EntryPoint::Form::grouped
                                                : EntryPoint::Form::shapeless,
                     .required_group = kernel.function->required_group,
                     .local_memory = declared_local_memory(*kernel.function),
                     .item_memory = is_split ? split->second.item_memory : 0};
    entry.takes_partial_groups = unit.language.allows_partial_groups();
    if ((kernel.usage.waits || kernel.usage.needs_stack) && !is_split) {
        entry.form = EntryPoint::Form::waiting;
    }
    return entry;
}

constexpr const char* input = "translation.cpp";

/// Each kernel takes a compiler a while, so several compilers share those of a program. The library
/// is empty if that fails.
std::string compile_in_parts(const CompileFolder& folder, const Words& options, std::size_t kernels,
                             std::string& log) {
    // More would mostly read the same text again, and builds may already run side by side.
    constexpr std::size_t most_parts = 8;
    const std::size_t parts = std::min({kernels, base::usable_cores(), most_parts});
    if (parts <= 1) {
        return folder.link(options, {input}, log);
    }
    Words objects;
    std::vector<std::string> logs(parts);
    std::vector<std::future<bool>> runs;
    for (std::size_t part = 0; part < parts; ++part) {
        const Words more{"-DKILN_PARTS=" + std::to_string(parts),
                         "-DKILN_PART=" + std::to_string(part),
                         "-c",
                         input,
                         "-o",
                         objects.emplace_back(std::to_string(part) + ".o")};
        runs.push_back(std::async(
            std::launch::async, [&, part, more] { return folder.run(options, more, logs[part]); }));
    }
    for (std::size_t part = 0; part < parts; ++part) {
        if (!runs[part].get()) {
            log += logs[part];
            return "";
        }
    }
    return folder.link(options, objects, log);
}

void compile_translation(const Job& job, const Words& raw_options, const std::string& source,
                         bool may_contract, Module& module) {
    const CompileFolder folder(job.compiler, *job.request.sources);
    folder.write(input, source);
    for (const Instructions instructions : job.instructions) {
        Words options = job.compiler.options_for(job.request, instructions);
        // What the compiler could warn of is in code that the user never wrote.
        options.insert(options.end(),
                       {"-std=c++20", "-w", "-Wno-narrowing", "-include", "kiln/opencl_c.cuh"});
        // In code with no vectors of its own, packing neighbouring scalars mostly costs time.
        if (source.find(" Vec {") == std::string::npos) {
            options.emplace_back("-fno-tree-slp-vectorize");
        }
        if (!may_contract) {
            options.emplace_back("-ffp-contract=off");
        }
        options.insert(options.end(), raw_options.begin(), raw_options.end());
        std::string library = compile_in_parts(folder, options, module.kernels.size(), module.log);
        if (library.empty()) {
            module.libraries.clear();
            break;
        }
        module.libraries[instructions] = std::move(library);
        if (job.request.listing == "assembly" && folder.run(options, {"-S", input}, module.log)) {
            module.listing = folder.read("translation.s");
        }
    }
    module.diagnostics = diagnostics_in(module.log);
    for (Diagnostic& diagnostic : module.diagnostics) {
        // The line is the user's, but the column is that of the translation.
        diagnostic.column = 0;
    }
}

} // namespace

Module compile_opencl_c(const Job& job) {
    const plugin::CompileRequest& request = job.request;
    Words raw_options = job.raw_options;
    clc::MacroDefinitions macros =
        kit::translation_macros({{"KILN_HOST", "1"}}, request, raw_options);
    Module module;
    const kit::FrontEndLog log = kit::run_front_end(
        request, std::move(macros), module.check_table,
        [&](const clc::Tokens& tokens, clc::Unit& unit) {
            clc::guard_divisions(unit);
            // For a debugger, a work-item stays one call with the user's own variables.
            // Checks can't be vectorised, and cutting them up would only make the build slow.
            if (!request.debug && !request.checks.any()) {
                clc::narrow_ids(unit);
                clc::split_at_barriers(unit);
            }
            const clc::cpp::Translation translation =
                clc::cpp::translate(tokens, unit, {.target = clc::cpp::Target::host});
            for (const clc::cpp::EntryPoint& kernel : translation.kernels) {
                module.kernels.push_back(
                    {kit::signature_of(*kernel.function, tokens), entry_of(kernel, unit)});
            }
            for (Variable& variable : kit::hidden_variables(unit)) {
                module.variables.push_back({std::move(variable), ""});
            }
            if (request.listing == "source") {
                module.listing = translation.source;
            }
            compile_translation(job, raw_options, translation.source, unit.may_contract, module);
        });
    module.log.insert(0, log.text);
    module.diagnostics.insert(module.diagnostics.begin(), log.diagnostics.begin(),
                              log.diagnostics.end());
    return module;
}

} // namespace kiln::host
