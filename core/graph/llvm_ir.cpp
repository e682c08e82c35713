#include "core/graph/llvm_ir.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "core/graph/schedule.hpp"

namespace swingmap {
namespace {

bool is_work_of_a_step(const Instruction& now) {
  return now.cadence == Cadence::each_step && now.arity > 0 && now.op != Op::neg;
}

/// LLVM reschedules to spare registers, which parts the vectors of a block. That costs a short step
/// a tenth of its speed, whereas a long one gains by it.
bool is_short(const Program& program) {
  return std::ranges::count_if(program.instructions, is_work_of_a_step) < 300;
}

/// Writes a function of three nested parts: what is computed once, a loop over blocks of lanes, and
/// in that a loop over steps.
class IrWriter {
 public:
  IrWriter(const Program& program, std::size_t block, bool is_interleaved)
      : program_(program),
        schedule_(program, is_interleaved),
        is_interleaved_(is_interleaved),
        holds_order_(is_interleaved && is_short(program)),
        block_(block),
        single_(program.arithmetic.real == Real::float32),
        scalar_(single_ ? "float" : "double"),
        type_(block_of(scalar_)) {}

  std::string module(const std::string& entry) {
    line("define void @{}(ptr %lanes) #0 {{\nentry:", entry);
    // The members of Lanes, in order.
    int member = 0;
    for (const std::string_view name : {"shared", "inputs", "input_offsets", "results",
                                        "result_offsets", "count", "steps", "table"}) {
      line("%{}.at = getelementptr i64, ptr %lanes, i64 {}", name, member++);
      line("%{0} = load {1}, ptr %{0}.at", name,
           name == "count" || name == "steps" ? "i64" : "ptr");
    }
    write_all(Cadence::once);
    line("br label %block\nblock:\n%first = phi i64 [0, %entry], [%next_first, %store]");
    for (const std::string_view kind : {"input", "result"}) {
      line("%{0}_start = getelementptr {1}, ptr %{0}s, i64 %first", kind, scalar_);
      // Otherwise LLVM regroups the addresses, at the cost of an instruction for each.
      line("%{0}_row = freeze ptr %{0}_start", kind);
    }
    write_all(Cadence::each_lane);
    write_steps();
    for (std::size_t i = 0; i < program_.results.size(); ++i) {
      const std::string to = address("result", i);
      line("store {} %v{}, ptr {}, align 4", type_, program_.results[i], to);
    }
    line("%next_first = add i64 %first, {}\n%more = icmp slt i64 %next_first, %count", block_);
    line("br i1 %more, label %block, label %done\ndone:\nret void\n}}");
    for (std::size_t i = 0; i < schedule_.subroutines.size(); ++i) write_subroutine(i);
    for (const std::string& declaration : declarations_) line("{}", declaration);
    line("declare void @llvm.codeview.annotation(metadata)\n!0 = !{{}}");
    // Left to itself, LLVM would split 512-bit vectors.
    line(R"(attributes #0 = {{ nounwind alignstack=64 "prefer-vector-width"="512" )"
         R"("min-legal-vector-width"="512" }})");
    return std::move(text_);
  }

 private:
  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    text_ += fmt::format(format, std::forward<Args>(args)...);
    text_ += '\n';
  }

  /// The type that holds one `scalar` for each lane of a block.
  [[nodiscard]] std::string block_of(std::string_view scalar) const {
    return block_ == 1 ? std::string(scalar) : fmt::format("<{} x {}>", block_, scalar);
  }

  void write_steps() {
    if (program_.carried == 0) {
      line("%taken = add i64 0, 0");
      write_all(Cadence::each_step);
      return line("br label %store\nstore:");
    }
    for (std::size_t i = 0; i < program_.carried; ++i) {
      const std::string from = address("input", i);
      line("%start{} = load {}, ptr {}, align 4", i, type_, from);
    }
    line("br label %step\nstep:\n%taken = phi i64 [0, %block], [%next_taken, %step]");
    for (std::size_t i = 0; i < program_.carried; ++i) {
      line("%now{0} = phi {1} [%start{0}, %block], [%v{2}, %step]", i, type_, program_.results[i]);
    }
    write_all(Cadence::each_step);
    line("%next_taken = add i64 %taken, 1\n%again = icmp slt i64 %next_taken, %steps");
    line("br i1 %again, label %step, label %store\nstore:");
  }

  /// Of this block's part of an "input" or a "result".
  std::string address(std::string_view kind, std::size_t i) {
    line("%{0}{1}.at = getelementptr i64, ptr %{0}_offsets, i64 {1}", kind, i);
    line("%{0}{1}.offset = load i64, ptr %{0}{1}.at", kind, i);
    line("%{0}{1} = getelementptr {2}, ptr %{0}_row, i64 %{0}{1}.offset", kind, i, scalar_);
    return fmt::format("%{}{}", kind, i);
  }

