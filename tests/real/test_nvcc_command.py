"""What a build asks for: architectures, standards and libraries, as options and as exact command lines."""

from pathlib import Path

from harness import KERNEL, Cases, layouts
from harness.layouts import installer

case = Cases()
LINK = ("nvcc", "k.cu", "-o", "k")
COMPILE = ("nvcc", "-c", "k.cu", "-o", "k")
NO_ARCH = dict(error="arch-unsupported")
UNSUPPORTED = dict(error="host-compiler-unsupported", says="unsupported GNU version")


def cuda(version="12.4", **variables):
    return lambda m: (installer(m, version), m.env.update(variables))


# Architectures

case.add("sm_70_was_removed", cuda("13.2"), build=(*LINK, "-arch=sm_70"), options=("--arch", "70"), **NO_ARCH,
         says="Unsupported gpu architecture")
case.add("sm_120_is_too_new", cuda(), build=(*LINK, "-arch=sm_120"), options=("--arch", "sm_120"), **NO_ARCH)

for version, spelled, flag in (
    ("12.4", "120-real", "-gencode=arch=compute_120,code=sm_120"),
    ("12.4", "8.6;12.0+PTX", "-gencode=arch=compute_120,code=compute_120"),
    ("12.4", "86,100", "-arch=sm_100"),
    ("13.2", "Pascal;Ampere", "-arch=sm_60"),
    ("12.4", "sm_86a", "-arch=sm_86a"),
    ("12.8", "sm_100f", "-arch=sm_100f"),
    ("13.2", "101", "-arch=sm_101"),
    ("12.9", "110", "-arch=sm_110"),
    ("12.0", "3.5", "-arch=sm_35"),
):
    case.add(f"arch_{spelled}_with_{version}", cuda(version), build=(*LINK, flag), options=("--arch", spelled),
             **NO_ARCH)

case.add("arch_with_a_suffix_with_ptx_and_virtual", cuda("12.9"), options=("--arch", "sm_90a;120f;8.6+PTX;75-virtual"),
         build=(*LINK, "-gencode=arch=compute_90a,code=sm_90a", "-gencode=arch=compute_120f,code=sm_120f",
                "-gencode=arch=compute_86,code=[sm_86,compute_86]", "-gencode=arch=compute_75,code=compute_75"))
case.add("arch_native_without_a_gpu", cuda(), build=(*LINK, "-arch=native"), options=("--arch", "native"))
case.add("arch_all_major", cuda("13.2"), build=(*LINK, "-arch=all-major"), options=("--arch", "all-major"),
         trial=False)

for name, flags in {
    "short": ("-arch", "sm_120"),
    "bare_number": ("-arch=86",),
    "list": ("-arch=sm_80,sm_86",),
    "code_older_than_arch": ("-gencode", "arch=compute_86,code=sm_80"),
    "code_with_a_real_arch": ("-arch=sm_80", "-code=sm_75"),
    "32_bit": ("-m32",),
    "long": ("--gpu-architecture=compute_120",),
    "code": ("-arch=compute_90", "-code=sm_90,sm_120"),
    "gencode": ("-gencode", "arch=compute_86,code=sm_86", "-gencode", "arch=compute_120,code=sm_120"),
    "gencode_list": ("--generate-code=arch=compute_90,code=[compute_90,sm_120]",),
    "gencode_quoted": ("-gencode", 'arch=compute_90,code="sm_90,sm_120"'),
}.items():
    case.add(f"arch_flag_{name}", cuda(), build=(*LINK, *flags), exact=True, **NO_ARCH)

case.add("arch_in_append_flags", cuda("13.2", NVCC_APPEND_FLAGS="-arch=sm_61"), **NO_ARCH)
case.add("last_arch_wins_and_other_tools_variables_are_ignored", cuda(CUDAARCHS="120", TORCH_CUDA_ARCH_LIST="12.0"),
         build=(*COMPILE, "-arch=sm_75", "-arch=sm_86"), exact=True, trial=False)


