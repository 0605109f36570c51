# shellcheck shell=bash
# The environment in which Wine runs Kiln, for a shell at the project's top. Wine has Linux's tree as
# the drive Z.
export WINEPREFIX=$PWD/build-windows/wine WINEDEBUG=-all LC_ALL=C.UTF-8
# A crash must not wait for a click, and nothing here needs .NET or a browser.
export WINEDLLOVERRIDES='winedbg.exe,mscoree,mshtml='
unset DISPLAY CUDA_PATH CUDA_HOME CUDA_BIN_PATH CONDA_PREFIX VIRTUAL_ENV
dependencies=Z:$PWD/build-windows/dependencies
export WINEPATH="$dependencies/prefix/compiler;$dependencies/curl/Library/bin"
export PYTHONPATH=$dependencies/wheels
export KILN_TEST_SHARE='\\kiln\share'
export POCL_CACHE_DIR=$PWD/build-windows/pocl
