/* The fixes for the findings of a log.

   A command is "NAME=value", "NAME+=folder" to put a folder first in a list, or a program and its arguments. Besides
   the clues, texts can use the values that findings.c derives from them. */
#include "tables.h"

#define X64_PROMPT "the x64 Native Tools Command Prompt (in CLion, the Visual Studio toolchain with amd64)"
#define CONDA_INSTALL "conda install -c conda-forge "
#define FRESH_CMAKE "cmake --fresh -B build"
#define TOOLKITS "C:\\Program Files\\NVIDIA GPU Computing Toolkit\\CUDA\\"
#define HPC_SDK "/opt/nvidia/hpc_sdk/Linux_x86_64/{sdk_release}"

/* clang-format off */
/* The same ways to install, for each rule about a missing library. */
#define INSTALL_ADVICE(rule) \
    {rule, "windows", \
     "Run the CUDA installer again and add {installer_package}_{cuda}; if it is there, add the toolkit's lib\\x64 " \
     "(conda: Library\\lib) to LIB"}, \
    {rule, "windows", \
     "Run the CUDA installer again and add {installer_package}; if it is there, add the toolkit's lib\\x64 (conda: " \
     "Library\\lib) to LIB"}, \
    {rule, "conda", \
     "Install {component}'s development files; if they are there, add the environment's lib to LIBRARY_PATH", \
     CONDA_INSTALL "{conda_package} cuda-version={cuda}"}, \
    {rule, "conda", \
     "Install {component}'s development files; if they are there, add the environment's lib to LIBRARY_PATH", \
     CONDA_INSTALL "{conda_package}"}, \
    {rule, NULL, \
     "Install {component}'s development files (with dnf, -devel); if they are there, give the build their folder", \
     "sudo apt-get install {nvidia_package}-dev-{cuda_dashed}"}, \
    {rule, NULL, \
     "Install {nvidia_package}-dev for your CUDA release (conda: {conda_package}); if it is there, give the build " \
     "its folder"}, \
    {rule, NULL, "Install the library's development package for your CUDA release, or give the build its folder"}

