#include "core/compute/engines/formula.hpp"

#include <atomic>

namespace swingmap {

Formula::Formula(bool is_single) : single(is_single) {
  static std::atomic<std::uint64_t> made = 0;
  serial = ++made;
}

std::size_t Formula::add_port(Format format, Beyond beyond) {
  ports.push_back({format, beyond});
  return ports.size() - 1;
}

Expr Formula::input(const Input& wanted) {
  inputs.push_back(wanted);
  return swingmap::inputs(Op::lane, inputs.size() - 1, 1).front();
}

Exprs Formula::read(std::size_t port, std::size_t first, std::size_t count, Cell beside) {
  Exprs numbers;
  for (std::size_t i = first; i < first + count; ++i) {
    numbers.push_back(input({port, static_cast<int>(i), beside}));
  }
  return numbers;
}

std::array<Expr, 2> Formula::fraction(std::size_t port) {
  return {input({port, Input::across, {}}), input({port, Input::down, {}})};
}

Exprs Formula::share(std::size_t count) {
  shared_count += count;
  return swingmap::inputs(Op::shared, shared_count - count, count);
}

}  // namespace swingmap
