! Configurations, runtimes and devices.
module kiln_devices
    use kiln_calls
    use kiln_handles
    implicit none
    private
    public :: kiln_config_create, kiln_config_load, kiln_config_parse, kiln_config_set_checks, &
            kiln_config_add_search_path, kiln_runtime_create, kiln_runtime_get_device, &
            kiln_runtime_get_devices, kiln_device_get_info, kiln_device_get_queue, &
            kiln_device_create_queue

    !> What a device is and can take. Sizes of memory are in bytes.
    type, public :: kiln_device_info
        character(:), allocatable :: selector, backend, name, vendor, driver, uuid
        integer :: type = KILN_DEVICE_GPU
        integer(c_int64_t) :: memory = 0, max_allocation = 0, local_memory = 0
        integer :: compute_units = 0, max_group_size = 0
        logical :: doubles = .false., images = .false., shares_host_memory = .false.
    end type

    type, bind(c) :: c_device_info
        integer(c_size_t) :: struct_size
        type(c_ptr) :: selector, backend, name, vendor, driver, uuid, features
        integer(c_size_t) :: feature_count, memory, max_allocation, local_memory, &
                constant_memory, compute_units, max_group_size, max_group_extent(3), &
                slice_alignment, max_image_2d(2), max_image_3d(3)
        integer(c_int32_t) :: type, doubles, shares_host_memory
    end type

    interface
        integer(c_int32_t) function c_config_load(file, config) bind(c, name="kiln_config_load")
            import
            character(kind=c_char), intent(in), optional :: file(*)
            type(c_ptr), intent(out) :: config
        end function
        integer(c_int32_t) function c_config_parse(json, folder, config) &
                bind(c, name="kiln_config_parse")
            import
            character(kind=c_char), intent(in), optional :: json(*), folder(*)
            type(c_ptr), intent(out) :: config
        end function
        integer(c_int32_t) function c_config_add_search_path(config, path) &
                bind(c, name="kiln_config_add_search_path")
            import
            type(c_ptr), value :: config
            character(kind=c_char), intent(in) :: path(*)
        end function
        integer(c_int32_t) function c_runtime_create(config, runtime) &
                bind(c, name="kiln_runtime_create")
            import
            type(c_ptr), value :: config
            type(c_ptr), intent(out) :: runtime
        end function
        integer(c_int32_t) function c_runtime_get_device(runtime, selector, device) &
                bind(c, name="kiln_runtime_get_device")
            import
            type(c_ptr), value :: runtime
            character(kind=c_char), intent(in), optional :: selector(*)
            type(c_ptr), intent(out) :: device
        end function
        integer(c_int32_t) function c_device_get_info(device, info) &
                bind(c, name="kiln_device_get_info")
            import
            type(c_ptr), value :: device
            type(c_ptr), intent(out) :: info
        end function
        integer(c_int32_t) function c_device_get_queue(device, queue) &
                bind(c, name="kiln_device_get_queue")
            import
            type(c_ptr), value :: device
            type(c_ptr), intent(out) :: queue
        end function
        integer(c_int32_t) function c_device_create_queue(device, queue) &
                bind(c, name="kiln_device_create_queue")
            import
            type(c_ptr), value :: device
            type(c_ptr), intent(out) :: queue
        end function
        integer(c_int32_t) function c_config_create(config) bind(c, name="kiln_config_create")
            import
            type(c_ptr), intent(out) :: config
        end function
        integer(c_int32_t) function c_config_set_checks(config, checks) &
                bind(c, name="kiln_config_set_checks")
            import
            type(c_ptr), value :: config
            integer(c_int32_t), value :: checks
        end function
        integer(c_int32_t) function c_runtime_get_devices(runtime, selector, devices, capacity, &
                count) bind(c, name="kiln_runtime_get_devices")
            import
            type(c_ptr), value :: runtime
            character(kind=c_char), intent(in), optional :: selector(*)
            type(c_ptr), intent(out), optional :: devices(*)
            integer(c_size_t), value :: capacity
            integer(c_size_t), intent(out) :: count
        end function
    end interface

