#pragma once

// Values computed apart from swingmap: equations from SymPy's Lagrangian, integrated by SciPy's
// DOP853 at a tolerance of 3e-14. tests/tools/reference_values.py computes them afresh.

#include <array>
#include <limits>
#include <vector>

#include "tests/support/textbook.hpp"

namespace swingmap::testing {

struct KnownState {
  const char* scene;
  Four state;
};

inline constexpr std::array<KnownState, 5> known_states{{
    {"g=9.8 theta1=120deg theta2=-10deg time=2.5",
     {-0.1778128115, -1.535392647, 2.4592134089, 3.2122855776}},
    {"theta1=2.2 theta2=2.6 time=3", {-6.8048554706, 3.8365442245, -0.7299578497, -12.3092039323}},
    {"theta1=-1.1 omega1=0.4 theta2=2 omega2=-1.5 m1=2 m2=0.7 l1=1.3 l2=0.6 b=0.1 friction2=0.02 "
     "time=3",
     {0.1301834873, 1.8469207453, -3.5232901038, -2.0766554473}},
    {"model=compound theta1=2 theta2=-1 time=3",
     {-0.8932036116, -3.272692292, 6.8033882751, 8.481654653}},
    // A periodic orbit of the laboratory pendulum in dynamicslab's
    // Saddle-Mediated-Transport-of-Double-Pendulum.
    {"model=compound theta2=pi omega1=14.75091676562244 omega2=8.84629055058124 "
     "m1=0.0938439747983407 "
     "m2=0.137595970499412 c1=0.108565214610396 c2=0.116779018445656 l1=0.172719203817519 "
     "l2=0.2287 "
     "i1=0.00043752942975691 i2=0.00126882939257741 g=9.8085802336215 time=0.94456426",
     {4.54e-08, 14.7509167657, 3.1415926808, 8.8462905511}},
}};

struct KnownFamilyState {
  const char* scene;
  std::vector<double> state;
};

inline std::vector<KnownFamilyState> known_family_states() {
  return {
      {"model=simple b=0.05 omega1=3 time=20", {-0.3032451236, -1.5678868813}},
      {"model=triple theta1=1.5 theta2=-0.7 theta3=2.4 m2=0.5 l3=0.8 time=2",
       {-0.8101663279, 3.8738855199, 0.2164764434, -0.5040123868, 2.2453034959, -0.5637663519}},
      {"model=elastic theta1=1.2 theta2=-0.5 k1=150 k2=80 m2=0.6 time=2",
       {-0.2167995494, 3.2449315847, 0.6564132334, -1.2442001379, 1.0276768415, -0.3470645645,
        0.9500403775, 0.8822303042}},
      {"model=space theta1=0.5 theta2=2 source_x=2.5 source_y=1 gm=40 softening=0.5 time=3",
       {2.5933612632, -0.3548775865, 1.0708676678, 5.2142065652}},
  };
}

struct KnownValue {
  const char* scene;
  double value;
};

inline constexpr std::array<KnownValue, 4> known_flips{{
    {"theta1=2.2 theta2=2.6", 1.83345325},
    {"theta1=-2.8 theta2=0.9", 1.89892},
    {"theta1=0.8 theta2=1", std::numeric_limits<double>::infinity()},
    {"model=compound theta1=2 theta2=-1", 2.54704203},
}};

inline constexpr std::array<KnownValue, 3> known_exponents{{
    {"theta1=2.2 theta2=2.6 time=8", 1.312721},
    {"theta1=0.3 theta2=0.4 time=8", 0.029867},
    {"model=compound theta1=2 theta2=-1 time=6", 0.955624},
}};

/// Two pixels of an 8×8 map about (2.2, 2.6), by classical RK4 at dt 0.005 in mpmath.
struct KnownDeepView {
  const char* scene;
  Four row1_column2;
  Four row6_column5;
};

inline constexpr std::array<KnownDeepView, 3> known_deep_views{{
    {"width=1e-12 time=16.75",
     {-18.4524155, -4.18002023, -5.04590622, 10.22934947},
     {-18.51618309, -3.75342333, -5.03251044, 10.040121}},
    {"width=1e-30 time=39.75",
     {-27.42580666, 4.53265516, 12.99264242, 1.33597415},
     {-27.44456158, 4.4425338, 12.92598872, 1.13314747}},
    {"width=1e-100 time=146.5",
     {-23.98748431, -1.28495653, 8.2846867, 7.57374327},
     {-24.0135757, -1.08375715, 8.29860327, 7.51046025}},
}};

/// Of uniform rods with g = 9.8. The names and rough places are from 2swap's swaptube.
struct KnownOrbit {
  const char* name;
  double theta1;
  double theta2;
  double period;
  double index;
};

inline constexpr std::array<KnownOrbit, 6> known_orbits{{
    {"Pretzel", 2.496147066, 0.2505, 6.823001, 0.6955},
    {"Shoelace", 2.655702036, -2.19, 7.7268228, -0.8346},
    {"Heart", 2.453, -2.773186325, 7.6269586, 0.5106},
    {"Bird", 1.353664331, 2.979, 7.6616276, -0.9253},
    {"Fishbowl", 1.483226904, 2.472, 8.2989035, -0.9536},
    {"Jumper", 2.807939778, 0.046, 3.254993, -0.4307},
}};

}  // namespace swingmap::testing
