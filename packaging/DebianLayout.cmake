# CPack runs this on the staged files. Debian expects a few of them in other places and forms.
if(CPACK_GENERATOR STREQUAL "DEB")
    set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
    file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
    file(COPY_FILE "${share}/doc/cudadoctor/LICENSE" "${share}/doc/cudadoctor/copyright")
    execute_process(COMMAND gzip -9 --no-name "${share}/man/man1/cudadoctor.1" COMMAND_ERROR_IS_FATAL ANY)
endif()
