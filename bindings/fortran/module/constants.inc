! The constants of <kiln/kiln.h>, which describes each.
module kiln_constants
    implicit none

    !> The values of `stat`.
    integer, parameter :: KILN_OK = 0
    integer, parameter :: KILN_ERROR_INVALID_CONFIG = 1
    integer, parameter :: KILN_ERROR_PLUGIN_FAILURE = 2
    integer, parameter :: KILN_ERROR_UNAVAILABLE = 3
    integer, parameter :: KILN_ERROR_SOURCE_NOT_FOUND = 4
    integer, parameter :: KILN_ERROR_SOURCE_UNREADABLE = 5
    integer, parameter :: KILN_ERROR_LIMIT_EXCEEDED = 6
    integer, parameter :: KILN_ERROR_COMPILE_FAILED = 7
    integer, parameter :: KILN_ERROR_UNKNOWN_KERNEL = 8
    integer, parameter :: KILN_ERROR_INVALID_ARGUMENT = 9
    integer, parameter :: KILN_ERROR_INVALID_RANGE = 10
    integer, parameter :: KILN_ERROR_OUT_OF_MEMORY = 11
    integer, parameter :: KILN_ERROR_DEVICE_LOST = 12
    integer, parameter :: KILN_ERROR_DRIVER_FAILURE = 13
    integer, parameter :: KILN_ERROR_BUNDLE_DAMAGED = 14
    integer, parameter :: KILN_ERROR_BUNDLE_UNFIT = 15
    integer, parameter :: KILN_ERROR_CHECK_FAILED = 16
    integer, parameter :: KILN_ERROR_INVALID_HANDLE = 100
    integer, parameter :: KILN_ERROR_CALLBACK_FAILED = 101
    integer, parameter :: KILN_ERROR_UNEXPECTED = 102

    !> How serious a compiler's message is.
    integer, parameter :: KILN_SEVERITY_NOTE = 0
    integer, parameter :: KILN_SEVERITY_WARNING = 1
    integer, parameter :: KILN_SEVERITY_ERROR = 2

    !> The mistakes that a checked run looks for; join them with `ior`.
    integer, parameter :: KILN_CHECK_BOUNDS = 1
    integer, parameter :: KILN_CHECK_UNINITIALIZED = 2
    integer, parameter :: KILN_CHECK_RACES = 4
    integer, parameter :: KILN_CHECK_BARRIERS = 8
    integer, parameter :: KILN_CHECK_ARITHMETIC = 16
    integer, parameter :: KILN_CHECK_QUEUES = 32
    integer, parameter :: KILN_CHECK_ALL = -1

    !> The types of values and of elements.
    integer, parameter :: KILN_BYTES = 1
    integer, parameter :: KILN_BOOL = 2
    integer, parameter :: KILN_INT8 = 3
    integer, parameter :: KILN_UINT8 = 4
    integer, parameter :: KILN_INT16 = 5
    integer, parameter :: KILN_UINT16 = 6
    integer, parameter :: KILN_INT32 = 7
    integer, parameter :: KILN_UINT32 = 8
    integer, parameter :: KILN_INT64 = 9
    integer, parameter :: KILN_UINT64 = 10
    integer, parameter :: KILN_FLOAT16 = 11
    integer, parameter :: KILN_FLOAT32 = 12
    integer, parameter :: KILN_FLOAT64 = 13
    integer, parameter :: KILN_COMPLEX_FLOAT32 = 14
    integer, parameter :: KILN_COMPLEX_FLOAT64 = 15

    !> The kinds of processor.
    integer, parameter :: KILN_DEVICE_GPU = 0
    integer, parameter :: KILN_DEVICE_CPU = 1
    integer, parameter :: KILN_DEVICE_ACCELERATOR = 2

    !> What the host will do with a mapped buffer.
    integer, parameter :: KILN_MAP_READ = 0
    integer, parameter :: KILN_MAP_WRITE = 1
    integer, parameter :: KILN_MAP_READ_WRITE = 2

    !> The channels of a pixel.
    integer, parameter :: KILN_CHANNELS_R = 1
    integer, parameter :: KILN_CHANNELS_RG = 2
    integer, parameter :: KILN_CHANNELS_RGBA = 4
    integer, parameter :: KILN_CHANNELS_BGRA = 5
    integer, parameter :: KILN_CHANNELS_ARGB = 6
    integer, parameter :: KILN_CHANNELS_SRGBA = 7
    integer, parameter :: KILN_CHANNELS_SBGRA = 8

    !> How a channel is stored.
    integer, parameter :: KILN_CHANNEL_SNORM8 = 0
    integer, parameter :: KILN_CHANNEL_SNORM16 = 1
    integer, parameter :: KILN_CHANNEL_UNORM8 = 2
    integer, parameter :: KILN_CHANNEL_UNORM16 = 3
    integer, parameter :: KILN_CHANNEL_INT8 = 4
    integer, parameter :: KILN_CHANNEL_INT16 = 5
    integer, parameter :: KILN_CHANNEL_INT32 = 6
    integer, parameter :: KILN_CHANNEL_UINT8 = 7
    integer, parameter :: KILN_CHANNEL_UINT16 = 8
    integer, parameter :: KILN_CHANNEL_UINT32 = 9
    integer, parameter :: KILN_CHANNEL_FLOAT16 = 10
    integer, parameter :: KILN_CHANNEL_FLOAT32 = 11

    !> One way of addressing, to which the last two may be added.
    integer, parameter :: KILN_SAMPLER_ADDRESS_NONE = 0
    integer, parameter :: KILN_SAMPLER_CLAMP_TO_EDGE = 1
    integer, parameter :: KILN_SAMPLER_CLAMP = 2
    integer, parameter :: KILN_SAMPLER_REPEAT = 3
    integer, parameter :: KILN_SAMPLER_MIRRORED_REPEAT = 4
    integer, parameter :: KILN_SAMPLER_NORMALIZED = 16
    integer, parameter :: KILN_SAMPLER_LINEAR = 32

    !> The order of a sort.
    integer, parameter :: KILN_ASCENDING = 0
    integer, parameter :: KILN_DESCENDING = 1

    !> The direction of a Fourier transform.
    integer, parameter :: KILN_FORWARD = 0
    integer, parameter :: KILN_INVERSE = 1
end module
