#include <gmock/gmock.h>

#include "core/base/files.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/linear/modes.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/plan/domains/mesh_domain.hpp"
#include "core/scene/obj_text.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

/// Of the points, each taken to have a mass of 1: the momentum, and then the angular momentum.
std::array<glm::dvec3, 2> momenta_of(std::span<const double> state) {
  const Mesh::Points places = Mesh::part_of(state, 0);
  const Mesh::Points velocities = Mesh::part_of(state, 1);
  std::array<glm::dvec3, 2> sums{};
  for (std::size_t i = 0; i < places.size(); ++i)
    sums = {sums[0] + velocities[i], sums[1] + glm::cross(places[i], velocities[i])};
  return sums;
}

const std::string wobbling_ball =
    "model=mesh mesh=ball across=10 squash=0.8 spin=2 vx=1 tilt=0.4 pressure=8 tension=0.1 "
    "bending=0.01 time=1 ";

TEST(Meshes, KeepTheirMomentaInFreeSpaceEvenWhenDamped) {
  const Plan plan = plan_of(wobbling_ball + "g=0 floor=0 dt=0.0005");
  const std::vector<double>& start = plan.domain->as<MeshDomain>()->start;
  const std::vector<double> end = field_of(plan).values;
  EXPECT_LT(glm::distance(momenta_of(start)[0], momenta_of(end)[0]), 1e-11);
  EXPECT_LT(glm::distance(momenta_of(start)[1], momenta_of(end)[1]), 1e-7);
  EXPECT_LT(plan.coupling().mesh->energy(end), plan.coupling().mesh->energy(start) - 0.01);
}

TEST(Meshes, KeepTheirEnergyThroughEveryKindOfForce) {
  for (const std::string& words :
       {wobbling_ball + "firmness=3 floor_y=-0.8", wobbling_ball + "g=0 floor=0",
        std::string("model=mesh across=6 y=0.4 sphere=0.3 bending=0.01 pinned=1 time=1")}) {
    const Plan plan = plan_of(words + " damping=0 friction=0");
    const Mesh& mesh = *plan.coupling().mesh;
    EXPECT_NEAR(mesh.energy(field_of(plan).values),
                mesh.energy(plan.domain->as<MeshDomain>()->start), 1e-4)
        << words;
  }
}

TEST(Meshes, AHangingStripStretchesByTheWeightBelowEachSpring) {
  // Each of its two edges is a chain of nine springs, since its diagonals carry nothing.
  const std::string strip =
      "model=mesh across=2 down=10 span=0.1 tilt=90deg pinned=1,2 mass=0.02 stiffness=1000 "
      "floor=0 ";
  const double stretch = 0.001 * 9.81 / 1000 * (9 * 10 / 2.0);
  const Field settled = field_of(strip + "drag=100 time=0.5");
  for (const int point : {18, 19})
    EXPECT_NEAR(settled.at({point, 0})[2], -0.45 - stretch, 5e-3 * stretch);
  EXPECT_NEAR(modes_of(scene_of(strip)).rest.at(3 * 19 + 1), -0.45 - stretch, 5e-3 * stretch);
}

TEST(Meshes, AFreeBallHasSixZeroModesAndBreathesAsTheorySays) {
  for (const char* words : {"across=10", "across=10 pressure=10 bending=0.01"}) {
    const Modes modes = modes_of(scene_of(fmt::format("model=mesh mesh=ball {}", words)));
    EXPECT_EQ(std::ranges::count(modes.modes, 0, &Mode::frequency), 6) << words;
    EXPECT_EQ(modes.modes.size(), 3 * 42);
  }
  // An icosahedron's 30 edges are each 1.0515 radii long.
  const double edge_square = 2 - 2 / std::sqrt(5);
  const Modes modes = modes_of(scene_of("model=mesh mesh=ball across=2 mass=2 stiffness=7"));
  EXPECT_THAT(modes.modes,
              ::testing::Contains(::testing::Field(
                  &Mode::frequency,
                  ::testing::DoubleNear(std::sqrt(30 * 7 * edge_square / 2) / two_pi, 1e-9))));
}

TEST(Meshes, AHingeVibratesAsItsStiffnessSays) {
  // Three corners of a unit square are pinned, and the fourth is 1/√2 from the diagonal.
  const Modes modes = modes_of(scene_of("model=mesh across=2 pinned=1,2,4 g=0 mass=4 bending=0.5"));
  EXPECT_NEAR(modes.modes.at(0).frequency, 1 / two_pi, 1e-8);
}

TEST(Meshes, SlideToRestAsCoulombSays) {
  const Field field = field_of("model=mesh across=2 floor_y=0.0002 vx=2 friction=0.5 time=1");
  EXPECT_NEAR(field.values[0] + 0.5, 2.0 * 2 / (2 * 0.5 * 9.81), 0.005);
}