@case(build=(*LINK, "-arch=sm_70"), options=("--arch", "70"), **NO_ARCH, curable=True)
def another_toolkit_knows_the_arch(m):
    installer(m, "12.4", on_path=False)
    installer(m, "13.2")


# Standards

NO_STANDARD = dict(error="cxx-standard-unsupported", exact=True)
case.add("cxx23", cuda(), build=(*LINK, "-std=c++23"), **NO_STANDARD, says="not defined for option 'std'")
case.add("cxx23_long", cuda("13.2"), build=(*LINK, "--std", "c++23"), **NO_STANDARD)
case.add("gnu_dialect", cuda(), build=(*LINK, "-std=gnu++17"), **NO_STANDARD)
case.add("cxx20", cuda("12.0"), build=(*COMPILE, "-std=c++20"), exact=True, trial=False)
case.add("cxx11", cuda("13.2"), build=(*COMPILE, "-std=c++11"), exact=True, trial=False)


# Libraries

CUBLAS = dict(build=(*LINK, "-lcublas"), options=("--require", "cublas"))
USES_CUBLAS = "#include <cublas_v2.h>\nint main() { cublasHandle_t handle; return cublasCreate(&handle); }\n"
MATH = layouts.HPC_SDK / "math_libs/12.4"


def including(header, setup):
    return lambda m: (m.write("k.cu", f"#include <{header}>\n{KERNEL}"), setup(m))


def cublas_elsewhere(m):
    """Leaves a toolkit without cuBLAS, and cuBLAS in /opt/blas."""
    root = installer(m)
    m.write("k.cu", USES_CUBLAS)
    m.mkdir("/opt/blas/include")
    m.admin("find", f"{root}/include/", "-name", "cublas*", "-exec", "mv", "-t", "/opt/blas/include", "{}", "+")
    m.admin("find", f"{root}/lib64/", "-name", "libcublas*", "-delete")
    layouts.copy_cublas(m, "12.4", Path("/opt/blas/lib"))


def pointed_at(**variables):
    return lambda m: (cublas_elsewhere(m), m.env.update(variables))


case.add("cublas_and_legacy_nvtx_are_there", including("cublas_v2.h", cuda()),
         build=(*LINK, "-lcublas", "-lnvToolsExt"), options=("--require", "cublas,nvToolsExt"))
case.add("cublas_is_missing", including("cublas_v2.h", cuda("12.9")), **CUBLAS, error="cublas-missing")
case.add("cublas_by_variables", pointed_at(CPATH="/gone:/opt/blas/include", LIBRARY_PATH="/opt/blas/lib/"), **CUBLAS,
         trial=False)
case.add("cublas_by_cplus_include_path", pointed_at(CPLUS_INCLUDE_PATH="/opt/blas/include",
                                                    LIBRARY_PATH="/opt/blas/lib"), **CUBLAS, trial=False)
case.add("c_include_path_is_for_c", pointed_at(C_INCLUDE_PATH="/opt/blas/include", LIBRARY_PATH="/opt/blas/lib"),
         **CUBLAS, error="cublas-missing")
case.add("ld_library_path_is_not_for_linking", pointed_at(CPATH="/opt/blas/include", LD_LIBRARY_PATH="/opt/blas/lib"),
         **CUBLAS, error="cublas-missing", says="cannot find -lcublas", trial=False)

for name, flags in {
    "lists": ("--include-path=/opt,/opt/blas/include", "--library-path", "/opt/blas/lib", "-l", "m,cublas"),
    "isystem": ("-isystem", "/opt/blas/include", "-L=/opt/blas/lib", "--library=cublas"),
    "passed_through": ("-Xcompiler", "-I/opt/blas/include", "-Xlinker", "-L/opt/blas/lib", "-lcublas"),
    "joined_and_relative": ("-Iblas/include", "-Lblas/lib", "-lcublas"),
}.items():
    case.add(f"cublas_by_flags_{name}", lambda m: (cublas_elsewhere(m), m.link("blas", "/opt/blas")),
             build=(*LINK, *flags), options=("--require", "cublas"), exact=True, trial=name != "isystem")


