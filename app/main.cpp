#include "app/cli/command_line.hpp"

#ifdef _WIN32
// On a laptop with two GPUs, NVIDIA's and AMD's drivers look for these, and choose the faster.
extern "C" {
__declspec(dllexport) int NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
}
#endif

int main(int argc, char** argv) { return swingmap::cli::run({argv + 1, argv + argc}); }