TEST(Meshes, AreReadFromObjFilesAsProgramsSaveThem) {
  const Surface plain = surface_of_obj("v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 1 2 3\nf 1 3 4\n");
  EXPECT_EQ(plain.faces.size(), 2);
  for (const char* same :
       {"\xEF\xBB\xBFv 0 0 0\r\nmtllib a.mtl\r\nv 1. 0 0 # c\r\nv 1 0 1e0\r\nv 9 9 9\r\nv 0 0 "
        "1\r\nvn 0 1 0\r\nf 1//1 2//1 3//1 -1//1",
        "v 0 0 0\nv 1 0 0\nv 1 0 1\nf 1 2 3\ng other\nv 0 0 0\nv 1 0 1\nv 0 0 1\nf 4 5 6\n"}) {
    EXPECT_TRUE(surface_of_obj(same) == plain) << same;
  }
  for (const char* wrong :
       {"v 0,5 0 0\nv 1 0 0\nl 1 2\n", "v 0 0 0\nv 1 0 0\nl 1 3\n", "v 0 0 0\n"})
    EXPECT_THROW(surface_of_obj(wrong), InputError) << wrong;
}

TEST(Meshes, MayHaveCommentsAndContinuedLinesAnywhere) {
  EXPECT_TRUE(
      surface_of_obj(
          "v 0 0 \\\r\n 0\r\nv 1 0 0\r\nv 1 0 1#far\r\nf 1 \\ \r\n2 3 # top\r\n# C:\\\r\nl 1 3") ==
      surface_of_obj("v 0 0 0\nv 1 0 0\nv 1 0 1\nf 1 2 3\nl 1 3\n"));
}

TEST(Meshes, CoverConcaveFacesExactlyWhereverTheyLie) {
  using Outline = std::vector<glm::dvec2>;
  for (auto [corners, area] :
       {std::pair(Outline{{3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}, {0, 0}}, 5.0),
        {{{-1, 0}, {0, 5}, {1, 0}, {0, 9}}, 4},
        {{{0, 0},
          {2, 0},
          {5, 0},
          {5, 3},
          {4, 3},
          {4, 1},
          {3, 1},
          {3, 3},
          {2, 3},
          {2, 1},
          {1, 1},
          {1, 3},
          {0, 3}},
         11}}) {
    for (std::size_t turn = 0; turn < 2 * corners.size(); ++turn) {
      std::rotate(corners.begin(), corners.begin() + 1, corners.end());
      if (turn == corners.size()) std::ranges::reverse(corners);
      std::string text;
      std::string face = "f";
      for (int i = 0; const glm::dvec2 at : corners) {
        text += fmt::format("v {} {} {}\n", 7 + 0.6 * at.x, at.y - 20, 0.8 * at.x);
        face += fmt::format(" {}", ++i);
      }
      const Surface surface = surface_of_obj(text + face);
      double sum = 0;
      for (const auto& [a, b, c] : surface.faces) {
        const std::vector<glm::dvec3>& p = surface.points;
        const double own = glm::length(glm::cross(p[b] - p[a], p[c] - p[a])) / 2;
        EXPECT_GT(own, 0.1) << text;
        sum += own;
      }
      EXPECT_NEAR(sum, area, 1e-4) << text;
    }
  }
}

TEST(Meshes, ThatWouldStartInTheFloorGetALowerOne) {
  const ScratchHome home;
  write_file("tall.obj", "v 0 -1 0\nv 1 1 0\nv 0 1 1\nf 1 2 3\n");
  const auto floor_of = [](const std::string& words) {
    const Scene scene = plan_of("model=mesh mesh=tall.obj " + words).scene;
    return value_of(scene, scene.model->index_of("floor_y")).value();
  };
  EXPECT_EQ(floor_of(""), -1.6);
  EXPECT_EQ(floor_of("y=1"), -0.7);
  EXPECT_THROW(floor_of("floor_y=0"), InputError);
}

TEST(Meshes, AreCarriedByTheirScenes) {
  const ScratchHome home;
  std::filesystem::create_directory("own");
  write_file("own/rope.obj", "v 0 0 0\nv 0.1 -0.3 0\nv 0 -0.5 0\nl 1 2 3\n");
  write_file("own/rope.toml", "model = \"mesh\"\nmesh = \"rope.obj\"\n");
  const Scene scene = load_scene("own/rope.toml");
  std::filesystem::remove_all("own");
  EXPECT_TRUE(parse_scene(to_toml(scene), "saved") == scene);
  EXPECT_EQ(Plan(scene).size().columns, 3);
}

TEST(Meshes, RefuseWhatCannotBe) {
  for (const char* words : {"pressure=1", "pinned=999", "across=2.5", "across=500", "sphere=0.3",
                            "dt=0.1", "map=flip", "tension=2"}) {
    EXPECT_THROW(plan_of(fmt::format("model=mesh {}", words)), InputError) << words;
  }
}

TEST(Meshes, HideWhatIsBehindThem) {
  const auto middle_of = [](const std::string& words) {
    CpuEngine engine;
    const Rgba pixel =
        draw_image(plan_of("model=mesh size=41x41 time=0 g=0 floor=0 y=0.35 sphere=0.3 " + words),
                   engine)
            .at(20, 20);
    return std::max({pixel.r, pixel.g, pixel.b}) - std::min({pixel.r, pixel.g, pixel.b});
  };
  // The cloth is colourful, and the sphere grey.
  EXPECT_GT(middle_of("turn=0,90deg"), 60);
  EXPECT_LT(middle_of("turn=0,-90deg"), 25);
}

}  // namespace

}  // namespace swingmap::testing
