# Defines cmocka::cmocka. cmocka's own CMake files define that target only in some releases.
find_path(cmocka_INCLUDE_DIR cmocka.h)
find_library(cmocka_LIBRARY NAMES cmocka-static cmocka)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(cmocka REQUIRED_VARS cmocka_LIBRARY cmocka_INCLUDE_DIR
    REASON_FAILURE_MESSAGE "Install cmocka, or configure with -DBUILD_TESTING=OFF.")

if(cmocka_FOUND AND NOT TARGET cmocka::cmocka)
    add_library(cmocka::cmocka UNKNOWN IMPORTED)
    set_target_properties(cmocka::cmocka PROPERTIES
        IMPORTED_LOCATION "${cmocka_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${cmocka_INCLUDE_DIR}")
endif()