const cd_advice cd_advice_rows[] = {
    {CD_NVCC_NOT_FOUND, "windows", "Install the CUDA Toolkit, and open a new terminal", "winget install Nvidia.CUDA"},
    {CD_NVCC_NOT_FOUND, "conda", "Install the compiler, which PyTorch's packages do not bring",
     CONDA_INSTALL "cuda-nvcc cuda-cudart-dev"},
    {CD_NVCC_NOT_FOUND, NULL, "Install the CUDA Toolkit (in a container, use a devel image), and put it on PATH",
     "PATH+=/usr/local/cuda/bin"},
    {CD_NVCC_NOT_ON_PATH, "windows", "Open a new terminal, or put the toolkit's bin folder on PATH"},
    {CD_NVCC_NOT_ON_PATH, NULL, "Put the toolkit on PATH, and configure in a new build folder",
     "PATH+={toolkit_found}/bin"},
    {CD_NVCC_NOT_ON_PATH, NULL, "Put the toolkit's bin folder on PATH", "PATH+=/usr/local/cuda/bin"},
    {CD_NVCC_SYMLINKED, NULL, "Put the real bin folder first on PATH, so that nvcc is not started through the link",
     "PATH+=/usr/local/cuda/bin"},
    {CD_CUDA_PATH_INVALID, "!windows", "Set CUDA_HOME to one plain folder, also in the start-up file that sets it",
     "CUDA_HOME={repaired_root}"},
    {CD_CUDA_PATH_INVALID, NULL,
     "Point CUDA_HOME and CUDA_PATH at the folder that holds bin/nvcc, and CUDACXX at that nvcc"},
    {CD_CUDA_PATH_MISMATCH, "!windows", "Make every tool use one toolkit, and configure in a new build folder",
     "CUDA_HOME={toolkit_found}\nCUDACXX={toolkit_found}/bin/nvcc\nPATH+={toolkit_found}/bin"},
    {CD_CUDA_PATH_MISMATCH, NULL,
     "Point PATH, CUDA_HOME and CUDACXX at one toolkit, or remove the other; then configure in a new build folder",
     "cudadoctor check --verbose"},
    {CD_WSL_WINDOWS_TOOLKIT, NULL,
     "Install the Linux toolkit inside WSL, put it first, and configure in a new build folder",
     "PATH+=/usr/local/cuda/bin"},
    {CD_TOOLKIT_INCOMPLETE, "windows",
     "Run the CUDA installer again with nvcc, cudart and thrust (from CUDA 13, also crt and nvvm); if the file is "
     "there, give the build its folder"},
    {CD_TOOLKIT_INCOMPLETE, "conda", "Install the missing parts of the same release",
     CONDA_INSTALL "cuda-nvcc cuda-cudart-dev cuda-cccl cuda-version={cuda}"},
    {CD_TOOLKIT_INCOMPLETE, "conda", "Install the missing parts, with cuda-version set to nvcc's release",
     CONDA_INSTALL "cuda-nvcc cuda-cudart-dev cuda-cccl"},
    {CD_TOOLKIT_INCOMPLETE, NULL,
     "Install the missing parts of the same release; if the file is there, give the build its folder",
     "sudo apt-get install cuda-nvcc-{cuda_dashed} cuda-cudart-dev-{cuda_dashed} cuda-cccl-{cuda_dashed}"},
    {CD_TOOLKIT_INCOMPLETE, NULL,
     "Install cuda-nvcc, cuda-cudart-dev and cuda-cccl of one release; if the file is there, give the build its "
     "folder"},
    {CD_TOOLKIT_VERSION_SKEW, "conda !wheel", "Pin every CUDA package to one release",
     CONDA_INSTALL "cuda-version={cuda}"},
    {CD_TOOLKIT_VERSION_SKEW, NULL, "Reinstall the compiler, NVVM, the runtime and CCCL from one release"},

    {CD_CUDART_MISSING, "wheel",
     "Add the wheel's nvidia/cu13/lib to LIBRARY_PATH, and link libcudart.so to the numbered file in it"},
    {CD_CUDART_MISSING, "!windows !conda",
     "Give the linker the toolkit's libraries; if they are absent, install cuda-cudart-dev",
     "LIBRARY_PATH+={root}/lib64"},
    INSTALL_ADVICE(CD_CUDART_MISSING),
    INSTALL_ADVICE(CD_CUBLAS_MISSING),
    {CD_NVTX_MISSING, "windows !cuda>11.8 !it=nvtx3/nvToolsExt.h",
     "With CUDA 11, install nsight_nvtx and set NVTOOLSEXT_PATH; CUDA 12 has only CUDA::nvtx3 (CMake 3.25)",
     "NVTOOLSEXT_PATH=C:\\Program Files\\NVIDIA Corporation\\NvToolsExt"},
    {CD_NVTX_MISSING, "windows !it=nvtx3/nvToolsExt.h",
     "CUDA {cuda} has no nvToolsExt library on Windows: use CUDA::nvtx3 and <nvtx3/nvToolsExt.h>, or a newer PyTorch"},
    {CD_NVTX_MISSING, "!cuda<12.9 !it=nvtx3/nvToolsExt.h !it=nvtx3",
     "Use CUDA::nvtx3 and <nvtx3/nvToolsExt.h>, or a newer PyTorch: CUDA 12.9 dropped nvToolsExt. Before that, install "
     "cuda-nvtx"},
    {CD_NVTX_MISSING, "!windows !conda", "Install NVTX", "sudo apt-get install cuda-nvtx-{cuda_dashed}"},
    {CD_NVTX_MISSING, NULL, "Install NVTX: cuda-nvtx (conda: cuda-nvtx-dev; the Windows installer: nvtx)"},
    {CD_LIBRARY_MISSING, "python_headers !component", "Install Python's development files (with dnf, python3-devel)",
     "sudo apt-get install python3-dev"},
    {CD_LIBRARY_MISSING, "it=cuda !windows", "Link against the toolkit's stub of the driver library",
     "LIBRARY_PATH+={root}/lib64/stubs"},
    {CD_LIBRARY_MISSING, "it=cuda !windows", "Link against the toolkit's stub of the driver library",
     "LIBRARY_PATH+=/usr/local/cuda/lib64/stubs"},
    {CD_LIBRARY_MISSING, "component=cuDNN",
     "Install cuDNN, which is not part of the toolkit (libcudnn9-dev-cuda-N; conda: cudnn), and give the build its "
     "folder"},
    {CD_LIBRARY_MISSING, "component=NCCL",
     "Install NCCL, which is not part of the toolkit (libnccl-dev; conda: nccl), and give the build its folder"},
    INSTALL_ADVICE(CD_LIBRARY_MISSING),

    {CD_ARCH_UNSUPPORTED, "arch=101 !cuda<13.0", "Build for 110, which is its name from CUDA 13"},
    {CD_ARCH_UNSUPPORTED, "arch=110", "Use CUDA 13.0 or newer, or take {arch} off the architecture list"},
    {CD_ARCH_UNSUPPORTED, "arch>102 !arch=120", "Use CUDA 12.9 or newer, or take {arch} off the architecture list"},
    {CD_ARCH_UNSUPPORTED, "arch>99", "Use CUDA 12.8 or newer, or take {arch} off the architecture list"},
    {CD_ARCH_UNSUPPORTED, "arch>90", "No GPU has architecture {arch}: give its compute capability, not a CUDA version",
     "nvidia-smi --query-gpu=compute_cap --format=csv"},
    {CD_ARCH_UNSUPPORTED, "arch>88", "Use CUDA 11.8 or newer (12.0 for 90a), or take {arch} off the architecture list"},
    {CD_ARCH_UNSUPPORTED, "arch=87", "Use CUDA 11.4 or newer, or take {arch} off the architecture list"},
    {CD_ARCH_UNSUPPORTED, "arch>79 arch<87", "Use CUDA 11.1 or newer, or take {arch} off the architecture list"},
    {CD_ARCH_UNSUPPORTED, "arch<50", "Take {arch} off the architecture list: this toolkit no longer builds for it"},
    {CD_ARCH_UNSUPPORTED, "arch<75 cuda>12.9",
     "Take {arch} off the architecture list, or use CUDA 12.9: CUDA 13 starts at 75"},
    {CD_ARCH_UNSUPPORTED, "arch<76 cuda<11.0", "Use a newer toolkit, or take {arch} off the architecture list"},
    {CD_ARCH_UNSUPPORTED, NULL, "Ask only for architectures that this nvcc lists, or change the toolkit",
     "nvcc --list-gpu-arch"},
    {CD_CXX_STANDARD_UNSUPPORTED, "standard=17", "Use CUDA 11.0 or newer, or build CUDA files as C++14"},
    {CD_CXX_STANDARD_UNSUPPORTED, "standard=20", "Use CUDA 12.0 or newer, or build CUDA files as C++17"},
    {CD_CXX_STANDARD_UNSUPPORTED, "standard=23", "Use CUDA 13.3 or newer, or build CUDA files as C++20"},
    {CD_CXX_STANDARD_UNSUPPORTED, NULL, "Use a newer toolkit, or a lower standard for CUDA files"},
    {CD_TEMP_DIR_UNUSABLE, "windows", "Use a temporary folder with room and a plain name",
     "TEMP=C:\\tmp\nTMP=C:\\tmp\nmkdir C:\\tmp"},
    {CD_TEMP_DIR_UNUSABLE, NULL, "Use a temporary folder that exists and has room", "TMPDIR=/var/tmp"},

    {CD_HOST_COMPILER_MISSING, NULL, "Install the g++ of the same version as gcc (with dnf, gcc-c++)",
     "sudo apt-get install g++"},
    {CD_HOST_COMPILER_UNSUPPORTED, "msbuild cuda>11.5 cuda<12.4",
     "Use CUDA 12.4 or newer, or add the toolset 14.39 in the Visual Studio Installer and select it",
     FRESH_CMAKE " -T v143,version=14.39"},
    {CD_HOST_COMPILER_UNSUPPORTED, "windows cuda>11.5 cuda<12.4",
     "Use CUDA 12.4 or newer, or add the toolset 14.39 in the Visual Studio Installer and run vcvars64.bat "
     "-vcvars_ver=14.39"},
    {CD_HOST_COMPILER_UNSUPPORTED, "windows cuda>12.3 cuda<13.2",
     "Use CUDA 13.2 or newer, or add the toolset 14.44 in the Visual Studio Installer and run vcvars64.bat "
     "-vcvars_ver=14.44"},
    {CD_HOST_COMPILER_UNSUPPORTED, "windows cuda>10.0 cuda<11.6",
     "Use a newer toolkit, or add the toolset 14.29 in the Visual Studio Installer and run vcvars64.bat "
     "-vcvars_ver=14.29"},
    {CD_HOST_COMPILER_UNSUPPORTED, "windows",
     "Use a newer toolkit, or add an older toolset in the Visual Studio Installer and select it with vcvars64.bat "
     "-vcvars_ver"},
    {CD_HOST_COMPILER_UNSUPPORTED, "conda", "Use a newer toolkit, or GCC {gcc_limit}",
     CONDA_INSTALL "gxx_linux-64={gcc_limit}"},
    {CD_HOST_COMPILER_UNSUPPORTED, "cmake_build",
     "Use a newer toolkit, or install GCC {gcc_limit} and configure in a new build folder",
     "CUDAHOSTCXX=g++-{gcc_limit}"},
    {CD_HOST_COMPILER_UNSUPPORTED, "torch", "Use a newer toolkit, or install GCC {gcc_limit} and name it",
     "CC=gcc-{gcc_limit}\nCXX=g++-{gcc_limit}"},
    {CD_HOST_COMPILER_UNSUPPORTED, NULL, "Use a newer toolkit, or install GCC {gcc_limit} and name it",
     "NVCC_APPEND_FLAGS=-ccbin g++-{gcc_limit}"},
    {CD_HOST_COMPILER_UNSUPPORTED, NULL, "Use a newer toolkit, or a Clang below {clang_limit}"},
    {CD_HOST_COMPILER_UNSUPPORTED, NULL,
     "Use a newer toolkit, or name an older compiler: -ccbin for nvcc, CUDAHOSTCXX for CMake, CC and CXX for PyTorch"},
    {CD_HOST_COMPILER_MISMATCH, NULL, "Use one GCC for all files, in a new build folder",
     "CC=gcc-{host_gcc_major}\nCXX=g++-{host_gcc_major}\nCUDAHOSTCXX=g++-{host_gcc_major}"},
    {CD_HOST_COMPILER_MISMATCH, NULL,
     "Set CXX and CUDAHOSTCXX to the same compiler, and configure in a new build folder"},
    {CD_CCBIN_INVALID, "windows", "Drop -ccbin and build in " X64_PROMPT
     ", or name the folder VC\\Tools\\MSVC\\<version>\\bin\\Hostx64\\x64"},
    {CD_CCBIN_INVALID, "hpc_sdk", "Name a compiler that nvcc takes; the HPC SDK's module sets CC to nvc",
     "CC=gcc\nCXX=g++"},
    {CD_CCBIN_INVALID, NULL,
     "Correct or remove the setting: -ccbin, NVCC_CCBIN, NVCC_PREPEND_FLAGS, CUDAHOSTCXX for CMake, or CC for PyTorch"},
    {CD_GLIBC_INCOMPATIBLE, "new_math",
     "Use CUDA 13.2 or newer (13.0 is enough for glibc 2.41), or build in a container with an older glibc"},
    {CD_GLIBC_INCOMPATIBLE, "new_rsqrt", "Use CUDA 13.2 or newer, or build in a container with an older glibc"},
    {CD_GLIBC_INCOMPATIBLE, NULL, "Use a toolkit as recent as the system; for _Float32, GCC 12 also works"},
    {CD_LIBSTDCXX_INCOMPATIBLE, "gcc>10.9 gcc<12", "Use CUDA 11.7 or newer, or install GCC 10 and name it",
     "NVCC_APPEND_FLAGS=-ccbin g++-10"},
    {CD_LIBSTDCXX_INCOMPATIBLE, NULL,
     "Use a newer toolkit, or give nvcc a GCC older than {gcc} with -ccbin or CUDAHOSTCXX"},
    {CD_LIBSTDCXX_INCOMPATIBLE, NULL, "Use a newer toolkit, or give nvcc an older GCC with -ccbin or CUDAHOSTCXX"},

    {CD_NVHPC_LAYOUT, "sdk_in_opt", "Name the SDK's versioned folders, and configure in a new build folder",
     "CUDACXX=" HPC_SDK "/cuda/{cuda}/bin/nvcc\nCMAKE_PREFIX_PATH+=" HPC_SDK "/math_libs/{cuda}\n"
     "CPATH+=" HPC_SDK "/math_libs/{cuda}/include\nLIBRARY_PATH+=" HPC_SDK "/math_libs/{cuda}/lib64"},
    {CD_NVHPC_LAYOUT, NULL,
     "Set CUDACXX to the SDK's cuda/{cuda}/bin/nvcc, add math_libs/{cuda} to CMAKE_PREFIX_PATH and its include to "
     "CPATH, and configure in a new build folder"},
    {CD_NVHPC_LAYOUT, NULL,
     "Set CUDACXX to the SDK's cuda/X.Y/bin/nvcc, add math_libs/X.Y to CMAKE_PREFIX_PATH and its include to CPATH, and "
     "configure in a new build folder"},
    {CD_NVHPC_CUDA_VERSION_UNAVAILABLE, NULL,
     "Set NVHPC_CUDA_HOME to one of the SDK's cuda/X.Y folders, and put its bin first on PATH"},
    {CD_NVHPC_LOCALRC_STALE, NULL, "Write a localrc for the current GCC, and name that file in NVLOCALRC",
     "makelocalrc -x -d . -gcc gcc -gpp g++ -g77 gfortran"},

    {CD_PATH_TOO_LONG, NULL,
     "Delete the saved PATH entries that this command lists on that machine, then restart the IDE or terminal",
     "cudadoctor check"},
    {CD_PATH_MALFORMED, NULL, "Take the quotes out of the saved PATH, keep System32 on it, and open a new terminal",
     "cudadoctor check"},
    {CD_VCVARS_FAILS, NULL,
     "See the script's own message with this command; in an x64 developer prompt, --use-local-env skips the script",
     "cudadoctor check"},
    {CD_VCVARS_MISSING, NULL, "Install the MSVC x64/x86 build tools, and build in " X64_PROMPT},
    {CD_CL_NOT_FOUND, NULL, "Build in " X64_PROMPT "; if there is none, install Visual Studio's C++ workload"},
    {CD_CL_WRONG_ARCH, "msbuild", "Configure for x64", FRESH_CMAKE " -A x64"},
    {CD_CL_WRONG_ARCH, NULL, "Build in " X64_PROMPT ", with a 64-bit Python and a new build folder"},
    {CD_CCBIN_MISMATCH, NULL, "Drop -ccbin and build in " X64_PROMPT ", or put the -ccbin folder first on PATH"},
    {CD_LOCAL_ENV_UNSET, NULL, "Build in " X64_PROMPT ", or remove --use-local-env from the command"},
    {CD_WINDOWS_SDK_MISSING, NULL, "Add a Windows 10 or 11 SDK in the Visual Studio Installer, and open a new prompt"},
    {CD_MINGW_HOST, NULL, "Build with MSVC in " X64_PROMPT,
     FRESH_CMAKE " -G Ninja -DCMAKE_C_COMPILER=cl -DCMAKE_CXX_COMPILER=cl"},
    {CD_MSVC_STL_NEEDS_NEWER_CUDA, "stl_cuda=12.4",
     "Use CUDA 12.4 or newer, or add the toolset 14.39 and run vcvars64.bat -vcvars_ver=14.39"},
    {CD_MSVC_STL_NEEDS_NEWER_CUDA, NULL,
     "Use CUDA {stl_cuda} or newer, or add an older toolset and select it with vcvars64.bat -vcvars_ver"},
    {CD_MSVC_STL_NEEDS_NEWER_CUDA, NULL,
     "Use a newer toolkit, or add an older toolset and select it with vcvars64.bat -vcvars_ver"},
    {CD_MSVC_TRADITIONAL_PREPROCESSOR, NULL, "Use MSVC's conforming preprocessor",
     "NVCC_APPEND_FLAGS=-Xcompiler=/Zc:preprocessor"},
    {CD_MSVC_CUDA_HEADER_CLASH, NULL,
     "Use a newer toolkit, or call floorf, ceilf and the other C names in device code"},
    {CD_PDB_UNWRITABLE, "shared_pdb", "Let parallel compilers share the .pdb file", "NVCC_APPEND_FLAGS=-Xcompiler=/FS"},
    {CD_PDB_UNWRITABLE, NULL, "Build in a folder that you can write to, or name the .pdb file with /Fd"},
    {CD_VS_INTEGRATION_MISSING, "integration_folder",
     "Install CUDA {integration}, and copy its extras\\visual_studio_integration\\MSBuildExtensions files to "
     "{integration_folder}"},
    {CD_VS_INTEGRATION_MISSING, NULL, "Let CMake take the build files from the toolkit", FRESH_CMAKE " -T cuda={root}"},
    {CD_VS_INTEGRATION_MISSING, NULL,
     "Pass -T cuda=<the toolkit's folder> to CMake, or copy its extras\\visual_studio_integration\\MSBuildExtensions "
     "files to Visual Studio's BuildCustomizations"},
    {CD_VS_INTEGRATION_MISMATCH, NULL, "Take the build files and nvcc from one toolkit", FRESH_CMAKE " -T cuda={root}"},
    {CD_VS_INTEGRATION_MISMATCH, NULL,
     "Pass -T cuda=<the toolkit's folder> to CMake, or choose that release under Build Customizations"},
    {CD_CUDA_TOOLKIT_DIR_UNSET, NULL,
     "Restart the terminal or IDE, or set the variable; if that release is gone, delete its BuildCustomizations files",
     "CUDA_PATH_V{integration_variable}=" TOOLKITS "v{integration}"},
    {CD_CUDA_TOOLKIT_DIR_UNSET, NULL, "Restart the terminal or IDE, or set CUDA_PATH_VX_Y to the toolkit's folder"},
    {CD_FILE_PATH_TOO_LONG, NULL, "Move the source to a short folder, and shorten the temporary one",
     "TEMP=C:\\t\nTMP=C:\\t\nmkdir C:\\t"},

    {CD_DRIVER_MISSING, "linker_needs_driver",
     "Link libcuda.so.1 to the toolkit's lib64/stubs/libcuda.so in a folder of your own, and pass it with "
     "-Wl,-rpath-link"},
    {CD_DRIVER_MISSING, NULL,
     "Install the NVIDIA driver, or start the container with --gpus all; check that CUDA_VISIBLE_DEVICES is not empty"},
    {CD_DRIVER_TOO_OLD, NULL,
     "Update the driver, or build with a toolkit no newer than the CUDA version that this prints", "nvidia-smi"},
    {CD_DRIVER_VERSION_MISMATCH, NULL, "Reboot; in a container, remove the driver libraries that the image brings"},
    {CD_STUB_LIBRARY_LOADED, NULL,
     "Take the toolkit's stubs folder out of LD_LIBRARY_PATH, the rpath and /etc/ld.so.conf.d"},
    {CD_GPU_ARCH_NOT_BUILT, NULL, "Rebuild for architecture {gpu_arch}, or install a build that has it"},
    {CD_GPU_ARCH_NOT_BUILT, NULL, "Rebuild for the architecture that this prints, or install a build that has it",
     "nvidia-smi --query-gpu=compute_cap --format=csv"},
    {CD_CMAKE_TOO_OLD, "ancient_project", "Raise the project's cmake_minimum_required, or tell CMake to go on",
     "CMAKE_POLICY_VERSION_MINIMUM=3.5"},
    {CD_CMAKE_TOO_OLD, NULL, "Install a newer CMake, and configure in a new build folder",
     "pip install --upgrade cmake"},
    {CD_CMAKE_CACHE_STALE, NULL, "Delete the build folder, or configure afresh", FRESH_CMAKE},
    {CD_CMAKE_CUDA_ARCHITECTURES_EMPTY, "no_gpu_for_native",
     "Name the architectures of the GPUs that will run the program",
     FRESH_CMAKE " -DCMAKE_CUDA_ARCHITECTURES=all-major"},
    {CD_CMAKE_CUDA_ARCHITECTURES_EMPTY, NULL,
     "Look for nvcc's own error in the build folder; only if there is none, set CMAKE_CUDA_ARCHITECTURES",
     "cudadoctor explain build"},
    {CD_TORCH_CUDA_MISMATCH, "!windows", "Build with CUDA {torch_cuda}, or install a PyTorch built for CUDA {cuda}",
     "CUDA_HOME=/usr/local/cuda-{torch_cuda}"},
    {CD_TORCH_CUDA_MISMATCH, "windows", "Build with CUDA {torch_cuda}, or install a PyTorch built for CUDA {cuda}",
     "CUDA_HOME=" TOOLKITS "v{torch_cuda}"},
    {CD_TORCH_CUDA_MISMATCH, NULL, "Install a PyTorch that was built for your toolkit's CUDA release"},
    {CD_TORCH_ARCH_LIST_EMPTY, NULL, "Name the GPUs that will run the extension, for example",
     "TORCH_CUDA_ARCH_LIST=7.5;8.0;8.6+PTX"},
    {CD_DISTUTILS_USE_SDK_UNSET, NULL, "Tell setuptools to use this developer prompt", "DISTUTILS_USE_SDK=1"},

    {CD_RUNTIME_LIBRARY_NOT_FOUND, "windows",
     "Install the CUDA release that the program was built with, and put its bin (CUDA 13: bin\\x64) on PATH; Python "
     "needs os.add_dll_directory"},
    {CD_RUNTIME_LIBRARY_NOT_FOUND, NULL,
     "Install the release that has version {library_release} of the library, and add its lib64 to LD_LIBRARY_PATH"},
    {CD_RUNTIME_LIBRARY_NOT_FOUND, NULL,
     "Install the release that the program was built with, and add its library folder to LD_LIBRARY_PATH"},
    {CD_LIBSTDCXX_RUNTIME_TOO_OLD, "conda", "Update the environment's C++ library", CONDA_INSTALL "libstdcxx-ng"},
    {CD_LIBSTDCXX_RUNTIME_TOO_OLD, NULL,
     "Load the libstdc++ of the GCC that built the code, or rebuild with the system's GCC"},
    {CD_BUILD_OUT_OF_MEMORY, NULL, "Run fewer compilers at once, or give the machine or container more memory",
     "MAX_JOBS=2\nCMAKE_BUILD_PARALLEL_LEVEL=2"},
    {CD_NVCC_STRAY_ARGUMENT, NULL,
     "If {it} is the host compiler's option, pass it with -Xcompiler; if it is nvcc's own, use a newer toolkit"},
    {CD_NVCC_STRAY_ARGUMENT, NULL,
     "Quote paths with spaces, retype typographic dashes, and pass host options as -Xcompiler=OPTION"},
    {CD_CAUSE_NOT_IN_LOG, "identifying !cuda_identified",
     "Configure again, save all that CMake prints on both output streams, and explain that"},
    {CD_CAUSE_NOT_IN_LOG, "compiler_test", "Explain the build folder, where CMake keeps the compiler's own error",
     "cudadoctor explain build"},
    {CD_CAUSE_NOT_IN_LOG, "cmake_build msbuild !build_step",
     "Explain the build folder, where CMake keeps the compiler's own error", "cudadoctor explain build"},
    {CD_CAUSE_NOT_IN_LOG, "build_step",
     "Build again with MSBuild's /v:normal (in Visual Studio, copy the Output window, not the Error List), and explain "
     "all of that"},
    {CD_CAUSE_NOT_IN_LOG, NULL,
     "Build again verbosely (pip -v, cmake --build --verbose), save both output streams, and explain all of that"},
    {CD_NO_RULE}};
/* clang-format on */
