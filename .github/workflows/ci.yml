name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: debian:12
      # The tests mount private /usr/local and /opt folders.
      options: --privileged
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/ccache
            ~/.cache/cudadoctor/clang-tidy
            ~/.cache/cudadoctor/libraries
          key: linux-${{ hashFiles('scripts/lib/*') }}-${{ github.sha }}
          restore-keys: linux-${{ hashFiles('scripts/lib/*') }}-
      - run: .ci/run

  windows:
    runs-on: windows-2022
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/msvc
      - run: ctest --preset msvc

      - name: Without CUDA, check fails and says why
        run: |
          $report = build/msvc/cudadoctor.exe check --json | ConvertFrom-Json
          if ($LASTEXITCODE -ne 1 -or $report.findings[0].id -ne 'nvcc-not-found') { throw ($report | ConvertTo-Json) }
          exit 0
      - name: Install CUDA
        run: |
          $wheels = 'cuda-nvcc', 'nvvm', 'cuda-crt', 'cuda-runtime', 'cuda-cccl' | ForEach-Object { "nvidia-$_==13.0.*" }
          python -m pip install --only-binary=:all: --target "$env:RUNNER_TEMP\cuda" $wheels
          "$env:RUNNER_TEMP\cuda\nvidia\cu13\bin" >> $env:GITHUB_PATH
      - name: With CUDA, nvcc builds and check agrees
        run: |
          Set-Location $env:RUNNER_TEMP
          '__global__ void kernel() {} int main() { kernel<<<1, 1>>>(); }' > kernel.cu
          nvcc kernel.cu -o kernel.exe
          if ($LASTEXITCODE -ne 0) { throw 'nvcc itself failed' }
          & "$env:GITHUB_WORKSPACE\build\msvc\cudadoctor.exe" check --verbose --report report.json
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: windows-report
          path: ${{ runner.temp }}/report.json
          if-no-files-found: ignore
