"""Which host compiler nvcc runs, and whether the two fit."""

import re

from harness import Cases, finding, layouts
from harness.layouts import TARGET, gcc, installer

case = Cases()
LINK = ("nvcc", "k.cu", "-o", "k")
UNSUPPORTED = dict(error="host-compiler-unsupported", says="unsupported GNU version")
INVALID = dict(error="ccbin-invalid", explain=("host-compiler-missing",))
MISSING = dict(error="host-compiler-missing", explain=("ccbin-invalid",))
GOOD, BAD = "/usr/bin/g++-12", "/usr/bin/g++-14"


def pair(version, major, **variables):
    def setup(m):
        installer(m, version)
        gcc(m, major, default=True)
        m.env.update(variables)

    return setup


def beside(version="12.4", **variables):
    """GCC 12 is the default and GCC 14 is installed too."""

    def setup(m):
        installer(m, version)
        gcc(m, 14)
        m.env.update(variables)

    return setup


# Each release's limit, from both sides


def cites_the_header(_, report):
    assert "host_config.h" in str(finding(report, "host-compiler-unsupported")["evidence"])


FIRST_REJECTED = {"12.0": 13, "12.2": 13, "12.4": 14, "12.6": 14, "12.8": 15, "12.9": 15, "13.2": 16}
for version, major in FIRST_REJECTED.items():
    case.add(f"cuda_{version}_rejects_gcc_{major}", pair(version, major), **UNSUPPORTED, then=cites_the_header,
             curable=version == "12.4", cure_with_trial=version == "12.4")
case.add("cuda_12.4_accepts_gcc_13", pair("12.4", 13), trial=False)
case.add("cuda_12.9_accepts_gcc_14", pair("12.9", 14), trial=False)
case.add("cuda_13.2_accepts_gcc_15", pair("13.2", 15))


@case(**UNSUPPORTED, curable=True, trial=False)
def only_a_newer_toolkit_fits(m):
    installer(m, "12.9", on_path=False)
    pair("12.4", 14)(m)
    layouts.remove_other_compilers(m)


# Getting past the limit

ALLOW = "-allow-unsupported-compiler"
case.add("allowed_but_still_fails", pair("12.4", 14), build=(*LINK, ALLOW), exact=True,
         error="host-compiler-unsupported", says="type_traits", explain=("libstdcxx-incompatible",))


@case()
def allowed_and_works(m):
    limit_comes_from_the_installed_header(m)
    m.env["NVCC_APPEND_FLAGS"] = ALLOW


@case(error="libstdcxx-incompatible", explain=("host-compiler-unsupported",))
def limit_raised_by_hand(m):
    pair("12.6", 14)(m)
    m.replace_text(f"/usr/local/cuda-12.6/{TARGET}/include/crt/host_config.h", "__GNUC__ > 13", "__GNUC__ > 14")


@case(**UNSUPPORTED)
def limit_comes_from_the_installed_header(m):
    m.replace_text(installer(m, "13.2") / TARGET / "include/crt/host_config.h", "__GNUC__ > 15", "__GNUC__ > 11")


# Where the choice comes from

case.add("cc_cxx_and_nvcc_ccbin_are_ignored_by_12.4",
         beside(CC="/usr/bin/gcc-14", CXX=BAD, CUDAHOSTCXX=BAD, NVCC_CCBIN="/gone/g++"), trial=False)
case.add("cc_and_cxx_do_not_help", pair("12.4", 14, CC="/usr/bin/gcc-12", CXX=GOOD, CUDAHOSTCXX=GOOD), **UNSUPPORTED,
         trial=False)
