#pragma once

#include <tuple>

#include "core/models/compound_pendulum.hpp"
#include "core/models/double_pendulum.hpp"
#include "core/models/elastic_pendulum.hpp"
#include "core/models/mass_models.hpp"
#include "core/models/simple_pendulum.hpp"
#include "core/models/space_pendulum.hpp"
#include "core/models/triple_pendulum.hpp"

namespace swingmap {

/// Every pendulum, the default first. Engines, options and panels all follow this list.
using ModelList = std::tuple<DoublePendulum, CompoundPendulum, SimplePendulum, TriplePendulum,
                             ElasticPendulum, SpacePendulum>;

/// These follow them in all_models(), and run only as coupled fields.
using MassModelList = std::tuple<Chain, Lattice>;

/// Calls visitor(Definition{}) with a pendulum's type in ModelList.
template <std::size_t Index = 0, class Visitor>
decltype(auto) visit_definition(const Model& model, const Visitor& visitor) {
  if constexpr (Index + 1 < std::tuple_size_v<ModelList>) {
    if (model.index != Index) return visit_definition<Index + 1>(model, visitor);
  }
  return visitor(std::tuple_element_t<Index, ModelList>{});
}

/// Calls visitor(Equations{}) with the type of the model's equations.
template <class Visitor>
decltype(auto) visit_equations(const Model& model, const Visitor& visitor) {
  return visit_definition(model, [&]<class Definition>(Definition /*type*/) {
    return visitor(typename Definition::Equations{});
  });
}

}  // namespace swingmap
