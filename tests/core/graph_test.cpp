#include <gmock/gmock.h>

#include <random>

#include "core/base/angles.hpp"
#include "core/base/files.hpp"
#include "core/graph/code_cache.hpp"
#include "core/graph/exact_machine.hpp"
#include "core/graph/llvm_ir.hpp"
#include "core/graph/portable.hpp"
#include "core/graph/schedule.hpp"
#include "core/physics/cpu_kernels.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

/// Rows of lanes, laid end to end, with the offsets that Lanes wants.
template <class T>
struct LaneRows {
  LaneRows(std::size_t rows, std::size_t lanes) : length(lanes), numbers(rows * lanes) {
    for (std::size_t i = 0; i < rows; ++i) offsets.push_back(static_cast<std::int64_t>(i * lanes));
  }
  T& at(std::size_t row, std::size_t lane) { return numbers[row * length + lane]; }
  Lanes in_place(const double* shared, int steps) {
    return {shared,         numbers.data(), offsets.data(),
            numbers.data(), offsets.data(), static_cast<std::int64_t>(length),
            steps};
  }

  std::size_t length;
  std::vector<T> numbers;
  std::vector<std::int64_t> offsets;
};

template <class T>
constexpr Real real_of = sizeof(T) == 4 ? Real::float32 : Real::float64;

template <class T>
void check_sines(const CpuTarget& target, bool rough = false) {
  const Expr angle = within_turn(inputs(Op::lane, 0, 1).front());
  const Routine routine({{angle, sin(angle), cos(angle), angle_of(sin(angle), cos(angle), 1)}},
                        {real_of<T>, target.fuses, false, rough}, target, 1);
  routine.compile();
  constexpr std::size_t half = 1 << 16;
  LaneRows<T> rows(4, 2 * half);
  for (std::size_t i = 0; i < half; ++i) {
    rows.at(0, i) = static_cast<T>(pi * static_cast<double>(i + 1) / half);
    rows.at(0, half + i) = -rows.at(0, i);
  }
  routine.run(rows.in_place(nullptr, 1));
  double worst = 0;
  double worst_arc = 0;
  for (std::size_t i = 0; i < half; ++i) {
    const long double x = rows.at(0, i);
    const long double sine = rows.at(1, i);
    const long double cosine = rows.at(2, i);
    worst = wider(worst, wider(std::abs(sine - std::sin(x)), std::abs(cosine - std::cos(x))));
    worst_arc = wider(worst_arc, std::abs(std::remainder(rows.at(3, i) - std::atan2(sine, cosine),
                                                         2 * std::numbers::pi_v<long double>)));
    ASSERT_EQ(rows.at(1, half + i), -rows.at(1, i));
    ASSERT_EQ(rows.at(2, half + i), rows.at(2, i));
    ASSERT_TRUE(sine == 0 || rows.at(3, half + i) == -rows.at(3, i));
  }
  const double unit = rough ? 1e-11 / 3.5 : std::numeric_limits<T>::epsilon();
  EXPECT_LT(worst, (target.fuses ? 3 : 3.5) * unit) << target.name << ": " << worst / unit;
  EXPECT_LT(worst_arc, 3 * 2 * unit) << target.name << ": " << worst_arc / unit / 2;
}

TEST(Graph, SinesKeepTheirStatedErrorAndAreExactlyOdd) {
  for (const CpuTarget& target : cpu_targets()) {
    check_sines<float>(target);
    check_sines<double>(target);
    check_sines<double>(target, true);
  }
}

template <class T>
void check_colouring_functions(const CpuTarget& target, bool compiles) {
  const Expr x = inputs(Op::lane, 0, 1).front();
  const Routine routine({{x, log(x), floor(-x), look_up(floor(x) - 2, 3)}},
                        {real_of<T>, target.fuses}, target, 1);
  if (compiles) routine.compile();
  constexpr std::size_t count = 1 << 12;
  LaneRows<T> rows(4, count);
  for (std::size_t i = 0; i < count; ++i)
    rows.at(0, i) = static_cast<T>(std::pow(10.0, 76.0 * static_cast<double>(i) / count - 38));
  const std::array<float, 3> table{7, 8, 9};
  Lanes lanes = rows.in_place(nullptr, 1);
  lanes.table = table.data();
  routine.run(lanes);
  for (std::size_t i = 0; i < count; ++i) {
    const double own = rows.at(0, i);
    ASSERT_NEAR(rows.at(1, i), std::log(own),
                1e-7 + 2 * std::numeric_limits<T>::epsilon() * std::abs(std::log(own)))
        << target.name;
    ASSERT_EQ(rows.at(2, i), std::floor(-own)) << target.name;
    ASSERT_EQ(rows.at(3, i), std::clamp(std::floor(own) + 5, 7.0, 9.0)) << target.name;
  }
}