contains

    !> Reads the defaults, then the user's file, then the file in KILN_CONFIG, then the environment.
    subroutine kiln_config_create(config, stat, errmsg)
        type(kiln_config), intent(out) :: config
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_config_create(config%c), stat, errmsg)
    end subroutine

    !> The same layers, with `file` in the place of KILN_CONFIG.
    subroutine kiln_config_load(file, config, stat, errmsg)
        character(*), intent(in) :: file
        type(kiln_config), intent(out) :: config
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_config_load(c_text(file), config%c), stat, errmsg)
    end subroutine

    !> The same from JSON text, whose relative paths count from the working directory.
    subroutine kiln_config_parse(json, config, stat, errmsg)
        character(*), intent(in) :: json
        type(kiln_config), intent(out) :: config
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_config_parse(c_text(json), config=config%c), stat, errmsg)
    end subroutine

    !> Sets the mistakes to look for, such as KILN_CHECK_ALL.
    subroutine kiln_config_set_checks(config, checks, stat, errmsg)
        type(kiln_config), intent(in) :: config
        integer, intent(in) :: checks
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_config_set_checks(config%c, int(checks, c_int32_t)), stat, errmsg)
    end subroutine

    !> Adds a folder or URL to search for sources.
    subroutine kiln_config_add_search_path(config, path, stat, errmsg)
        type(kiln_config), intent(in) :: config
        character(*), intent(in) :: path
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_config_add_search_path(config%c, c_text(path)), stat, errmsg)
    end subroutine

    !> Makes a runtime with a copy of `config`, or else with what kiln_config_create reads.
    subroutine kiln_runtime_create(runtime, config, stat, errmsg)
        type(kiln_runtime), intent(out) :: runtime
        type(kiln_config), intent(in), optional :: config
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        if (.not. present(config)) then
            call report(c_runtime_create(c_null_ptr, runtime%c), stat, errmsg)
        else if (is_set(config%c, "config", stat, errmsg)) then
            call report(c_runtime_create(config%c, runtime%c), stat, errmsg)
        end if
    end subroutine

    !> The best match for a selector such as "cuda:1", or else the default device.
    subroutine kiln_runtime_get_device(runtime, device, selector, stat, errmsg)
        type(kiln_runtime), intent(in) :: runtime
        type(kiln_device), intent(out) :: device
        character(*), intent(in), optional :: selector
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        character(kind=c_char), allocatable :: text(:)
        call optional_c_text(selector, text)
        call report(c_runtime_get_device(runtime%c, text, device%c), stat, errmsg)
    end subroutine

    !> All devices, or all that match. Release each.
    subroutine kiln_runtime_get_devices(runtime, devices, selector, stat, errmsg)
        type(kiln_runtime), intent(in) :: runtime
        type(kiln_device), allocatable, intent(out) :: devices(:)
        character(*), intent(in), optional :: selector
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        character(kind=c_char), allocatable :: text(:)
        type(c_ptr), allocatable :: found(:)
        integer(c_size_t) :: count
        integer(c_int32_t) :: status
        call optional_c_text(selector, text)
        status = c_runtime_get_devices(runtime%c, text, capacity=0_c_size_t, count=count)
        allocate (found(count), devices(count))
        if (status == KILN_OK) then
            status = c_runtime_get_devices(runtime%c, text, found, size(found, kind=c_size_t), &
                    count)
            devices(:)%c = found
        end if
        call report(status, stat, errmsg)
    end subroutine

    !> A copy of the device's description.
    subroutine kiln_device_get_info(device, info, stat, errmsg)
        type(kiln_device), intent(in) :: device
        type(kiln_device_info), intent(out) :: info
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_ptr) :: address
        type(c_device_info), pointer :: given
        call report(c_device_get_info(device%c, address), stat, errmsg)
        if (.not. c_associated(address)) return
        call c_f_pointer(address, given)
        call read_text(given%selector, info%selector)
        call read_text(given%backend, info%backend)
        call read_text(given%name, info%name)
        call read_text(given%vendor, info%vendor)
        call read_text(given%driver, info%driver)
        call read_text(given%uuid, info%uuid)
        info%type = given%type
        info%memory = given%memory
        info%max_allocation = given%max_allocation
        info%local_memory = given%local_memory
        info%compute_units = int(given%compute_units)
        info%max_group_size = int(given%max_group_size)
        info%doubles = given%doubles /= 0
        info%images = given%max_image_2d(1) /= 0
        info%shares_host_memory = given%shares_host_memory /= 0
    end subroutine

    !> A new handle to the device's default queue.
    subroutine kiln_device_get_queue(device, queue, stat, errmsg)
        type(kiln_device), intent(in) :: device
        type(kiln_queue), intent(out) :: queue
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_device_get_queue(device%c, queue%c), stat, errmsg)
    end subroutine

    !> Makes another queue. Work on different queues is unordered, unless events order it.
    subroutine kiln_device_create_queue(device, queue, stat, errmsg)
        type(kiln_device), intent(in) :: device
        type(kiln_queue), intent(out) :: queue
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_device_create_queue(device%c, queue%c), stat, errmsg)
    end subroutine
end module