case.add("nvcc_ccbin_is_read_by_12.6", beside("12.6", NVCC_CCBIN="/gone/g++"), **INVALID)
case.add("nvcc_ccbin_is_read_by_12.9", beside("12.9", NVCC_CCBIN="/gone/g++"), **INVALID, curable=True)
case.add("nvcc_ccbin_does_not_help_12.4", pair("12.4", 14, NVCC_CCBIN=GOOD), **UNSUPPORTED, trial=False)
case.add("nvcc_ccbin_helps_12.6", pair("12.6", 14, NVCC_CCBIN="g++-12"), trial=False)
case.add("nvcc_ccbin_is_empty", beside("12.9", NVCC_CCBIN=""), **INVALID, curable=True)
case.add("prepend_beats_nvcc_ccbin", beside("12.6", NVCC_CCBIN=GOOD, NVCC_PREPEND_FLAGS=f"-ccbin {BAD}"), **UNSUPPORTED)
case.add("command_beats_prepend", beside(NVCC_PREPEND_FLAGS=f"-ccbin {BAD}"), build=(*LINK, "-ccbin", GOOD),
         options=("--ccbin", GOOD), trial=False)
case.add("append_beats_command", beside(NVCC_APPEND_FLAGS=f"-ccbin {BAD}"), build=(*LINK, "-ccbin", GOOD),
         options=("--ccbin", GOOD), **UNSUPPORTED)
case.add("append_is_cured", beside(NVCC_APPEND_FLAGS=f"-DA=1 -ccbin={BAD} -lineinfo"), **UNSUPPORTED, curable=True,
         trial=False)
case.add("last_ccbin_wins", beside(), build=(*LINK, "-ccbin", "/gone", "-ccbin", GOOD), exact=True)
case.add("flags_split_at_tabs", beside(NVCC_PREPEND_FLAGS=f"-O2\t-ccbin\t{BAD}"), **UNSUPPORTED)
case.add("flags_keep_quotes", beside(NVCC_PREPEND_FLAGS=f'-ccbin "{GOOD}"'), **INVALID)

for name, words in {
    "short": ("-ccbin", BAD),
    "short_equals": (f"-ccbin={BAD}",),
    "long": ("--compiler-bindir", BAD),
    "long_equals": (f"--compiler-bindir={BAD}",),
    "bare_name": ("-ccbin", "g++-14"),
    "c_driver": ("-ccbin", "gcc-14"),
}.items():
    case.add(f"ccbin_{name}", beside(), build=(*LINK, *words), exact=True, **UNSUPPORTED)


@case(build=(*LINK, "-ccbin", "/opt/gcc 14/bin"), exact=True, **UNSUPPORTED)
def ccbin_is_a_folder(m):
    installer(m)
    m.link("/opt/gcc 14/bin/g++", gcc(m, 14))
    m.link("/opt/gcc 14/bin/gcc", "/usr/bin/gcc-14")


@case(build=(*LINK, "-ccbin", "/usr/bin/"), options=("--ccbin", "/usr/bin/"), trial=False)
def ccbin_is_the_system_folder(m):
    installer(m)


@case(build=(*LINK, "-ccbin", "/usr/bin/gcc-12"), options=("--ccbin", "/usr/bin/gcc-12"), trial=False)
def ccbin_is_a_c_driver(m):
    installer(m)


@case(build=(*LINK, "-ccbin", "tools/g++"), options=("--ccbin", "tools/g++"))
def ccbin_is_relative(m):
    pair("12.4", 14)(m)
    m.link("tools/g++", GOOD)


@case(build=(*LINK, "-ccbin", "/opt/empty"), exact=True, **INVALID)
def ccbin_folder_holds_no_compiler(m):
    installer(m)
    m.mkdir("/opt/empty")


@case(**INVALID)
def ccbin_is_not_executable(m):
    installer(m)
    m.env["NVCC_PREPEND_FLAGS"] = f"-ccbin {m.write('/opt/g++', 'text')}"


case.add("ccbin_name_is_not_on_path", beside(NVCC_PREPEND_FLAGS="-ccbin g++-9"), **INVALID)
case.add("ccbin_is_no_compiler", beside(NVCC_PREPEND_FLAGS="-ccbin /usr/bin/true"), **INVALID)
case.add("conda_activated_without_cxx", beside(NVCC_PREPEND_FLAGS=" -ccbin="), **INVALID)


