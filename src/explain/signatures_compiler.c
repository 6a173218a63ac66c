/* The host compiler on Linux, and the C and C++ libraries that come with it. */
#include "tables.h"

/* clang-format off */
const cd_signature cd_compiler_signatures[] = {
    {CD_HOST_COMPILER_MISSING, ROOT, "{cannot execute|error trying to exec} 'cc1plus'", NULL, "the gcc that nvcc runs has no C++ part"},
    {CD_HOST_COMPILER_MISSING, ROOT, "'cc1plus' {:|} * {execvp|posix_spawnp}", NULL, "the gcc that nvcc runs has no C++ part"},
    {CD_HOST_COMPILER_MISSING, CAUSE, "!{/bin/|-} ~ {gcc|g++|c++} : <absent>", "!finished"},
    {CD_HOST_COMPILER_MISSING, CAUSE, "{Cannot find compiler|No such file or directory:} {gcc|g++|c++} ~", "!windows"},
    {CD_HOST_COMPILER_MISSING, CAUSE, "Command '['which', {c++|g++} ]' returned non-zero"},
    {CD_HOST_COMPILER_MISSING, SYMPTOM, "No CMAKE_CXX_COMPILER could be found", "!windows"},
    {CD_HOST_COMPILER_MISSING, CAUSE, "{cuda_runtime.h|math_functions.h|common_functions.h|cuda_wrappers/} * fatal error: <standard_header> ~", "!windows",
     "the host compiler has no C++ library, so it cannot find {it}"},
    {CD_HOST_COMPILER_MISSING, CAUSE, "cannot find -lstdc++", "compiler_test"},
    {CD_CCBIN_INVALID, CAUSE, ": {No such file or directory|Permission denied|Not a directory|Is a directory} nvcc fatal : Failed to preprocess host compiler properties", "!default_gcc_absent",
     "the host compiler named to nvcc cannot be started"},
    {CD_CCBIN_INVALID, CAUSE, "{/bin/gcc|/bin/g++|/bin/clang|/bin/clang++} - % : <absent>", "cuda_build"},
    {CD_CCBIN_INVALID, CAUSE, "{-gnu-cc|-gnu-c++|-gnu-gcc|-gnu-g++|/bin/gcc|/bin/g++} : No such file or directory", "cuda_build"},
    {CD_HOST_COMPILER_MISSING, SYMPTOM, "Failed to preprocess host compiler"},
    {CD_CCBIN_INVALID, SYMPTOM, SAME},
    {CD_CCBIN_INVALID, ROOT, "Unsupported NVHPC compiler found", NULL, "nvcc was given nvc as its host compiler, and takes only nvc++"},
    {CD_CCBIN_INVALID, ROOT, "--compiler-bindir @ does not exist", NULL, "the host compiler {it} does not exist"},
    {CD_CCBIN_INVALID, CAUSE, "Could not find compiler set in environment variable CUDAHOSTCXX", NULL, "CUDAHOSTCXX names a compiler that does not exist"},
    {CD_CCBIN_INVALID, CAUSE, "nvcc fatal : {Unsupported host compiler|redefinition of argument 'compiler-bindir'}"},

    {CD_HOST_COMPILER_UNSUPPORTED, ROOT, "unsupported {GNU version|clang version|Microsoft Visual Studio version|pgc++ configuration|nvc++ configuration|ICC configuration|ICX configuration|xlC version|HPC compiler}"},
    {CD_HOST_COMPILER_UNSUPPORTED, ROOT, "{versions later than|versions greater than} % are not supported"},
    {CD_HOST_COMPILER_UNSUPPORTED, ROOT, "Only the versions ** (inclusive) are supported"},
    {CD_HOST_COMPILER_UNSUPPORTED, ROOT, "nvcc cannot find a supported {version of Microsoft Visual Studio|cl version}"},
    {CD_HOST_COMPILER_UNSUPPORTED, ROOT, "of the host compiler ( * ) is not supported"},
    {CD_HOST_COMPILER_UNSUPPORTED, ROOT, "{greater than the maximum|less than the minimum} required version by CUDA"},
    {CD_HOST_COMPILER_UNSUPPORTED, CAUSE, "host_config.h( % ): * C1189"},
    {CD_HOST_COMPILER_UNSUPPORTED, CAUSE, "error: identifier '__builtin_ia32_", NULL, "nvcc cannot parse this GCC's own headers"},
    {CD_HOST_COMPILER_UNSUPPORTED, CAUSE, "intrin.h( % ): error:", NULL, "nvcc cannot parse this compiler's own headers"},
    {CD_HOST_COMPILER_UNSUPPORTED, CAUSE, "{arm_neon.h|math-vector.h} ( % ): error: identifier", NULL, "nvcc cannot parse this compiler's own headers"},
    {CD_HOST_COMPILER_UNSUPPORTED, CAUSE, "flag is not supported with the configured host compiler", "failed"},

    /* The failure itself is out of sight, but CMake has printed a pair that cannot work. */
    {CD_HOST_COMPILER_UNSUPPORTED, HINT, "CUDA compiler identification is NVIDIA %", "cuda_broken it<13.2 msvc>19.49.99999"},
    {CD_HOST_COMPILER_UNSUPPORTED, HINT, SAME, "cuda_broken it<12.4 msvc>19.39.99999"},
    {CD_HOST_COMPILER_UNSUPPORTED, HINT, SAME, "cuda_broken it<11.6 msvc>19.29.99999"},

    {CD_HOST_COMPILER_MISMATCH, CAUSE, "undefined {reference to|symbol:} <libstdcxx_symbol>", "gcc~host_gcc"},
    {CD_HOST_COMPILER_MISMATCH, CAUSE, SAME, "gcc~linked_gcc"},
    {CD_HOST_COMPILER_MISMATCH, CAUSE, "undefined reference to {std::|__cxa_|vtable for std::|operator} ** {GLIBCXX_3.4|CXXABI_1.3}", "cuda_build"},
    {CD_HOST_COMPILER_MISMATCH, CAUSE, "bytecode stream ** generated with LTO version", "cuda_build"},

    {CD_GLIBC_INCOMPATIBLE, ROOT, "exception specification is incompatible with that of previous function {cospi|sinpi|rsqrt}"},
    {CD_GLIBC_INCOMPATIBLE, ROOT, "{mathcalls.h|math_functions.h|math_functions.hpp} * error: ** {exception specif|different exception}"},
    {CD_GLIBC_INCOMPATIBLE, ROOT, "identifier {_Float32|_Float64|_Float128|_Float32x|_Float64x|__float128} is undefined", "!after_source_error"},
    {CD_GLIBC_INCOMPATIBLE, ROOT, "{floatn.h|floatn-common.h} ( % ): error"},
    {CD_GLIBC_INCOMPATIBLE, ROOT, "nvlink fatal : Could not open input file ** {libpthread.a|librt.a|libdl.a}"},
    {CD_GLIBC_INCOMPATIBLE, ROOT, "attribute '__malloc__' does not take arguments"},
    {CD_GLIBC_INCOMPATIBLE, CAUSE, "include/ * * ( % ): error: linkage specification is incompatible with previous", "!after_source_error !windows"},
    {CD_GLIBC_INCOMPATIBLE, CAUSE, "/usr/include/string.h: * error: 'memcpy' was not declared"},
    {CD_GLIBC_INCOMPATIBLE, CAUSE, "identifier '__builtin_dynamic_object_size' is undefined"},
    {CD_GLIBC_INCOMPATIBLE, CAUSE, "{libcudart|libcublas|libcusolver|libcusparse|libcufft|libcurand} ** undefined reference to * GLIBC_2", NULL,
     "this toolkit's libraries need a newer glibc than the one that is linked"},

    {CD_LIBSTDCXX_INCOMPATIBLE, ROOT, "std_function.h * parameter packs not expanded"},
    {CD_LIBSTDCXX_INCOMPATIBLE, CAUSE, "include/c++/ * * ( % ): error: <front_end_error>", "!after_source_error"},
    {CD_HOST_COMPILER_UNSUPPORTED, CAUSE, SAME, "!after_source_error"},
    {CD_LIBSTDCXX_INCOMPATIBLE, CAUSE, "identifier <type_trait> is undefined"},
    {CD_LIBSTDCXX_INCOMPATIBLE, CAUSE, "__decltype(0.0bf16)", "failed"},
    {CD_LIBSTDCXX_INCOMPATIBLE, CAUSE, "include/c++/ ** error: {mismatched argument pack lengths|__float128 is not supported on this target|cannot call member function 'void std::basic_string}", "cuda_build"},
    {CD_LIBSTDCXX_INCOMPATIBLE, CAUSE, "{/chrono:|/chrono.h:} ** internal compiler error", "cuda_build"},
    {CD_LIBSTDCXX_INCOMPATIBLE, CAUSE, "libc++ is not supported on x86 system"},

    {CD_LIBSTDCXX_RUNTIME_TOO_OLD, CAUSE, "version {GLIBCXX_|CXXABI_} % not found"},
    {CD_NO_RULE}};
/* clang-format on */
