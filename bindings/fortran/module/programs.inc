! Sources, resolvers, builds, kernels and bundles.
module kiln_programs
    use kiln_calls
    use kiln_handles
    implicit none
    private
    public :: kiln_resolver_create, kiln_runtime_add_resolver, kiln_source_from_file, &
            kiln_source_from_text, kiln_source_link, kiln_options_create, &
            kiln_options_add_resolver, kiln_device_build, kiln_device_build_file, &
            kiln_device_build_text, kiln_program_get_kernel, kiln_program_get_variable, &
            kiln_bundle_read, kiln_runtime_add_bundle, kiln_device_load

    !> Extend this to give Kiln sources and headers from a place of your own.
    type, abstract, public :: kiln_finder
    contains
        procedure(find_source), deferred :: find
    end type

    abstract interface
        !> Is called at every build, from any thread. It sets `text` to the contents of the file
        !> `name`, or `failure` to why that can't be read. With neither, the next resolver is asked.
        subroutine find_source(self, name, text, failure)
            import
            class(kiln_finder), intent(in) :: self
            character(*), intent(in) :: name
            character(:), allocatable, intent(out) :: text, failure
        end subroutine
    end interface

    !> What a resolver's `user_data` points to.
    type :: kept_finder
        class(kiln_finder), allocatable :: finder
    end type

    interface
        integer(c_int32_t) function c_lookup_failed(lookup, reason) &
                bind(c, name="kiln_lookup_failed")
            import
            type(c_ptr), value :: lookup
            character(kind=c_char), intent(in) :: reason(*)
        end function
        integer(c_int32_t) function c_runtime_add_resolver(runtime, resolver) &
                bind(c, name="kiln_runtime_add_resolver")
            import
            type(c_ptr), value :: runtime, resolver
        end function
        integer(c_int32_t) function c_source_from_file(name, source) &
                bind(c, name="kiln_source_from_file")
            import
            character(kind=c_char), intent(in), optional :: name(*)
            type(c_ptr), intent(out) :: source
        end function
        integer(c_int32_t) function c_source_from_text(text, name, source) &
                bind(c, name="kiln_source_from_text")
            import
            character(kind=c_char), intent(in), optional :: text(*), name(*)
            type(c_ptr), intent(out) :: source
        end function
        integer(c_int32_t) function c_options_create(text, options) &
                bind(c, name="kiln_options_create")
            import
            character(kind=c_char), intent(in), optional :: text(*)
            type(c_ptr), intent(out) :: options
        end function
        integer(c_int32_t) function c_options_add_resolver(options, resolver) &
                bind(c, name="kiln_options_add_resolver")
            import
            type(c_ptr), value :: options, resolver
        end function
        integer(c_int32_t) function c_device_build_file(device, name, options, program) &
                bind(c, name="kiln_device_build_file")
            import
            type(c_ptr), value :: device
            character(kind=c_char), intent(in), optional :: name(*), options(*)
            type(c_ptr), intent(out) :: program
        end function
        integer(c_int32_t) function c_device_build_text(device, text, options, program) &
                bind(c, name="kiln_device_build_text")
            import
            type(c_ptr), value :: device
            character(kind=c_char), intent(in), optional :: text(*), options(*)
            type(c_ptr), intent(out) :: program
        end function
        integer(c_int32_t) function c_program_get_kernel(program, name, kernel) &
                bind(c, name="kiln_program_get_kernel")
            import
            type(c_ptr), value :: program
            character(kind=c_char), intent(in), optional :: name(*)
            type(c_ptr), intent(out) :: kernel
        end function
        integer(c_int32_t) function c_bundle_read(file, bundle) bind(c, name="kiln_bundle_read")
            import
            character(kind=c_char), intent(in), optional :: file(*)
            type(c_ptr), intent(out) :: bundle
        end function
        integer(c_int32_t) function c_runtime_add_bundle(runtime, bundle) &
                bind(c, name="kiln_runtime_add_bundle")
            import
            type(c_ptr), value :: runtime, bundle
        end function
        integer(c_int32_t) function c_lookup_found(lookup, text, size) &
                bind(c, name="kiln_lookup_found")
            import
            type(c_ptr), value :: lookup
            character(kind=c_char), intent(in) :: text(*)
            integer(c_size_t), value :: size
        end function
        integer(c_int32_t) function c_resolver_create(find, user_data, destroy, resolver) &
                bind(c, name="kiln_resolver_create")
            import
            type(c_funptr), value :: find, destroy
            type(c_ptr), value :: user_data
            type(c_ptr), intent(out) :: resolver
        end function
        integer(c_int32_t) function c_source_link(parts, count, source) &
                bind(c, name="kiln_source_link")
            import
            type(c_ptr), intent(in) :: parts(*)
            integer(c_size_t), value :: count
            type(c_ptr), intent(out) :: source
        end function
        integer(c_int32_t) function c_device_build(device, source, options, program) &
                bind(c, name="kiln_device_build")
            import
            type(c_ptr), value :: device, source, options
            type(c_ptr), intent(out) :: program
        end function
        integer(c_int32_t) function c_program_get_variable(program, name, element, buffer) &
                bind(c, name="kiln_program_get_variable")
            import
            type(c_ptr), value :: program
            character(kind=c_char), intent(in) :: name(*)
            integer(c_int32_t), value :: element
            type(c_ptr), intent(out) :: buffer
        end function
        integer(c_int32_t) function c_device_load(device, bundle, program) &
                bind(c, name="kiln_device_load")
            import
            type(c_ptr), value :: device, bundle
            type(c_ptr), intent(out) :: program
        end function
    end interface

