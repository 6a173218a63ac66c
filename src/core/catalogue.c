#include "doctor/judge.h"

static const cd_rule catalogue[CD_RULE_END] = {
    [CD_TEMP_DIR_UNUSABLE] = {"temp-dir-unusable", "Toolkit", CD_COMPILING},
    [CD_PATH_MALFORMED] = {"path-malformed", "Windows", CD_COMPILING},
    [CD_PATH_TOO_LONG] = {"path-too-long", "Windows", CD_COMPILING},
    [CD_CMAKE_CACHE_STALE] = {"cmake-cache-stale", "CMake", CD_NO_TRIAL},
    [CD_WSL_WINDOWS_TOOLKIT] = {"wsl-windows-toolkit", "Toolkit", CD_COMPILING},
    [CD_NVHPC_CUDA_VERSION_UNAVAILABLE] = {"nvhpc-cuda-version-unavailable", "HPC SDK", CD_COMPILING},
    [CD_NVHPC_LAYOUT] = {"nvhpc-layout", "HPC SDK", CD_LINKING},
    [CD_CUDA_PATH_INVALID] = {"cuda-path-invalid", "Toolkit", CD_NO_TRIAL},
    [CD_NVCC_NOT_FOUND] = {"nvcc-not-found", "Toolkit", CD_COMPILING},
    [CD_NVCC_NOT_ON_PATH] = {"nvcc-not-on-path", "Toolkit", CD_COMPILING},
    [CD_NVCC_SYMLINKED] = {"nvcc-symlinked", "Toolkit", CD_COMPILING},
    [CD_VS_INTEGRATION_MISSING] = {"vs-integration-missing", "Windows", CD_COMPILING},
    [CD_CUDA_TOOLKIT_DIR_UNSET] = {"cuda-toolkit-dir-unset", "Windows", CD_COMPILING},
    [CD_VS_INTEGRATION_MISMATCH] = {"vs-integration-mismatch", "Windows", CD_COMPILING},
    [CD_TORCH_CUDA_MISMATCH] = {"torch-cuda-mismatch", "PyTorch", CD_NO_TRIAL},
    [CD_MINGW_HOST] = {"mingw-host", "Windows", CD_COMPILING},
    [CD_CCBIN_INVALID] = {"ccbin-invalid", "Host compiler", CD_COMPILING},
    [CD_CL_NOT_FOUND] = {"cl-not-found", "Windows", CD_COMPILING},
    [CD_HOST_COMPILER_MISSING] = {"host-compiler-missing", "Host compiler", CD_COMPILING},
    [CD_CL_WRONG_ARCH] = {"cl-wrong-arch", "Windows", CD_COMPILING},
    [CD_VCVARS_MISSING] = {"vcvars-missing", "Windows", CD_COMPILING},
    [CD_VCVARS_FAILS] = {"vcvars-fails", "Windows", CD_COMPILING},
    [CD_CCBIN_MISMATCH] = {"ccbin-mismatch", "Windows", CD_COMPILING},
    [CD_LOCAL_ENV_UNSET] = {"local-env-unset", "Windows", CD_COMPILING},
    [CD_WINDOWS_SDK_MISSING] = {"windows-sdk-missing", "Windows", CD_LINKING},
    [CD_NVHPC_LOCALRC_STALE] = {"nvhpc-localrc-stale", "HPC SDK", CD_COMPILING},
    [CD_CMAKE_TOO_OLD] = {"cmake-too-old", "CMake", CD_COMPILING},
    [CD_ARCH_UNSUPPORTED] = {"arch-unsupported", "Toolkit", CD_COMPILING},
    [CD_CXX_STANDARD_UNSUPPORTED] = {"cxx-standard-unsupported", "Toolkit", CD_COMPILING},
    [CD_TOOLKIT_INCOMPLETE] = {"toolkit-incomplete", "Toolkit", CD_COMPILING},
    [CD_HOST_COMPILER_UNSUPPORTED] = {"host-compiler-unsupported", "Host compiler", CD_COMPILING},
    [CD_MSVC_STL_NEEDS_NEWER_CUDA] = {"msvc-stl-needs-newer-cuda", "Windows", CD_COMPILING},
    [CD_GLIBC_INCOMPATIBLE] = {"glibc-incompatible", "Host compiler", CD_COMPILING},
    [CD_LIBSTDCXX_INCOMPATIBLE] = {"libstdcxx-incompatible", "Host compiler", CD_COMPILING},
    [CD_TOOLKIT_VERSION_SKEW] = {"toolkit-version-skew", "Toolkit", CD_COMPILING},
    [CD_MSVC_TRADITIONAL_PREPROCESSOR] = {"msvc-traditional-preprocessor", "Windows", CD_NO_TRIAL},
    [CD_PDB_UNWRITABLE] = {"pdb-unwritable", "Windows", CD_NO_TRIAL},
    [CD_CUDA_PATH_MISMATCH] = {"cuda-path-mismatch", "Toolkit", CD_NO_TRIAL},
    [CD_HOST_COMPILER_MISMATCH] = {"host-compiler-mismatch", "Host compiler", CD_NO_TRIAL},
    [CD_CUDART_MISSING] = {"cudart-missing", "Toolkit", CD_LINKING},
    [CD_CUBLAS_MISSING] = {"cublas-missing", "Toolkit", CD_LINKING},
    [CD_NVTX_MISSING] = {"nvtx-missing", "Toolkit", CD_LINKING},
    [CD_LIBRARY_MISSING] = {"library-missing", "Toolkit", CD_LINKING},
    [CD_CMAKE_CUDA_ARCHITECTURES_EMPTY] = {"cmake-cuda-architectures-empty", "CMake", CD_NO_TRIAL},
    [CD_DISTUTILS_USE_SDK_UNSET] = {"distutils-use-sdk-unset", "PyTorch", CD_NO_TRIAL},
    [CD_TORCH_ARCH_LIST_EMPTY] = {"torch-arch-list-empty", "PyTorch", CD_NO_TRIAL},
    [CD_STUB_LIBRARY_LOADED] = {"stub-library-loaded", "Driver", CD_NO_TRIAL},
    [CD_DRIVER_VERSION_MISMATCH] = {"driver-version-mismatch", "Driver", CD_NO_TRIAL},
    [CD_DRIVER_MISSING] = {"driver-missing", "Driver", CD_NO_TRIAL},
    [CD_DRIVER_TOO_OLD] = {"driver-too-old", "Driver", CD_NO_TRIAL},
    [CD_GPU_ARCH_NOT_BUILT] = {"gpu-arch-not-built", "Driver", CD_NO_TRIAL},
    [CD_RUNTIME_LIBRARY_NOT_FOUND] = {"runtime-library-not-found", "Logs only", CD_NO_TRIAL},
    [CD_LIBSTDCXX_RUNTIME_TOO_OLD] = {"libstdcxx-runtime-too-old", "Logs only", CD_NO_TRIAL},
    [CD_BUILD_OUT_OF_MEMORY] = {"build-out-of-memory", "Logs only", CD_NO_TRIAL},
    [CD_FILE_PATH_TOO_LONG] = {"file-path-too-long", "Logs only", CD_NO_TRIAL},
    [CD_NVCC_STRAY_ARGUMENT] = {"nvcc-stray-argument", "Logs only", CD_NO_TRIAL},
    [CD_MSVC_CUDA_HEADER_CLASH] = {"msvc-cuda-header-clash", "Logs only", CD_NO_TRIAL},
    [CD_PROBE_FAILED] = {"probe-failed", "The tool", CD_COMPILING},
    [CD_TRIAL_FAILED] = {"trial-failed", "The tool", CD_NO_TRIAL},
    [CD_CAUSE_NOT_IN_LOG] = {"cause-not-in-log", "Logs only", CD_NO_TRIAL},
};

const cd_rule *cd_rule_of(cd_rule_id rule)
{
    return &catalogue[rule];
}

cd_rule_id cd_rule_named(const char *id)
{
    for (int rule = CD_NO_RULE + 1; rule < CD_RULE_END; rule++)
        if (cd_equals(catalogue[rule].id, id))
            return (cd_rule_id)rule;
    return CD_NO_RULE;
}

cd_strings cd_rule_ids(cd_arena *arena)
{
    cd_strings ids = {0};
    for (int rule = CD_NO_RULE + 1; rule < CD_RULE_END; rule++)
        cd_strings_add(arena, &ids, catalogue[rule].id);
    return ids;
}

const char *cd_rule_title(cd_arena *arena, cd_rule_id rule)
{
    const char *under_heading = cd_trim(arena, cd_after(cd_rule_page_text(catalogue[rule].id), "\n"));
    return cd_or(cd_until(arena, under_heading, "\r\n"), "");
}