TEST(Graph, LogarithmsFloorsAndTablesAreRightOnEveryTarget) {
  for (const CpuTarget& target : cpu_targets()) {
    for (const bool compiles : {true, false}) {
      check_colouring_functions<float>(target, compiles);
      check_colouring_functions<double>(target, compiles);
    }
  }
}

TEST(Graph, ComputesEachValueOnceAndUnusedOnesNever) {
  const Exprs x = inputs(Op::lane, 0, 3);
  const Program program({{x[0] * x[1] + 0 * sqrt(x[2]), 1 * (x[1] * x[0])}}, {});
  EXPECT_EQ(program.instructions.size(), 3);
  EXPECT_EQ(program.results[0], program.results[1]);
}

TEST(Graph, TangentsMatchClosedForms) {
  const Exprs in = inputs(Op::lane, 0, 1);
  const Expr& x = in[0];
  const Function slopes(
      tangents({sin(x) * cos(x), sqrt(1 + x * x), 1 / x, abs(-x), max(x, 2 * x), min(x, 2 * x),
                angle_of(x, 1, sqrt(1 + x * x)), wrapped(9 * x), sin(turned(x, 0.01, x, 0.1))},
               in, {1}),
      true);
  const double a = 0.7;
  std::array<double, 9> found{};
  slopes({{&a, 1}}, found.data());
  EXPECT_THAT(found, ::testing::Pointwise(
                         ::testing::DoubleNear(1e-15),
                         std::array{std::cos(2 * a), a / std::hypot(1, a), -1 / (a * a), 1.0, 2.0,
                                    1.0, 1 / (1 + a * a), 9.0, 1.01 * std::cos(1.01 * a)}));
}

TEST(Graph, TangentsFollowANegatedVariable) {
  const Expr y = -inputs(Op::lane, 0, 1).front();
  const double x = 3;
  double slope = 0;
  Function(tangents({y * y * y}, {y}, {1}), true)({{&x, 1}}, &slope);
  EXPECT_EQ(slope, 27);
}

TEST(Graph, MpfrRunsItToAllItsDigits) {
  const Expr x = inputs(Op::lane, 0, 1).front();
  const Program program({{wrapped(x + exact_pi() / 3), sin(x), cos(x)}, 1}, {Real::mpfr});
  ExactMachine machine(program, 400, {});
  std::array lane{big(0)};
  for (int step = 0; step < 8; ++step) machine.step(lane);
  EXPECT_LT(abs(machine.result(1) - sqrt(big(3)) / 2), 1e-115);
  EXPECT_LT(abs(machine.result(2) - 0.5), 1e-115);
  EXPECT_LT(abs(lane[0] - 2 * Big::pi(big_bits) / 3), 1e-115);
}

TEST(Graph, TheHostsOwnFunctionsKeepToTheirStatedErrors) {
  constexpr double unit = std::numeric_limits<double>::epsilon();
  const auto error = [](double found, const Big& exact) { return abs(exact - found).to_double(); };
  std::mt19937 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const double x = std::uniform_real_distribution(-1.0, 1.0)(random) * (trial % 2 == 0 ? 3 : 700);
    const Big exact(x, 128);
    const double allowed = (3.5 + std::round(std::abs(x) / two_pi) * 1.11) * unit;
    ASSERT_LT(error(portable::sin(x), sin(exact)), allowed) << x;
    ASSERT_LT(error(portable::cos(x), cos(exact)), allowed) << x;
    const double y = std::exp(x);
    ASSERT_LT(error(portable::exp(x), exp(exact)), 3 * unit * y) << x;
    ASSERT_LT(error(portable::log(y), log(Big(y, 128))), 3 * unit * std::abs(x)) << x;
  }
  EXPECT_EQ(portable::cos(0), 1);
  EXPECT_EQ(portable::log(1), 0);
  EXPECT_EQ(portable::log(0), -never);
  EXPECT_EQ(portable::exp(-never), 0);
  EXPECT_TRUE(std::isnan(portable::sin(never)));
}

