/*
 * A stand-in for the nvcc.exe and ptxas.exe of CUDA 12 and older, which NVIDIA ships only inside its installer.
 * It tells the release in its folder's name, ...\v11.7\bin, and cannot compile.
 */
#include <stdio.h>
#include <string.h>
#include <windows.h>

int main(int argc, char **argv)
{
    char self[MAX_PATH];
    int major = 0, minor = 0;
    GetModuleFileNameA(NULL, self, sizeof self);
    for (const char *at = self; (at = strstr(at, "\\v")); at++)
        sscanf(at, "\\v%d.%d", &major, &minor);
    if (argc == 2 && !strcmp(argv[1], "--version")) {
        printf("nvcc: NVIDIA (R) Cuda compiler driver\nCuda compilation tools, release %d.%d, V%d.%d.64\n", major,
               minor, major, minor);
        return 0;
    }
    if (argc == 2 && !strcmp(argv[1], "--list-gpu-arch")) {
        printf("compute_50\ncompute_52\ncompute_60\ncompute_70\ncompute_75\ncompute_80\ncompute_86\n");
        return 0;
    }
    fprintf(stderr, "this stand-in for nvcc cannot compile\n");
    return 1;
}