  void write_all(Cadence cadence) {
    for (const std::size_t i : schedule_.order) {
      const Instruction& now = program_.instructions[i];
      if (now.cadence != cadence) continue;
      if (now.call != 0) {
        write_call(i, schedule_.calls.at(now.call));
      } else {
        line("%v{} = {}", i, now.arity == 0 ? leaf(i, now) : operation(i, now));
        if (holds_order_ && is_work_of_a_step(now)) hold_order();
      }
    }
  }

  /// LLVM moves nothing past a label, and this kind adds no code.
  void hold_order() {
    constexpr int operations_a_label = 8;
    if (++operations_ % operations_a_label == 0) {
      line("call void @llvm.codeview.annotation(metadata !0)");
    }
  }

  [[nodiscard]] std::string struct_of(std::size_t count) const {
    return fmt::format("{{{}}}", fmt::join(std::vector(count, type_), ", "));
  }

  void write_call(std::size_t i, const Call& call) {
    std::vector<std::string> arguments;
    for (const auto place : call.arguments)
      arguments.push_back(fmt::format("{} %v{}", type_, place));
    const std::string results = struct_of(call.results.size());
    line("%call{} = call fastcc {} @part{}({})", i, results, call.subroutine,
         fmt::join(arguments, ", "));
    for (std::size_t j = 0; j < call.results.size(); ++j) {
      line("%v{} = extractvalue {} %call{}, {}", call.results[j], results, i, j);
    }
  }

  void write_subroutine(std::size_t index) {
    const Subroutine& subroutine = schedule_.subroutines[index];
    std::vector<std::string> arguments(subroutine.arguments);
    for (std::size_t i = 0; i < arguments.size(); ++i)
      arguments[i] = fmt::format("{} %a{}", type_, i);
    const std::string results = struct_of(subroutine.results.size());
    line("define internal fastcc {} @part{}({}) #0 {{", results, index, fmt::join(arguments, ", "));
    for (const std::size_t i : issue_order(subroutine.code, is_interleaved_)) {
      const Instruction& now = subroutine.code[i];
      line("%v{} = {}", i,
           now.op == Op::lane ? copy_of(fmt::format("%a{}", now.input()))
           : now.arity == 0   ? leaf(i, now)
                              : operation(i, now));
    }
    std::string packed = "undef";
    for (std::size_t j = 0; j < subroutine.results.size(); ++j) {
      line("%r{0} = insertvalue {1} {2}, {3} %v{4}, {0}", j, results, packed, type_,
           subroutine.results[j]);
      packed = fmt::format("%r{}", j);
    }
    line("ret {} {}\n}}", results, packed);
  }

  [[nodiscard]] std::string copy_of(std::string_view value) const {
    return fmt::format("bitcast {0} {1} to {0}", type_, value);
  }

  std::string in_every_lane(std::size_t i, std::string_view value) {
    if (block_ == 1) return copy_of(value);
    line("%one{} = insertelement {} undef, {} {}, i32 0", i, type_, scalar_, value);
    return fmt::format("shufflevector {0} %one{1}, {0} undef, <{2} x i32> zeroinitializer", type_,
                       i, block_);
  }

  std::string leaf(std::size_t i, const Instruction& now) {
    if (now.op == Op::lane) {
      if (now.input() < program_.carried) return copy_of(fmt::format("%now{}", now.input()));
      return fmt::format("load {}, ptr {}, align 4", type_, address("input", now.input()));
    }
    if (now.op == Op::literal) {
      const double value = single_ ? static_cast<float>(now.detail) : now.detail;
      return in_every_lane(i, fmt::format("0x{:016X}", std::bit_cast<std::uint64_t>(value)));
    }
    if (now.op == Op::step) {
      line("%own{} = sitofp i64 %taken to {}", i, scalar_);
    } else {
      line("%at{} = getelementptr double, ptr %shared, i64 {}", i, now.input());
      line("%wide{0} = load double, ptr %at{0}", i);
      line("%own{0} = {1} double %wide{0} to {2}", i, single_ ? "fptrunc" : "bitcast", scalar_);
    }
    return in_every_lane(i, fmt::format("%own{}", i));
  }

  std::string operation(std::size_t i, const Instruction& now) {
    static const std::map<Op, std::string_view> infix{
        {Op::add, "fadd"}, {Op::sub, "fsub"}, {Op::mul, "fmul"}, {Op::div, "fdiv"}};
    const auto [a, b, c] = now.operands;
    if (infix.contains(now.op))
      return fmt::format("{} {} %v{}, %v{}", infix.at(now.op), type_, a, b);
    if (now.op == Op::neg) return fmt::format("fneg {} %v{}", type_, a);
    if (now.op == Op::min || now.op == Op::max) {
      line("%test{} = fcmp {} {} %v{}, %v{}", i, now.op == Op::min ? "olt" : "ogt", type_, a, b);
      return selection(i, a, b);
    }
    if (now.op == Op::if_positive) {
      line("%test{} = fcmp ogt {} %v{}, zeroinitializer", i, type_, a);
      return selection(i, b, c);
    }
    if (now.op == Op::two_to || now.op == Op::exponent) return by_bits(i, now);
    return now.op == Op::lookup ? lookup(i, a) : call(now);
  }

