# Cross-compiles for Windows x64 on Debian, against MinGW-w64's headers and libraries. The compiler is
# Clang, with which a build and above all its links take a fraction of the time.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

set(triple x86_64-w64-mingw32)
execute_process(COMMAND ${triple}-g++-posix -print-libgcc-file-name
    OUTPUT_VARIABLE libgcc COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH gcc_folder)

set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_ASM_COMPILER clang-19)
set(CMAKE_RC_COMPILER ${triple}-windres)
foreach(language C CXX ASM)
    set(CMAKE_${language}_COMPILER_TARGET ${triple})
endforeach()
# Debian also has a libstdc++ without threads, which Clang might find first. Both were built for GCC's
# kind of thread_local.
set(headers "${gcc_folder}/include/c++")
set(CMAKE_CXX_FLAGS_INIT
    "-femulated-tls -nostdinc++ -isystem ${headers} -isystem ${headers}/${triple} -isystem ${headers}/backward")
# MinGW-w64 10's <intrin.h> includes two headers of Clang's, of which one clashes with it, and one
# is deprecated. So is a function that libstdc++ 12 calls itself.
string(APPEND CMAKE_CXX_FLAGS_INIT " -D__CPUID_H -D_MM3DNOW_H_INCLUDED -Wno-deprecated-declarations")
foreach(kind EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT "-fuse-ld=lld -pthread -L${gcc_folder}")
endforeach()
set(KILN_RUNTIME_FOLDERS "${gcc_folder}" /usr/${triple}/lib)

list(APPEND CMAKE_FIND_ROOT_PATH /usr/${triple})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