/// Chaotic starts, for which a single differing bit soon shows.
template <class T>
struct KernelCase {
  static constexpr int steps = 40;

  explicit KernelCase(const std::string& words)
      : plan(plan_of(words)),
        graph(cpu_graph(plan.kernel)),
        shared{0.01, 0.01, 0, 0, 0},
        start(plan.kernel.record_size(), 64) {
    shared.insert(shared.end(), plan.constants.begin(), plan.constants.end());
    std::mt19937 random(1);
    for (T& number : start.numbers) number = static_cast<T>(0.5 + random() % 1000 / 499.0);
  }
  [[nodiscard]] std::vector<T> after(const Routine& routine) const {
    LaneRows<T> rows = start;
    routine.run(rows.in_place(shared.data(), steps));
    return rows.numbers;
  }
  [[nodiscard]] std::vector<T> interpreted(bool fuses) const {
    return after(Routine(graph, {real_of<T>, fuses}, cpu_targets().front(), 0));
  }

  Plan plan;
  Graph graph;
  std::vector<double> shared;
  LaneRows<T> start;
};

template <class T>
void check_widths(const std::string& words) {
  const KernelCase<T> kernel(words);
  const std::array expected{kernel.interpreted(false), kernel.interpreted(true)};
  ASSERT_TRUE(all_finite(expected[1])) << words;
  ASSERT_NE(expected[0], expected[1]) << words;
  for (const CpuTarget& target : cpu_targets()) {
    // A processor that fuses can run narrower vectors too.
    for (const std::size_t bytes : {0, 16, 32, 64}) {
      if (!target.fuses && bytes != target.vector_bytes) continue;
      CpuTarget resized = target;
      resized.vector_bytes = bytes;
      const Routine routine(kernel.graph, {real_of<T>, target.fuses}, resized, 1);
      routine.compile();
      ASSERT_TRUE(routine.is_compiled());
      EXPECT_TRUE(kernel.after(routine) == expected[target.fuses ? 1 : 0])
          << words << " on " << target.name << " in " << bytes << " bytes";
    }
  }
}

TEST(Graph, EveryVectorWidthGivesTheInterpretersBits) {
  check_widths<float>("dt=0.001");
  check_widths<float>("model=elastic map=lyapunov b=0.1");
  check_widths<double>("model=triple map=flip");
  check_widths<double>("model=space map=energy-error integrator=dop853 b=0.1");
  check_widths<double>("map=lyapunov integrator=dop853");
  check_widths<float>("model=simple map=horizon integrator=dop853 drive=3");
}

TEST(Graph, ALongStepCallsFewSubroutinesManyTimes) {
  const Program program(cpu_graph(plan_of("integrator=dop853").kernel), {Real::float64, true});
  const Schedule schedule(program, true);
  EXPECT_EQ(schedule.calls.size(), 11);
  EXPECT_LE(schedule.subroutines.size(), 2);
}

template <class T>
std::string ir_array(const std::string& name, const std::vector<T>& numbers) {
  std::string bytes;
  for (const std::byte byte : std::as_bytes(std::span(numbers))) {
    bytes += fmt::format("\\{:02X}", static_cast<int>(byte));
  }
  return fmt::format("@{} = global [{} x i8] c\"{}\", align 64\n", name, numbers.size() * sizeof(T),
                     bytes);
}