  /// A whole number that is added to 2^(bits of the fraction) lies in the sum's lowest bits.
  std::string by_bits(std::size_t i, const Instruction& now) {
    const int fraction_bits = single_ ? 23 : 52;
    const std::uint64_t bias = single_ ? 127 : 1023;
    const std::string word = single_ ? "i32" : "i64";
    const std::string words = block_of(word);
    const auto in_all = [&](const std::string& type, const std::string& value) {
      return block_ == 1
                 ? value
                 : fmt::format("<{}>", fmt::join(std::vector(block_, type + " " + value), ", "));
    };
    const double shifter = std::ldexp(1.0, fraction_bits) + static_cast<double>(bias);
    const std::string offset =
        in_all(scalar_, fmt::format("0x{:016X}", std::bit_cast<std::uint64_t>(shifter)));
    const std::string shift = in_all(word, std::to_string(fraction_bits));
    if (now.op == Op::two_to) {
      line("%sum{} = fadd {} %v{}, {}", i, type_, now.operands[0], offset);
      line("%bits{0} = bitcast {1} %sum{0} to {2}", i, type_, words);
      line("%moved{0} = shl {1} %bits{0}, {2}", i, words, shift);
      return fmt::format("bitcast {} %moved{} to {}", words, i, type_);
    }
    line("%bits{} = bitcast {} %v{} to {}", i, type_, now.operands[0], words);
    line("%moved{0} = lshr {1} %bits{0}, {2}", i, words, shift);
    line("%field{0} = and {1} %moved{0}, {2}", i, words,
         in_all(word, std::to_string(2 * bias + 1)));
    line("%whole{0} = or {1} %field{0}, {2}", i, words,
         in_all(word, std::to_string((bias + fraction_bits) << fraction_bits)));
    line("%sum{0} = bitcast {1} %whole{0} to {2}", i, words, type_);
    return fmt::format("fsub {} %sum{}, {}", type_, i, offset);
  }

  std::string lookup(std::size_t i, std::size_t index) {
    const std::string indices = block_of("i32");
    const std::string floats = block_of("float");
    line("%index{} = fptosi {} %v{} to {}", i, type_, index, indices);
    line("%entry{0}.at = getelementptr float, ptr %table, {1} %index{0}", i, indices);
    if (block_ == 1) {
      line("%entry{0} = load float, ptr %entry{0}.at", i);
    } else {
      const std::string gather =
          fmt::format("{0} @llvm.masked.gather.v{1}f32.v{1}p0", floats, block_);
      declarations_.insert(fmt::format("declare {}({}, i32, {}, {})", gather, block_of("ptr"),
                                       block_of("i1"), floats));
      line("%entry{0} = call {1}({2} %entry{0}.at, i32 4, {3} <{4}>, {5} undef)", i, gather,
           block_of("ptr"), block_of("i1"),
           fmt::join(std::vector<std::string_view>(block_, "i1 true"), ", "), floats);
    }
    return fmt::format("{} {} %entry{} to {}", single_ ? "bitcast" : "fpext", floats, i, type_);
  }

  [[nodiscard]] std::string selection(std::size_t test, std::size_t then,
                                      std::size_t otherwise) const {
    return fmt::format("select {0} %test{1}, {2} %v{3}, {2} %v{4}", block_of("i1"), test, type_,
                       then, otherwise);
  }

  std::string call(const Instruction& now) {
    static const std::map<Op, std::string_view> intrinsics{
        {Op::abs, "fabs"}, {Op::sqrt, "sqrt"}, {Op::round, "nearbyint"}, {Op::floor, "floor"},
        {Op::fma, "fma"},  {Op::sin, "sin"},   {Op::cos, "cos"}};
    const bool is_arc = now.op == Op::angle_of;  // Only ever of one double.
    const std::string lanes = block_ == 1 ? "" : fmt::format("v{}", block_);
    const std::string name =
        is_arc ? "atan2"
               : fmt::format("llvm.{}.{}f{}", intrinsics.at(now.op), lanes, single_ ? 32 : 64);
    const std::vector<std::string> types(is_arc ? 2 : now.arity, type_);
    std::vector<std::string> arguments = types;
    for (std::size_t i = 0; i < types.size(); ++i) {
      arguments[i] += fmt::format(" %v{}", now.operands[i]);
    }
    declarations_.insert(fmt::format("declare {} @{}({})", type_, name, fmt::join(types, ", ")));
    return fmt::format("call {} @{}({})", type_, name, fmt::join(arguments, ", "));
  }

  const Program& program_;
  Schedule schedule_;
  bool is_interleaved_;
  bool holds_order_;
  std::size_t block_;
  bool single_;
  std::string scalar_;
  std::string type_;
  int operations_ = 0;
  std::string text_;
  std::set<std::string> declarations_;
};

}  // namespace

std::string llvm_ir(const Program& program, std::size_t block, const std::string& entry,
                    bool is_interleaved) {
  return IrWriter(program, block, is_interleaved).module(entry);
}

}  // namespace swingmap
