#pragma once

#include <algorithm>
#include <span>

// GCC 12 takes a move of the numbers in place for a read past their end.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif
#include <boost/container/small_vector.hpp>

namespace swingmap {

/// Any number of doubles. The `Usual` many take no allocation, so work on each cell stays cheap.
template <std::size_t Usual>
struct Doubles : boost::container::small_vector<double, Usual> {
  using boost::container::small_vector<double, Usual>::small_vector;
  void fill(double value) { std::fill(this->begin(), this->end(), value); }
  // NOLINTNEXTLINE(google-explicit-constructor): as a standard container converts
  operator std::span<const double>() const { return {this->data(), this->size()}; }
};

}  // namespace swingmap
