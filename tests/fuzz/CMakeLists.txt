add_library(fuzz_support STATIC machine.c)
target_link_libraries(fuzz_support PUBLIC test_support)
add_custom_target(fuzzers)

# The rule pages quote real messages, and the described machines are reports.
set(more_log_seeds "${PROJECT_SOURCE_DIR}/docs/rules/*.md")
set(more_report_seeds "${PROJECT_SOURCE_DIR}/tests/machines/*.json")

file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzz.c)
foreach(source IN LISTS fuzzers)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE fuzz_support)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${name})

    # With seed files and no corpus folder, nothing carries over from one run to the next.
    string(REPLACE _fuzz "" subject ${name})
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${subject}/* ${more_${subject}_seeds})
    list(JOIN seeds , seeds)
    file(CONFIGURE OUTPUT ${name}.seeds CONTENT "${seeds}")
    add_test(NAME ${name} COMMAND ${name} -seed=1 -runs=600 -timeout=60 -verbosity=0 -seed_inputs=@${name}.seeds)
endforeach()
