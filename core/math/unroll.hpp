#pragma once

// Loops over a state's few values must vanish, or the values can't stay in registers.
#if defined(__clang__)
#define SWINGMAP_UNROLL _Pragma("unroll")
#elif defined(__GNUC__)
#define SWINGMAP_UNROLL _Pragma("GCC unroll 32")
#else
#define SWINGMAP_UNROLL
#endif
