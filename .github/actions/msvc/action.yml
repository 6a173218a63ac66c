name: Build with MSVC
description: Builds the msvc preset, and leaves later steps in an x64 developer prompt.

runs:
  using: composite
  steps:
    - uses: ilammy/msvc-dev-cmd@v1
      with:
        arch: x64
    - shell: pwsh
      run: |
        $PSNativeCommandUseErrorActionPreference = $true
        $env:VCPKG_ROOT = $env:VCPKG_INSTALLATION_ROOT
        "VCPKG_ROOT=$env:VCPKG_ROOT" >> $env:GITHUB_ENV
        cmake --preset msvc
        cmake --build --preset msvc
