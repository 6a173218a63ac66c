name: Wrong verdict, cause or fix
description: cudadoctor disagrees with the real build, or its fix did not work.
body:
  - type: textarea
    id: what-happened
    attributes:
      label: What happened
      description: The build command, whether it worked, and what cudadoctor said.
    validations:
      required: true
  - type: textarea
    id: report
    attributes:
      label: Report
      description: >-
        In the shell where you build, run `cudadoctor check --report report.json` with the options that you used, and
        drop the file here. If the build failed, add `--log build.log`. Names and credentials are redacted; the names
        of your projects' folders are not.
    validations:
      required: true