@case(**CUBLAS)
def cublas_by_relative_append_flags(m):
    pointed_at(NVCC_APPEND_FLAGS="-Iblas/include -L blas/lib")(m)
    m.link("blas", "/opt/blas")


@case(**CUBLAS, error="cublas-missing", says="cannot find -lcublas", trial=False)
def cublas_runtime_package_only(m):
    root = installer(m)
    m.delete(root / "lib64/libcublas.so", root / "lib64/stubs/libcublas.so")


@case(**CUBLAS, error="nvhpc-layout", says="cublas_v2.h", explain=("cublas-missing",), curable=True,
      cure_with_trial=True)
def cublas_in_math_libs(m):
    m.prepend_path(layouts.hpc_sdk(m) / "cuda/12.4/bin")
    m.write("k.cu", USES_CUBLAS)


@case(**CUBLAS, trial=False)
def cublas_in_math_libs_with_the_module_loaded(m):
    cublas_in_math_libs(m)
    m.env.update(CPATH=MATH / "include", LIBRARY_PATH=MATH / "lib64")


@case(**CUBLAS, trial=False)
def cublas_from_debian(m):
    layouts.debian(m)
    m.write("k.cu", USES_CUBLAS)


case.add("linking_implies_cublas", cuda("12.9"), build=(*LINK, "-lcublas"), exact=True, error="cublas-missing")
case.add("compiling_ignores_libraries", cuda("12.9"), build=(*COMPILE, "-lcublas"), exact=True, trial=False)
case.add("no_cufft", cuda(), build=(*LINK, "-lcufft"), exact=True, error="library-missing", trial=False)
case.add("no_cudnn", including("cudnn.h", cuda()), options=("--require", "cuDNN"), error="library-missing")
case.add("no_static_cublas", cuda(), build=(*LINK, "-lcublas_static"), options=("--require", "cublas_static"),
         error="cublas-missing", trial=False)
case.add("no_driver_stub", cuda(), build=(*LINK, "-lcuda"), options=("--require", "cuda_driver"),
         error="library-missing", explain=("driver-missing",), trial=False)
case.add("no_nvtx3", including("nvtx3/nvToolsExt.h", cuda("12.6")), options=("--require", "nvtx"), error="nvtx-missing")
case.add("nvtx3", including("nvtx3/nvToolsExt.h", cuda("12.9")), options=("--require", "NVTX3"), trial=False)
case.add("legacy_nvtx_was_removed", cuda("12.9"), build=(*LINK, "-lnvToolsExt"), options=("--require", "nvtoolsext"),
         error="nvtx-missing", trial=False)
case.add("cccl_in_its_own_folder", including("cuda/version", cuda("13.2")), options=("--require", "cccl"), trial=False)


# Command lines as build tools write them

NINJA = ("nvcc", "-forward-unknown-to-host-compiler", "-DNAME=\"a b\"", "-I/gone/include", "-isystem", "/opt",
         "-O3", "-std=c++17", "--generate-code=arch=compute_86,code=[compute_86,sm_86]", "-Xcompiler=-fPIC,-Wall",
         "-Xcompiler", "-std=c++17", "-Xptxas", "-v", "-fopenmp", "-MD", "-MT", "k", "-MF", "k.d", "-x", "cu", "-c",
         "k.cu", "-o", "k")


def warns_of_the_missing_folder(_, report):
    assert any("/gone/include" in str(found) for found in report["findings"] if found["severity"] == "warning")


case.add("as_cmake_writes_it", cuda(), build=NINJA, exact=True, then=warns_of_the_missing_folder)

