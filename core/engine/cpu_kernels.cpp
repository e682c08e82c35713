// Every vector-target macro in the program is in this file and lanes-inl.hpp. It is slow to
// compile, so the build does float and double side by side, choosing with SWINGMAP_SCALAR.
#include "core/engine/cpu_kernels.hpp"

#include "core/coupled/site.hpp"
#include "core/integrators/stepper.hpp"
#include "core/maps/map_rules.hpp"
#include "core/models/model_list.hpp"

// Vectors of unknown length can't be members of Lanes, and SSSE3 adds nothing that we use.
// The list is of those kept, since each release of Highway adds targets.
#ifdef SWINGMAP_SANITIZED
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_NEON | HWY_SCALAR))
#else
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_SCALAR))
#endif
// The last resort is then plain scalars, which compile far faster than emulated vectors.
#define HWY_BROKEN_EMU128 1
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engine/cpu_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/engine/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace swingmap::HWY_NAMESPACE {
namespace {

using Scalar = SWINGMAP_SCALAR;
// As many as the registers hold: 32 with AVX-512, 16 with AVX2. Older targets gain too little to
// pay for the build time, and a tangent is a second independent chain by itself.
constexpr std::size_t interleaved = HWY_TARGET == HWY_AVX3                             ? 3
                                    : HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_NEON ? 2
                                                                                       : 1;

// The shared maths is compiled for no target in particular. Flattening pulls all of it into the
// functions here, which are compiled for this one.
struct VectorCompiler {
  template <class Rule, class Equations, bool Lossy, class T, class K>
  static HWY_FLATTEN HWY_NOINLINE T step(StateOf<Equations, T> state,
                                         const ConstantsOf<Equations, K>& constants,
                                         Strides<K> strides) {
    return take_step<Rule, Equations, Lossy, T, K>(state, constants, strides);
  }
};

template <class Equations, class Rule>
HWY_FLATTEN HWY_NOINLINE void advance_blocks(const Kernel& kernel, Pendulums pendulums, double h,
                                             int steps) {
  using K = Lanes<Scalar, Rule::kind == MapKind::lyapunov ? 1 : interleaved>;
  constexpr std::size_t size =
      record_size(Rule::kind, 2 * Equations::coordinates, Equations::angles);
  const std::size_t count = pendulums.records.size() / size;
  const std::size_t stride = kernel.constants_stride();
  Stepper<Equations, K, ValueOf<Rule, K>, VectorCompiler> stepper(kernel.method, kernel.lossy,
                                                                  K(h));
  for (std::size_t first = 0; first < count; first += K::count) {
    const std::size_t used = HWY_MIN(K::count, count - first);
    for (std::size_t i = 0; i < Equations::constant_count && (first == 0 || stride != 0); ++i) {
      stepper.constants[i] = K::gather(&pendulums.constants[first * stride + i], stride, used);
    }
    double* const records = &pendulums.records[first * size];
    std::array<K, size> record;
    for (std::size_t i = 0; i < size; ++i) record[i] = K::gather(records + i, size, used);
    for (int step = 0; step < steps; ++step) Rule::advance(record.data(), stepper);
    for (std::size_t i = 0; i < size; ++i) record[i].scatter(records + i, size, used);
  }
}

void advance(const Kernel& kernel, Pendulums pendulums, double h, int steps) {
  visit_equations(*kernel.model, [&]<class Equations>(Equations /*type*/) {
    visit_rule(kernel.map, [&]<class Rule>(Rule /*type*/) {
      advance_blocks<Equations, Rule>(kernel, pendulums, h, steps);
    });
  });
}

using SiteLanes = Lanes<Scalar, 1>;

struct NeighbourLanes {
  const Scalar* own;
  const StageLayout& layout;

  SiteLanes operator()(std::size_t side, std::size_t i) const {
    const Cell offset = Side::offsets[side];
    return SiteLanes::load(own + i * layout.area + offset.column +
                           offset.row * static_cast<std::ptrdiff_t>(layout.pitch));
  }
};

template <class Equations>
HWY_FLATTEN HWY_NOINLINE void stage_row(StageLayout layout, const StageOfStep<double>& stage,
                                        StageRow row) {
  using K = SiteLanes;
  constexpr std::size_t n = 2 * Equations::coordinates;
  const StageOfStep<K> lanes{
      K(stage.weight), K(stage.reach), K(stage.is_last), {K(stage.drive.sin), K(stage.drive.cos)}};
  const bool is_last = stage.is_last > 0;
  std::array<K, Equations::constant_count + bond_count> constants;
  for (std::size_t i = 0; i < layout.shared; ++i) constants[i] = K(layout.shared_constants[i]);
  for (std::size_t x = 0; x < layout.columns; x += K::count) {
    const Scalar* const own = static_cast<const Scalar*>(row.stage) + x;
    Scalar* const start = static_cast<Scalar*>(row.start) + x;
    Scalar* const sum = static_cast<Scalar*>(row.sum) + x;
    for (std::size_t i = layout.shared;
         i < Equations::constant_count + Side::count + (is_mass<Equations> ? 2 : 0); ++i) {
      constants[i] = K::load(static_cast<const Scalar*>(row.constants) + x +
                             (i - layout.shared) * layout.area);
    }
    std::array<K, 3 * n> record;
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < n; ++i) {
      record[i] = K::load(own + i * layout.area);
      record[n + i] = K::load(start + i * layout.area);
      record[2 * n + i] = K::load(sum + i * layout.area);
    }
    take_stage<Equations>(record.data(), constants.data(), NeighbourLanes{own, layout}, lanes);
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < n; ++i) {
      record[i].store(static_cast<Scalar*>(row.next_stage) + x + i * layout.area);
      if (is_last) record[n + i].store(start + i * layout.area);
      record[2 * n + i].store(sum + i * layout.area);
    }
  }
}

void stage_any_row(const StageLayout& layout, const StageOfStep<double>& stage,
                   const StageRow& row) {
  visit_site(*layout.model, [&]<class Equations>(Equations /*type*/) {
    stage_row<Equations>(layout, stage, row);
  });
}

VectorTarget describe() {
  const std::string_view name = HWY_TARGET == HWY_AVX3 ? "AVX-512" : hwy::TargetName(HWY_TARGET);
  return {name, Lanes<Scalar, interleaved>::count, HWY_NATIVE_FMA != 0, advance, stage_any_row};
}

}  // namespace
}  // namespace swingmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace swingmap {

HWY_EXPORT(describe);

template <>
const std::vector<VectorTarget>& vector_targets<SWINGMAP_SCALAR>() {
  static const std::vector<VectorTarget> targets = [] {
    std::vector<VectorTarget> found;
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
      hwy::GetChosenTarget().Update(target);
      found.push_back(HWY_DYNAMIC_DISPATCH(describe)());
    }
    hwy::GetChosenTarget().DeInit();
    return found;
  }();
  return targets;
}

}  // namespace swingmap
#endif