def link_beside_nvcc(m, major):
    pair("12.4", 14)(m)
    gcc(m, 13)
    for name in ("gcc", "g++"):
        m.link(f"/usr/local/cuda-12.4/bin/{name}", f"/usr/bin/{name}-{major}")
    m.env["PATH"] = "/usr/bin:/usr/local/cuda-12.4/bin"


case.add("good_gcc_beside_nvcc", lambda m: link_beside_nvcc(m, 13), absent=("host-compiler-unsupported",), trial=False)
# nvcc asks the shell's gcc for its version, but compiles with its own: here it reads GCC 12's headers as GCC 14 would.
case.add("gcc_beside_nvcc_differs_too_much", lambda m: link_beside_nvcc(m, 12), error="libstdcxx-incompatible",
         quick=None, says="__is_nothrow_convertible")


@case(**UNSUPPORTED, curable=True, trial=False)
def bad_gcc_beside_nvcc(m):
    beside()(m)
    m.link("/usr/local/cuda-12.4/bin/gcc", "/usr/bin/gcc-14")
    m.env["PATH"] = "/usr/bin:/usr/local/cuda-12.4/bin"


@case(**UNSUPPORTED, trial=False)
def gcc_decides_not_gxx(m):
    beside()(m)
    m.link("/usr/local/bin/gcc", "/usr/bin/gcc-14")


@case(trial=False)
def only_gxx_is_too_new(m):
    beside()(m)
    m.link("/usr/local/bin/g++", BAD)


@case(**UNSUPPORTED)
def name_lies_about_the_version(m):
    beside(NVCC_PREPEND_FLAGS="-ccbin g++-11")(m)
    m.wrapper("/usr/local/bin/g++-11", BAD)


@case()
def nvcc_wrapper_picks_the_compiler(m):
    gcc(m, 14, default=True)
    m.wrapper("/usr/local/bin/nvcc", installer(m, on_path=False) / "bin/nvcc", "-ccbin", GOOD)


@case(trial=False)
def profile_picks_the_compiler(m):
    pair("12.4", 14)(m)
    m.write("/usr/local/cuda-12.4/bin/nvcc.profile", f"{layouts.INSTALLER_PROFILE}compiler-bindir = /opt/gcc\n")
    m.link("/opt/gcc/gcc", gcc(m, 13))
    m.link("/opt/gcc/g++", "/usr/bin/g++-13")


@case(trial=False)
def ccache_in_front(m):
    installer(m)
    m.prepend_path("/usr/lib/ccache")


@case(**UNSUPPORTED, curable=True, trial=False)
def ccache_in_front_of_too_new_a_gcc(m):
    pair("12.4", 14)(m)
    m.prepend_path("/usr/lib/ccache")


case.add("clang", pair("12.9", 15, NVCC_CCBIN="clang++"))
case.add("clang_by_path", beside("12.0"), build=(*LINK, "-ccbin", "/usr/bin/clang++"),
         options=("--ccbin", "/usr/bin/clang++"), trial=False)


@case(error="host-compiler-unsupported", says="unsupported clang version", curable=True)
def clang_is_too_new(m):
    header = installer(m, "12.0") / TARGET / "include/crt/host_config.h"
    m.replace_text(header, "__clang_major__ >= 15", "__clang_major__ >= 11")
    m.env["NVCC_PREPEND_FLAGS"] = "-ccbin clang++"


@case(trial=False)
def gcc_is_really_clang(m):
    installer(m)
    m.link("/usr/local/bin/gcc", "/usr/bin/clang")
    m.link("/usr/local/bin/g++", "/usr/bin/clang++")


# No compiler


@case(**MISSING, says="Failed to preprocess host compiler properties")
def no_compiler_at_all(m):
    installer(m)
    layouts.remove_other_compilers(m)
    m.delete("/usr/bin/gcc", "/usr/bin/g++")