for flag in ("-dc", "-ptx", "-cubin", "-E", "-lib"):
    case.add(f"{flag}_does_not_link", lambda m: m.delete(installer(m) / "lib64/libcudart_static.a"),
             build=(*LINK, flag), exact=True, trial=flag in ("-ptx", "-E", "-lib"))

case.add("value_that_looks_like_an_option", cuda(), build=(*COMPILE, "-Xlinker", "-arch=sm_999", "-D", "sm_999"),
         exact=True)

STRAY = dict(error="nvcc-stray-argument", exact=True)
case.add("option_of_the_host_compiler", cuda(), build=(*LINK, "-fPIC"), **STRAY)
case.add("misspelled_option", cuda(), build=(*LINK, "--use-fast-math"), **STRAY, trial=False)
case.add("folder_with_a_space_unquoted", cuda(), build=(*LINK, "-I", "/opt/my", "headers"), **STRAY, trial=False)
case.add("link_time_optimisation", cuda(), exact=True,
         build=("nvcc", "-dc", "k.cu", "-o", "k", "-gencode", "arch=compute_80,code=lto_80"))


@case(build=("nvcc", "-c", "host.cpp", "-o", "k"), exact=True, warnings=("host-compiler-unsupported",))
def no_cuda_source(m):
    installer(m)
    layouts.gcc(m, 14, default=True)
    m.write("host.cpp", "int main() {}\n")


def options_files(**files):
    def setup(m):
        installer(m)
        for name, content in files.items():
            m.write(f"{name}.rsp", content)

    return setup


for name, flags in {
    "long": ("--options-file", "a.rsp"),
    "short_equals": ("-optf=a.rsp",),
    "list": ("-optf", "b.rsp,a.rsp"),
    "nested": ("-optf", "c.rsp"),
}.items():
    case.add(f"options_file_{name}", options_files(a='-DX="a b"\n-arch\nsm_120\n', b="-O2", c="-optf a.rsp"),
             build=(*LINK, *flags), exact=True, **NO_ARCH)

case.add("options_file_with_crlf", options_files(a="-arch=sm_86\r\n-std=c++17\r\n"), build=(*COMPILE, "-optf", "a.rsp"),
         exact=True, trial=False)
case.add("options_file_names_itself", options_files(a="-optf a.rsp"), build=(*LINK, "-optf", "a.rsp"), **STRAY,
         trial=False)
case.add("options_file_with_a_bom", options_files(a="\ufeff-O2\n"), build=(*LINK, "-optf", "a.rsp"), **STRAY,
         trial=False)
case.add("options_file_in_utf16", options_files(a="-O2\r\n".encode("utf-16")), build=(*LINK, "-optf", "a.rsp"),
         **STRAY, trial=False)


@case(build=(*LINK, "-optf", "a.rsp"), exact=True, **UNSUPPORTED)
def options_file_names_an_installed_compiler(m):
    options_files(a=f'-ccbin "{layouts.gcc(m, 14)}"')(m)


def command_file(text):
    def setup(m):
        installer(m)
        layouts.gcc(m, 14)
        m.write("command.txt", text)

    return setup


LINE = '/usr/local/cuda-12.4/bin/nvcc -DNAME=\\"x\\" "-ccbin=/usr/bin/g++-14" -c k.cu -o k'
for name, text in {
    "plain": LINE,
    "ninja": f"[3/10] {LINE}\n",
    "launcher": f"cd /build && /usr/bin/ccache {LINE} && :\n",
    "continued": LINE.replace(" -c ", " \\\n  -c "),
    "crlf_and_bom": f"\ufeff{LINE}\r\n",
    "utf16": f"{LINE}\r\n".encode("utf-16"),
}.items():
    case.add(f"command_file_{name}", command_file(text), build=(*COMPILE, "-ccbin=/usr/bin/g++-14"),
             options=("--command-file", "command.txt"), **UNSUPPORTED)

test_command = case.test()
