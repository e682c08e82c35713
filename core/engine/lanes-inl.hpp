// Highway compiles this once for each vector target; only cpu_kernels.cpp includes it.
#if defined(SWINGMAP_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SWINGMAP_LANES_INL
#undef SWINGMAP_LANES_INL
#else
#define SWINGMAP_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>

#include "core/math/unroll.hpp"

HWY_BEFORE_NAMESPACE();
namespace swingmap::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// A number for each of many pendulums. One step is a long chain of dependent operations, so
/// several independent vectors go through it together to hide each operation's latency.
template <class S, std::size_t Vectors>
struct Lanes {
  using Scalar = S;
  using Tag = hn::ScalableTag<S>;
  static constexpr std::size_t per_vector = hn::MaxLanes(Tag());
  static constexpr std::size_t count = Vectors * per_vector;

  Lanes() = default;
  // Written out because GCC copies whole structs in 16-byte pieces, which stalls the next load.
  Lanes(const Lanes& other) { *this = other; }
  Lanes& operator=(const Lanes& other) {  // NOLINT(bugprone-unhandled-self-assignment): harmless
    SWINGMAP_UNROLL
    for (std::size_t v = 0; v < Vectors; ++v) parts[v].raw = other.parts[v].raw;
    return *this;
  }
  ~Lanes() = default;
  explicit Lanes(double constant) {
    SWINGMAP_UNROLL
    for (auto& vector : parts) vector = hn::Set(Tag(), static_cast<S>(constant));
  }

  /// Reads `count` numbers that lie `stride` apart; past the first `used`, repeats the last.
  static Lanes gather(const double* from, std::size_t stride, std::size_t used) {
    HWY_ALIGN std::array<S, count> scalars;
    for (std::size_t i = 0; i < count; ++i) {
      scalars[i] = static_cast<S>(from[HWY_MIN(i, used - 1) * stride]);
    }
    return load(scalars.data());
  }

  static Lanes load(const S* from) {
    Lanes lanes;
    SWINGMAP_UNROLL
    for (std::size_t v = 0; v < Vectors; ++v)
      lanes.parts[v] = hn::LoadU(Tag(), from + v * per_vector);
    return lanes;
  }

  void store(S* to) const {
    SWINGMAP_UNROLL
    for (std::size_t v = 0; v < Vectors; ++v) hn::StoreU(parts[v], Tag(), to + v * per_vector);
  }

  void scatter(double* to, std::size_t stride, std::size_t used) const {
    HWY_ALIGN std::array<S, count> scalars;
    store(scalars.data());
    for (std::size_t i = 0; i < used; ++i) to[i * stride] = static_cast<double>(scalars[i]);
  }

  // std::array's constructor is compiled for no target, and so may not call NEON's.
  hn::Vec<Tag> parts[Vectors];  // NOLINT(modernize-avoid-c-arrays)
};

// Defines a function of Lanes by what it does to vector v of each argument.
// NOLINTBEGIN(bugprone-macro-parentheses): a signature can't be put in parentheses
#define SWINGMAP_EACH_VECTOR(signature, expression)                   \
  template <class S, std::size_t N>                                   \
  Lanes<S, N> signature {                                             \
    Lanes<S, N> result;                                               \
    SWINGMAP_UNROLL                                                   \
    for (std::size_t v = 0; v < N; ++v) result.parts[v] = expression; \
    return result;                                                    \
  }

// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
// Unlike hn::Neg, a product with −1 folds into the neighbouring multiply-add.
SWINGMAP_EACH_VECTOR(operator-(const Lanes<S, N>& a), hn::Mul(a.parts[v], hn::Set(hn::ScalableTag<S>(), S(-1))))
SWINGMAP_EACH_VECTOR(magnitude(const Lanes<S, N>& a), hn::Abs(a.parts[v]))
SWINGMAP_EACH_VECTOR(root(const Lanes<S, N>& a), hn::Sqrt(a.parts[v]))
SWINGMAP_EACH_VECTOR(rounded(const Lanes<S, N>& a), hn::Round(a.parts[v]))
SWINGMAP_EACH_VECTOR(operator+(const Lanes<S, N>& a, const Lanes<S, N>& b), hn::Add(a.parts[v], b.parts[v]))
SWINGMAP_EACH_VECTOR(operator-(const Lanes<S, N>& a, const Lanes<S, N>& b), hn::Sub(a.parts[v], b.parts[v]))
SWINGMAP_EACH_VECTOR(operator*(const Lanes<S, N>& a, const Lanes<S, N>& b), hn::Mul(a.parts[v], b.parts[v]))
SWINGMAP_EACH_VECTOR(operator/(const Lanes<S, N>& a, const Lanes<S, N>& b), hn::Div(a.parts[v], b.parts[v]))
SWINGMAP_EACH_VECTOR(larger(const Lanes<S, N>& a, const Lanes<S, N>& b), hn::Max(a.parts[v], b.parts[v]))
SWINGMAP_EACH_VECTOR(smaller(const Lanes<S, N>& a, const Lanes<S, N>& b), hn::Min(a.parts[v], b.parts[v]))
SWINGMAP_EACH_VECTOR(if_positive(const Lanes<S, N>& test, const Lanes<S, N>& then, const Lanes<S, N>& otherwise),
                     hn::IfThenElse(hn::Gt(test.parts[v], hn::Zero(hn::ScalableTag<S>())),
                                    then.parts[v], otherwise.parts[v]))
// clang-format on
#undef SWINGMAP_EACH_VECTOR

}  // namespace swingmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