@case(**MISSING, curable=True)
def only_versioned_names(m):
    installer(m)
    m.delete("/usr/bin/gcc", "/usr/bin/g++")


@case(**MISSING, says="Failed to preprocess host compiler properties")
def gcc_has_no_cxx_part(m):
    installer(m)
    m.delete(m.admin("gcc", "-print-prog-name=cc1plus").stdout.strip())


@case(**MISSING, curable=True, trial=False)
def gcc_without_gxx(m):
    installer(m)
    m.delete("/usr/bin/g++")


def lacking(*paths):
    return lambda m: (installer(m), m.remove(*paths))


GCC_12 = "/usr/lib/gcc/x86_64-linux-gnu/12"
case.add("no_linker", lacking("/usr/bin/ld", "/usr/bin/x86_64-linux-gnu-ld"), error="host-compiler-missing",
         says="cannot find 'ld'")
case.add("no_assembler", lacking("/usr/bin/as", "/usr/bin/x86_64-linux-gnu-as"), error="host-compiler-missing",
         says="cannot execute 'as'", trial=False)
case.add("no_cxx_headers", lacking("/usr/include/c++"), error="host-compiler-missing")
case.add("no_cxx_library", lacking(f"{GCC_12}/libstdc++.so", f"{GCC_12}/libstdc++.a"), error="host-compiler-missing",
         quick=None, says="-lstdc++")


@case(**MISSING, curable=True)
def path_holds_only_the_toolkit(m):
    m.env["PATH"] = str(installer(m) / "bin")


@case(error="host-compiler-missing", curable=True, absent=("toolkit-incomplete",))
def debian_finds_no_gcc_that_it_knows(m):
    complaint = "ERROR: No supported gcc/g++ host compiler found."
    m.script(layouts.debian(m, "12.0") / "bin/gcc", f"echo '{complaint}' >&2; exit 1")


# glibc


def glibc(version, minor, *functions):
    """Declare the C23 functions as that glibc's headers do."""

    def setup(m):
        installer(m, version)
        added = "".join(f"__MATHCALL ({name},, (_Mdouble_ __x));\n" for name in functions)
        header = "/usr/include/x86_64-linux-gnu/bits/mathcalls.h"
        m.write(header, f"{m.read(header)}#if __GLIBC_USE (ISOC23)\n{added}#endif\n")
        numbered = f"\\g<1>{minor}\n#define __GLIBC_USE_ISOC23 __GLIBC_USE_ISOC2X"
        features = "/usr/include/features.h"
        m.write(features, re.sub(r"(#define\s+__GLIBC_MINOR__\s+)\d+", numbered, m.read(features)))

    return setup


CLASH = dict(error="glibc-incompatible", says="exception specification is incompatible")
case.add("glibc_2.41_with_12.9", glibc("12.9", 41, "cospi", "sinpi"), **CLASH)
case.add("glibc_2.41_without_gnu_extensions", glibc("12.9", 41, "cospi", "sinpi"), exact=True,
         build=(*LINK, "-U_GNU_SOURCE", "-D_DEFAULT_SOURCE"))
case.add("glibc_2.42_with_13.2", glibc("13.2", 42, "cospi", "sinpi", "rsqrt"), trial=False)


@case(trial=False, absent=("glibc-incompatible",))
def glibc_2_41_with_a_compiler_that_has_its_own_sysroot(m):
    glibc("12.9", 41, "cospi", "sinpi")(m)
    gcc(m, 14, default=True)


@case(trial=False, absent=("glibc-incompatible",))
def glibc_2_41_with_a_patched_toolkit(m):
    glibc("12.9", 41, "cospi", "sinpi")(m)
    for declaration in ("sinpi(double x)", "sinpif(float x)", "cospi(double x)", "cospif(float x)"):
        header = f"/usr/local/cuda-12.9/{TARGET}/include/crt/math_functions.h"
        m.replace_text(header, f" {declaration};", f" {declaration} noexcept (true);")


test_host_compiler = case.test()
