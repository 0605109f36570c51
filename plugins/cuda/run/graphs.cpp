#include "cuda/run/graphs.hpp"

#include "cuda/run/kernel.hpp"
#include "cuda/run/memory.hpp"
#include "cuda/run/queue.hpp"

#include <cstring>
#include <variant>

namespace kiln::cuda {
namespace {

using plugin::Status;
using Node = std::variant<Grid, CUDA_MEMCPY3D, CUDA_MEMSET_NODE_PARAMS_v1>;

/// Owns the driver's graph, in which each node depends on the one before it.
class Chain {
public:
    explicit Chain(const Context& context) : context_(context), driver_(context.driver) {
        context.check(driver_.graph_create(&graph_, 0), "cuGraphCreate");
    }
    Chain(const Chain&) = delete;
    Chain& operator=(const Chain&) = delete;
    ~Chain() {
        context_.release([&] {
            if (executable_ != nullptr) {
                driver_.graph_exec_destroy(executable_);
            }
            driver_.graph_destroy(graph_);
        });
    }

    void add(Node& node) {
        const CUgraphNode* const last = handles_.empty() ? nullptr : &handles_.back();
        const std::size_t count = handles_.empty() ? 0 : 1;
        CUgraphNode handle = nullptr;
        CUresult result = CUDA_SUCCESS;
        if (auto* const grid = std::get_if<Grid>(&node)) {
            result = driver_.graph_add_kernel(&handle, graph_, last, count, &grid->parameters());
        } else if (const auto* const copy = std::get_if<CUDA_MEMCPY3D>(&node)) {
            result =
                driver_.graph_add_memcpy(&handle, graph_, last, count, copy, context_.handle());
        } else {
            result = driver_.graph_add_memset(&handle, graph_, last, count,
                                              &std::get<CUDA_MEMSET_NODE_PARAMS_v1>(node),
                                              context_.handle());
        }
        context_.check(result, "cuGraphAddNode");
        handles_.push_back(handle);
    }

    void instantiate() {
        context_.check(driver_.graph_instantiate(&executable_, graph_, 0), "cuGraphInstantiate");
    }

    /// Gives a kernel's node new arguments. False if the driver can't do that in place.
    bool change(std::size_t node, Grid& grid) const {
        return driver_.graph_exec_set_kernel(executable_, handles_[node], &grid.parameters()) ==
               CUDA_SUCCESS;
    }

    void launch(CUstream stream) const {
        context_.check(driver_.graph_launch(executable_, stream), "cuGraphLaunch");
    }

private:
    const Context& context_;
    const Driver& driver_;
    CUgraph graph_ = nullptr;
    CUgraphExec executable_ = nullptr;
    std::vector<CUgraphNode> handles_;
};

/// The driver's graph is made at the first replay after a step was added.
class Graph final : public plugin::Graph {
public:
    explicit Graph(const Context& context) : context_(context) {}

    Status launch(plugin::Kernel& kernel, const plugin::Launch& launch) noexcept override {
        return plugin::guard([&] {
            std::vector<Grid> grids = static_cast<Kernel&>(kernel).grids(launch);
            first_nodes_.push_back(nodes_.size());
            for (Grid& grid : grids) {
                add(std::move(grid));
            }
        });
    }

    Status copy(plugin::Memory& from, plugin::Memory& to,
                const plugin::Transfer& transfer) noexcept override {
        CUDA_MEMCPY3D copy{};
        copy.srcMemoryType = CU_MEMORYTYPE_DEVICE;
        copy.srcDevice = address_of(from) + transfer.from_offset;
        copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
        copy.dstDevice = address_of(to) + transfer.to_offset;
        copy.WidthInBytes = transfer.row_size;
        copy.Height = 1;
        copy.Depth = 1;
        return plugin::guard([&] { add(copy); });
    }

    Status fill(plugin::Memory& to, std::size_t offset, std::size_t size,
                std::span<const std::byte> pattern) noexcept override {
        CUDA_MEMSET_NODE_PARAMS_v1 fill{};
        fill.dst = address_of(to) + offset;
        std::memcpy(&fill.value, pattern.data(), pattern.size());
        fill.elementSize = static_cast<unsigned>(pattern.size());
        fill.width = size / pattern.size();
        fill.height = 1;
        return plugin::guard([&] { add(fill); });
    }

    Status change_launch(std::size_t number, plugin::Kernel& kernel,
                         const plugin::Launch& launch) noexcept override {
        return context_.run([&] {
            std::size_t node = first_nodes_[number];
            for (Grid& grid : static_cast<Kernel&>(kernel).grids(launch)) {
                if (chain_ && !chain_->change(node, grid)) {
                    chain_.reset();
                }
                nodes_[node++] = std::move(grid);
            }
        });
    }

    Status replay(plugin::Queue& queue) noexcept override {
        return context_.run([&] {
            if (!chain_) {
                auto chain = std::make_unique<Chain>(context_);
                for (Node& node : nodes_) {
                    chain->add(node);
                }
                chain->instantiate();
                chain_ = std::move(chain);
            }
            chain_->launch(stream_of(queue));
        });
    }

private:
    void add(Node node) {
        nodes_.push_back(std::move(node));
        chain_.reset();
    }

    const Context& context_;
    std::vector<Node> nodes_;
    /// For each launch, the index in `nodes_` of its first grid.
    std::vector<std::size_t> first_nodes_;
    std::unique_ptr<Chain> chain_;
};

class Graphs final : public plugin::Graphs {
public:
    explicit Graphs(const Context& context) : context_(context) {}

    Status create_graph(std::unique_ptr<plugin::Graph>& graph) noexcept override {
        return plugin::guard([&] { graph = std::make_unique<Graph>(context_); });
    }

private:
    const Context& context_;
};

} // namespace

std::unique_ptr<plugin::Graphs> make_graphs(const Context& context) {
    return std::make_unique<Graphs>(context);
}

} // namespace kiln::cuda
