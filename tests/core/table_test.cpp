#include <gmock/gmock.h>

#include "core/base/error.hpp"
#include "core/base/table.hpp"

namespace swingmap::testing {
namespace {

TEST(Tables, AreTheSameHoweverTheyAreSaved) {
  const std::vector<std::vector<double>> rows{{0, -1.5, 0.02}, {0.25, 2, 3}};
  for (const char* text : {"t,a,b\n0,-1.5,2e-2\n0.25,2,3",
                           "\xEF\xBB\xBFt, a, b\r\n0, -1.5, .02\r\n\r\n0.25, +2, 3\r\n",
                           "Run of 3 May, table 2\nt;a;b;\n0;-1,5;2,0E-2;\n;;;\n0,25;2;3;\n",
                           "mass A\nt\ta\tb\n0\t−1,5\t0,02\n0,25\t2\t3\n",
                           "# t (s)  a (deg)  b\n  0  -1.5 0.02\n# a remark\n0.25   2    3\n",
                           "\"t\",\"a\",\"b\"\rs,deg,m\r\"0\",\"-1,5\",\"0,02\"\r\"0,25\",2,3\r"}) {
    const NumberTable table = parse_table(text);
    EXPECT_THAT(table.names, ::testing::ElementsAre("t", "a", "b")) << text;
    EXPECT_EQ(table.rows, rows) << text;
    EXPECT_EQ(table.first_skipped_line, 0) << text;
    EXPECT_EQ(table.is_in_degrees(1), std::string_view(text).find("deg") != std::string::npos)
        << text;
  }
}

TEST(Tables, KeepGapsAndSayWhatTheyLeaveOut) {
  const NumberTable table = parse_table("a,b\n1,,3\n4,5\noops\n6,NaN,8\n");
  EXPECT_TRUE(table.names.empty());
  EXPECT_EQ(table.unmatched_names, 2);
  EXPECT_EQ(table.first_skipped_line, 4);
  EXPECT_TRUE(std::isnan(table.rows[0][1]) && std::isnan(table.rows[1][2]) &&
              std::isnan(table.rows[2][1]));
  EXPECT_THROW(parse_table("only words\n"), InputError);
}

}  // namespace

}  // namespace swingmap::testing