contains

    !> A resolver that asks a copy of `finder`.
    subroutine kiln_resolver_create(finder, resolver, stat, errmsg)
        class(kiln_finder), intent(in) :: finder
        type(kiln_resolver), intent(out) :: resolver
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(kept_finder), pointer :: kept
        allocate (kept)
        allocate (kept%finder, source=finder)
        call report(c_resolver_create(c_funloc(ask_finder), c_loc(kept), &
                c_funloc(destroy_finder), resolver%c), stat, errmsg)
    end subroutine

    recursive function ask_finder(user_data, name, lookup) result(status) bind(c, name="")
        type(c_ptr), value :: user_data, name, lookup
        integer(c_int32_t) :: status
        type(kept_finder), pointer :: kept
        character(:), allocatable :: wanted, text, failure
        call c_f_pointer(user_data, kept)
        call read_text(name, wanted)
        call kept%finder%find(wanted, text, failure)
        status = KILN_OK
        if (allocated(failure)) then
            status = c_lookup_failed(lookup, c_text(failure))
        else if (allocated(text)) then
            status = c_lookup_found(lookup, text, len(text, c_size_t))
        end if
    end function

    recursive subroutine destroy_finder(user_data) bind(c, name="")
        type(c_ptr), value :: user_data
        type(kept_finder), pointer :: kept
        call c_f_pointer(user_data, kept)
        deallocate (kept)
    end subroutine

    !> Adds a resolver, which is asked after those added so far, and before the search paths.
    subroutine kiln_runtime_add_resolver(runtime, resolver, stat, errmsg)
        type(kiln_runtime), intent(in) :: runtime
        type(kiln_resolver), intent(in) :: resolver
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_runtime_add_resolver(runtime%c, resolver%c), stat, errmsg)
    end subroutine

    !> A file or URL, which each build looks up.
    subroutine kiln_source_from_file(name, source, stat, errmsg)
        character(*), intent(in) :: name
        type(kiln_source), intent(out) :: source
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_source_from_file(c_text(name), source%c), stat, errmsg)
    end subroutine

    !> Source text. Messages call it `name`, whose extension gives the language.
    subroutine kiln_source_from_text(text, source, name, stat, errmsg)
        character(*), intent(in) :: text
        type(kiln_source), intent(out) :: source
        character(*), intent(in), optional :: name
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        character(kind=c_char), allocatable :: c_name(:)
        call optional_c_text(name, c_name)
        call report(c_source_from_text(c_text(text), c_name, source%c), stat, errmsg)
    end subroutine

    !> Files of OpenCL C that call each other's functions.
    subroutine kiln_source_link(parts, source, stat, errmsg)
        type(kiln_source), intent(in) :: parts(:)
        type(kiln_source), intent(out) :: source
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_ptr) :: handles(size(parts))
        handles = parts%c
        call report(c_source_link(handles, size(parts, kind=c_size_t), source%c), stat, errmsg)
    end subroutine

    !> Build options from a string such as "-D N=4 -cl-std=CL2.0".
    subroutine kiln_options_create(text, options, stat, errmsg)
        character(*), intent(in) :: text
        type(kiln_options), intent(out) :: options
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_options_create(c_text(text), options%c), stat, errmsg)
    end subroutine

    !> Adds a resolver, which is asked before the runtime's.
    subroutine kiln_options_add_resolver(options, resolver, stat, errmsg)
        type(kiln_options), intent(in) :: options
        type(kiln_resolver), intent(in) :: resolver
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_options_add_resolver(options%c, resolver%c), stat, errmsg)
    end subroutine

    !> Compiles a source, unless a bundle or the cache has the result.
    subroutine kiln_device_build(device, source, program, options, stat, errmsg)
        type(kiln_device), intent(in) :: device
        type(kiln_source), intent(in) :: source
        type(kiln_program), intent(out) :: program
        type(kiln_options), intent(in), optional :: options
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        if (.not. present(options)) then
            call report(c_device_build(device%c, source%c, c_null_ptr, program%c), stat, errmsg)
        else if (is_set(options%c, "options", stat, errmsg)) then
            call report(c_device_build(device%c, source%c, options%c, program%c), stat, errmsg)
        end if
    end subroutine

    !> The same for a file, with the options as a string.
    subroutine kiln_device_build_file(device, name, program, options, stat, errmsg)
        type(kiln_device), intent(in) :: device
        character(*), intent(in) :: name
        type(kiln_program), intent(out) :: program
        character(*), intent(in), optional :: options
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        character(kind=c_char), allocatable :: c_options(:)
        call optional_c_text(options, c_options)
        call report(c_device_build_file(device%c, c_text(name), c_options, program%c), stat, errmsg)
    end subroutine

    !> The same for the text of some OpenCL C.
    subroutine kiln_device_build_text(device, text, program, options, stat, errmsg)
        type(kiln_device), intent(in) :: device
        character(*), intent(in) :: text
        type(kiln_program), intent(out) :: program
        character(*), intent(in), optional :: options
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        character(kind=c_char), allocatable :: c_options(:)
        call optional_c_text(options, c_options)
        call report(c_device_build_text(device%c, c_text(text), c_options, program%c), stat, errmsg)
    end subroutine

    !> The kernel of that name.
    subroutine kiln_program_get_kernel(program, name, kernel, stat, errmsg)
        type(kiln_program), intent(in) :: program
        character(*), intent(in) :: name
        type(kiln_kernel), intent(out) :: kernel
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_program_get_kernel(program%c, c_text(name), kernel%c), stat, errmsg)
    end subroutine

    !> The memory of a CUDA C++ device variable, which must be a `type` or an array of them.
    subroutine kiln_program_get_variable(program, name, type, buffer, stat, errmsg)
        type(kiln_program), intent(in) :: program
        character(*), intent(in) :: name
        integer, intent(in) :: type
        type(kiln_buffer), intent(out) :: buffer
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_program_get_variable(program%c, c_text(name), int(type, c_int32_t), &
                buffer%c), stat, errmsg)
    end subroutine

    !> Reads a file that `kiln bundle` made.
    subroutine kiln_bundle_read(file, bundle, stat, errmsg)
        character(*), intent(in) :: file
        type(kiln_bundle), intent(out) :: bundle
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_bundle_read(c_text(file), bundle%c), stat, errmsg)
    end subroutine

    !> Adds a bundle, whose binaries later builds take in place of compiling.
    subroutine kiln_runtime_add_bundle(runtime, bundle, stat, errmsg)
        type(kiln_runtime), intent(in) :: runtime
        type(kiln_bundle), intent(in) :: bundle
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_runtime_add_bundle(runtime%c, bundle%c), stat, errmsg)
    end subroutine

    !> Loads the one program of a bundle, without looking for its sources.
    subroutine kiln_device_load(device, bundle, program, stat, errmsg)
        type(kiln_device), intent(in) :: device
        type(kiln_bundle), intent(in) :: bundle
        type(kiln_program), intent(out) :: program
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_device_load(device%c, bundle%c, program%c), stat, errmsg)
    end subroutine
end module
