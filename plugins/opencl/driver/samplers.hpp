#pragma once

#include "backend_kit/image_codes.hpp"
#include "opencl/driver/api.hpp"

#include <map>
#include <mutex>

namespace kiln::opencl {

/// A context's sampler objects, each made when it is first passed.
class Samplers {
public:
    cl_sampler get(cl_context context, const Sampler& sampler) {
        const std::lock_guard lock(mutex_);
        OwnedSampler& handle = handles_[kit::sampler_code(sampler)];
        if (!handle) {
            handle = create<OwnedSampler>(
                clCreateSampler, "clCreateSampler", context, cl_bool{sampler.normalized ? 1U : 0U},
                CL_ADDRESS_NONE + static_cast<cl_addressing_mode>(sampler.addressing),
                CL_FILTER_NEAREST + static_cast<cl_filter_mode>(sampler.filter));
        }
        return handle.get();
    }

private:
    std::mutex mutex_;
    std::map<unsigned, OwnedSampler> handles_;
};

} // namespace kiln::opencl
