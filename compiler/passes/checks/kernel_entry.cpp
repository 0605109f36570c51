#include "compiler/passes/checks/kernel_entry.hpp"

#include "compiler/passes/checks/protocol.hpp"

#include <algorithm>

namespace clc::checks {
namespace {

class EntryWriter {
public:
    EntryWriter(Workshop& shop, Origins& origins, KernelEntry& entry)
        : shop_(shop), origins_(origins), entry_(entry), record_(entry.record),
          own_(origins.holdings_of(*entry.kernel)), parameters_(entry.kernel->parameters) {}

    void run() {
        describe();
        start();
        std::size_t pointers = 0;
        for (const Variable* const parameter : parameters_) {
            if (parameter->type->is(Type::Kind::pointer)) {
                declare_origin(*parameter, pointers++);
            }
        }
        const Statements& rest = entry_.kernel->body->children;
        body_.insert(body_.end(), rest.begin(), rest.end());
        if (record_.takes_slot) {
            shop_.run("return_slot", {shop_.state()}, body_);
        }
        shop_.function().body = &shop_.block(std::move(body_));
    }

private:
    void describe() {
        record_.name = entry_.kernel->name;
        record_.local_bytes = own_.local_bytes;
        record_.local_shift = Use().shift;
        const auto add_local = [&](const Variable* object) {
            record_.local_shift =
                std::min(record_.local_shift, origins_.use_of(origins_.source_of(object)).shift);
        };
        std::ranges::for_each(own_.locals, add_local);
        for (const Variable* const parameter : parameters_) {
            record_.parameters.push_back(origins_.use_of(origins_.source_of(parameter)));
            if (parameter->type->is(Type::Kind::pointer) &&
                space_behind(*parameter->type.type) == AddressSpace::local) {
                add_local(parameter);
            }
        }
    }

    /// A new parameter, of the type that the runtime's function takes there.
    Node hidden(const std::string& name, const std::string& function, std::size_t index) {
        const Variable& parameter = shop_.variable(name, shop_.parameter_of(function, index), {});
        shop_.function().parameters.push_back(&parameter);
        return shop_.use(parameter);
    }

    void start() {
        const Node report = hidden("report", "start", 1);
        const Node scratch = hidden("scratch", "start", 2);
        const Node layout = hidden("layout", "start", 3);
        Variable& state = Workshop::own(shop_.state_variable());
        state.initializer =
            shop_.typing.prefix({}, "&", shop_.keep(shop_.zero(*state.type->element.type), body_));
        body_.push_back(shop_.declare(state));
        shop_.run("start",
                  {shop_.state(), report, scratch, layout, shop_.number(record_.local_shift),
                   shop_.number(shop_.table.variable_shift)},
                  body_);
        if (entry_.observes_group) {
            shop_.run("start_in_group", {shop_.state()}, body_);
        }
        if (record_.takes_slot) {
            shop_.run("take_slot",
                      {shop_.state(), scratch, layout, shop_.integer(record_.marks_local ? 1 : 0),
                       shop_.integer(record_.stamps_local ? 1 : 0)},
                      body_);
        }
        if (entry_.recalls_pointers) {
            const std::size_t pinned = own_.locals.size() + entry_.origins.size();
            const QualifiedType known{shop_.parameter_of("use_table", 1)->element.type};
            const Node table = shop_.temporary(
                *shop_.unit.types.array_of(known, pinned + max_remembered), nullptr, body_);
            shop_.run("use_table", {shop_.state(), table, shop_.number(pinned)}, body_);
        }
    }

    void declare_origin(const Variable& parameter, std::size_t number) {
        const AddressSpace space = space_behind(*parameter.type.type);
        const Node start = shop_.wide(shop_.use(parameter));
        const Node object =
            shop_.number(origins_.add_object(parameter.name, parameter.type->element));
        const Node layout = hidden(parameter.name + "_layout", "buffer_origin", 4);
        const auto field = [&](const char* name) {
            return shop_.typing.member({Token::Kind::identifier, name}, layout);
        };
        Variable& origin = *entry_.origins[number];
        origin.initializer =
            space == AddressSpace::local
                ? shop_.call("local_origin",
                             {shop_.state(), start, field("size"), object, field("offset")})
                : shop_.call("buffer_origin",
                             {shop_.state(), start, object,
                              hidden(parameter.name + "_marks", "buffer_origin", 3), layout});
        body_.push_back(shop_.declare(origin));
        if (entry_.recalls_pointers) {
            shop_.run("pin",
                      {shop_.state(), shop_.number(own_.locals.size() + number),
                       shop_.number(static_cast<std::size_t>(space)), shop_.use(origin)},
                      body_);
        }
    }

    Workshop& shop_;
    Origins& origins_;
    const KernelEntry& entry_;
    CheckedKernel& record_;
    const Origins::Holdings& own_;
    /// The user's own.
    const std::vector<const Variable*> parameters_;
    Statements body_;
};

} // namespace

void add_entry(Workshop& shop, Origins& origins, KernelEntry entry) {
    shop.enter(*entry.kernel);
    EntryWriter(shop, origins, entry).run();
    shop.table.kernels.push_back(std::move(entry.record));
}

} // namespace clc::checks