/// Runs a kernel in a bare Linux program for AArch64, which writes out its lanes.
template <class T>
void check_on_arm(const std::string& words) {
  const KernelCase<T> kernel(words);
  const Program program(kernel.graph, {real_of<T>, true});
  write_file("arm.ll", llvm_ir(program, 32 / sizeof(T), "kernel") +
                           ir_array("shared", kernel.shared) +
                           ir_array("rows", kernel.start.numbers) +
                           ir_array("offsets", kernel.start.offsets) +
                           fmt::format(R"(@lanes = global {{ptr, ptr, ptr, ptr, ptr, i64, i64}}
  {{ptr @shared, ptr @rows, ptr @offsets, ptr @rows, ptr @offsets, i64 64, i64 {}}}
define void @_start() {{
  call void @kernel(ptr @lanes)
  call i64 asm sideeffect "svc 0", "={{x0}},{{x8}},0,{{x1}},{{x2}},~{{memory}}"(i64 64, i64 1, ptr @rows, i64 {})
  call void asm sideeffect "svc 0", "{{x8}},{{x0}}"(i64 93, i64 0)
  unreachable
}})",
                                       kernel.steps, kernel.start.numbers.size() * sizeof(T)));
  const Outcome outcome = run_shell(fmt::format(
      "'{}' -O2 -mtriple=aarch64-linux-gnu -filetype=obj arm.ll -o arm.o && {} arm.o -o arm && "
      "({} ./arm > arm.out)",
      SWINGMAP_LLC, uses_conda ? "aarch64-conda-linux-gnu-ld" : "aarch64-linux-gnu-ld",
      uses_conda ? "qemu-execve-aarch64" : "qemu-aarch64"));
  ASSERT_EQ(outcome.status, 0) << outcome.output;
  const std::vector<T> expected = kernel.interpreted(true);
  const std::string found = read_file("arm.out", 1 << 20);
  EXPECT_TRUE(
      std::ranges::equal(std::as_bytes(std::span(found)), std::as_bytes(std::span(expected))))
      << words;
}

TEST(Graph, AnAArch64KernelGivesTheSameBits) {
  check_on_arm<float>("dt=0.001");
  check_on_arm<float>("model=elastic map=flip");
  check_on_arm<double>("model=triple map=lyapunov b=0.1");
  check_on_arm<double>("integrator=dop853");
}

TEST(Graph, ABarredThreadInterpretsInsteadOfCompiling) {
  const KernelCase<double> kernel("model=simple");
  const CpuTarget& target = cpu_targets().front();
  const Routine routine(kernel.graph, {Real::float64, target.fuses}, target, 1);
  {
    const NoCompilingHere barred;
    routine.compile();
  }
  EXPECT_FALSE(routine.is_compiled());
  const std::vector<double> interpreted = kernel.after(routine);
  routine.compile();
  EXPECT_TRUE(routine.is_compiled());
  EXPECT_TRUE(kernel.after(routine) == interpreted);
}

TEST(Graph, ADamagedOrUnwritableCacheCostsOnlyTime) {
  const Program program({{inputs(Op::lane, 0, 1).front() * 4.25}}, {});
  const auto run_from = [&](const std::filesystem::path& folder) {
    LaneRows<double> rows(1, 1);
    rows.at(0, 0) = 2;
    const Lanes lanes = rows.in_place(nullptr, 1);
    machine_code(program, 1, cpu_targets().front(), folder)(lanes);
    EXPECT_EQ(rows.at(0, 0), 8.5);
  };
  run_from("kernels");
  const std::filesystem::path kept = std::filesystem::directory_iterator("kernels")->path();
  const std::string whole = read_file(kept, 1 << 20);
  write_file(kept, whole.substr(0, whole.size() / 2));
  run_from("kernels");
  EXPECT_TRUE(read_file(kept, 1 << 20) == whole);
  run_from(kept / "under-a-file");

  machine_code({{{inputs(Op::lane, 0, 1).front() * 3}}, {}}, 1, cpu_targets().front(), "other");
  write_file(kept, read_file(std::filesystem::directory_iterator("other")->path(), 1 << 20));
  run_from("kernels");
  EXPECT_TRUE(read_file(kept, 1 << 20) == whole);
}

// A recursive walk would need several times the usual 8 MB of stack for this.
TEST(Graph, MayBeAsDeepAsMemoryAllows) {
  constexpr int depth = 150'000;
  const Exprs x = inputs(Op::lane, 0, 1);
  Expr sum = x[0];
  for (int i = 1; i < depth; ++i) sum = abs(sum) + x[0];
  const Function function(joined({sum}, tangents({sum}, x, {1})), false);
  const NoCompilingHere too_long;
  std::array found{2.0, 0.0};
  function({std::span(found).first(1)}, found.data());
  EXPECT_EQ(found, (std::array{2.0 * depth, 1.0 * depth}));
}

}  // namespace
}  // namespace swingmap::testing
