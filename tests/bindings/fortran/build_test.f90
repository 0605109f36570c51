! Configurations, resolvers, builds, and errors as data.
module build_test
    use harness
    implicit none

    character, parameter :: nl = new_line("a")

    !> Has one header.
    type, extends(kiln_finder) :: shelf
        character(:), allocatable :: header
    contains
        procedure :: find => find_on_shelf
    end type

contains

    subroutine run_build_tests()
        call run("a configuration selects devices", configurations)
        call run("linked sources are built with a resolver", resolvers)
        call run("a compile error has its diagnostics", diagnostics)
        call run("a checked run has its findings", findings)
        call run("a bundle and a device variable are loaded", bundles)
    end subroutine

    subroutine write_file(name, text)
        character(*), intent(in) :: name, text
        integer :: unit
        open (newunit=unit, file=name, status="replace")
        write (unit, "(a)") text
        close (unit)
    end subroutine

    !> Runs the kernel `k`, which takes a buffer of one integer, and returns that buffer.
    type(kiln_buffer) function result_of(built) result(out)
        type(kiln_program), intent(in) :: built
        type(kiln_kernel) :: k
        out = ints([0])
        call kiln_program_get_kernel(built, "k   ", k)
        call keep(k)
        call kiln_queue_launch(queue, k, 1, [kiln_arg(out)])
    end function

    subroutine configurations()
        type(kiln_config) :: config
        type(kiln_runtime) :: other
        type(kiln_device) :: chosen
        type(kiln_device), allocatable :: matches(:)
        type(kiln_device_info) :: its
        call write_file("settings.json", '{"device": "'//info%selector//'"}')
        call kiln_config_load("settings.json", config)
        call kiln_runtime_create(other, config)
        call kiln_runtime_get_device(other, chosen)
        call kiln_device_get_info(chosen, its)
        call check(its%selector == info%selector, "the selector")
        call check(its%memory >= its%max_allocation .and. its%max_group_size > 1, "limits")
        if (its%backend == "host") call check(its%type == KILN_DEVICE_CPU .and. its%doubles, "kind")
        call kiln_release(chosen)
        call kiln_runtime_get_devices(other, matches, info%selector)
        call check(size(matches) == 1, "one match")
        call kiln_device_get_info(matches(1), its)
        call check(its%name == info%name, "the match")
        call kiln_release(matches(1))
        call kiln_runtime_get_device(other, chosen, "name=no such thing", stat, errmsg)
        call check_failure(KILN_ERROR_UNAVAILABLE, "no such thing")
        call kiln_release(other)
        call kiln_release(config)
        call kiln_config_parse('{"devise": 1}', config, stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_CONFIG, "devise")
        call kiln_runtime_create(other, config, stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_HANDLE, "'config' is null")
    end subroutine

    subroutine find_on_shelf(self, name, text, failure)
        class(shelf), intent(in) :: self
        character(*), intent(in) :: name
        character(:), allocatable, intent(out) :: text, failure
        if (name == "base.h") text = self%header
        if (name == "locked.cl") failure = "the shelf is locked"
    end subroutine

    subroutine resolvers()
        type(shelf) :: files
        type(kiln_resolver) :: resolver
        type(kiln_options) :: options
        type(kiln_source) :: parts(2), source
        type(kiln_program) :: built
        files%header = "#define BASE 1000"
        call kiln_resolver_create(files, resolver)
        call keep(resolver)
        deallocate (files%header)
        call kiln_options_create("-D A=7", options)
        call keep(options)
        call kiln_options_add_resolver(options, resolver)
        call write_file("caller.cl", "int f(void); kernel void k(global int* o) { *o = f() + A; }")
        call kiln_source_from_file("caller.cl", parts(1))
        call kiln_source_from_text("#include <base.h>"//nl//"int f(void) { return BASE; }", &
                parts(2))
        call kiln_source_link(parts, source)
        call keep(parts(1))
        call keep(parts(2))
        call keep(source)
        call kiln_device_build(device, source, built, options)
        call keep(built)
        call check_holds(result_of(built), [1007], "the result")
        call kiln_runtime_add_resolver(runtime, resolver)
        call kiln_device_build_file(device, "locked.cl", built, stat=stat, errmsg=errmsg)
        call check_failure(KILN_ERROR_SOURCE_UNREADABLE, "the shelf is locked")
    end subroutine

    subroutine diagnostics()
        type(kiln_program) :: built
        type(kiln_error) :: error
        character(8) :: short
        call kiln_device_build_text(device, nl//"kernel void k() { WHAT; }", built, &
                "-DWHAT=missing", stat, short)
        call kiln_last_error(error)
        call check(stat == KILN_ERROR_COMPILE_FAILED .and. error%status == stat, "the status")
        call check(short == error%message(:8) .and. index(error%log, "missing") > 0, "the texts")
        associate (first => error%diagnostics(1))
            call check(first%severity == KILN_SEVERITY_ERROR .and. first%line == 2, "the line")
            call check(first%file == "source.cl" .and. index(first%message, "missing") > 0, "texts")
        end associate
    end subroutine

    subroutine findings()
        character(*), parameter :: text = &
                "kernel void spill(global int* out) {"//nl//"out[get_global_id(0)] = 1; }"
        type(kiln_config) :: config
        type(kiln_runtime) :: checked
        type(kiln_device) :: its_device
        type(kiln_queue) :: its_queue
        type(kiln_program) :: built
        type(kiln_kernel) :: spill
        type(kiln_buffer) :: out
        type(kiln_error) :: error
        call execute_command_line("mkdir -p kernels")
        call write_file("kernels/spill.cl", text)
        call kiln_config_create(config)
        call kiln_config_set_checks(config, KILN_CHECK_ALL)
        call kiln_config_add_search_path(config, "kernels")
        call kiln_runtime_create(checked, config)
        call kiln_runtime_get_device(checked, its_device, info%selector)
        call kiln_device_get_queue(its_device, its_queue)
        call kiln_device_build_file(its_device, "spill.cl", built)
        call kiln_program_get_kernel(built, "spill", spill)
        call kiln_buffer_create(its_queue, KILN_INT32, 4, out)
        call kiln_queue_launch(its_queue, spill, 5, [kiln_arg(out)])
        call kiln_queue_finish(its_queue, stat, errmsg)
        call check_failure(KILN_ERROR_CHECK_FAILED, "out[4]")
        call kiln_last_error(error)
        associate (first => error%findings(1))
            call check(first%check == KILN_CHECK_BOUNDS .and. first%line == 2, "the place")
            call check(first%kernel == "spill" .and. first%variable == "out", "the names")
            call check(first%index == 4 .and. first%size == 4, "the element")
        end associate
        call keep(config)
        call keep(checked)
        call keep(its_device)
        call keep(its_queue)
        call keep(built)
        call keep(spill)
        call keep(out)
    end subroutine

    !> The module only reads bundles, so this one is made with the functions of C.
    subroutine compile_bundle(source, bundle)
        type(kiln_source), intent(in) :: source
        type(kiln_bundle), intent(out) :: bundle
        interface
            integer(c_int32_t) function c_device_get_target(device, target) &
                    bind(c, name="kiln_device_get_target")
                import
                type(c_ptr), value :: device
                type(c_ptr), intent(out) :: target
            end function
            integer(c_int32_t) function c_bundle_compile(programs, count, targets, target_count, &
                    flags, made) bind(c, name="kiln_bundle_compile")
                import
                type(c_ptr), intent(in) :: programs(*), targets
                integer(c_size_t), value :: count, target_count
                integer(c_int32_t), value :: flags
                type(c_ptr), intent(out) :: made
            end function
        end interface
        type(kiln_bundle) :: target
        call check(c_device_get_target(device%c, target%c) == KILN_OK, "the target")
        call keep(target)
        stat = c_bundle_compile([source%c, c_null_ptr], 1_c_size_t, target%c, 1_c_size_t, 0, &
                bundle%c)
        call check(stat == KILN_OK, "the bundle")
    end subroutine

    subroutine bundles()
        character(*), parameter :: text = &
                "__device__ int base; __global__ void k(int* out) { *out = base + 3; }"
        type(kiln_source) :: source
        type(kiln_bundle) :: bundle
        type(kiln_program) :: built
        type(kiln_buffer) :: variable
        call kiln_bundle_read("absent.kilnbundle", bundle, stat, errmsg)
        call check_failure(KILN_ERROR_SOURCE_UNREADABLE, "absent.kilnbundle")
        if (info%backend == "opencl") then
            call skip("OpenCL takes no CUDA C++")
            return
        end if
        call kiln_source_from_text(text, source, "k.cu")
        call keep(source)
        call compile_bundle(source, bundle)
        call keep(bundle)
        call kiln_runtime_add_bundle(runtime, bundle)
        call kiln_device_load(device, bundle, built)
        call keep(built)
        call kiln_program_get_variable(built, "base", KILN_INT32, variable)
        call keep(variable)
        call kiln_queue_upload(queue, 40, variable)
        call check_holds(result_of(built), [43], "the result")
    end subroutine
end module
