#pragma once

// For what the host adds to a map. The C library's last digit differs between systems, whereas
// these use IEEE operations alone.

namespace swingmap::portable {

/// Off by under 3.5 units in the last place of 1, and by 1.11 more for each turn in the angle.
double sin(double angle);
double cos(double angle);
/// Off by under 3 units in the last place.
double log(double x);
double exp(double x);

}  // namespace swingmap::portable
