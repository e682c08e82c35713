#include <gmock/gmock.h>

#include "core/base/angles.hpp"
#include "core/base/error.hpp"
#include "core/base/progress.hpp"
#include "core/base/table.hpp"

namespace swingmap::testing {
namespace {

std::string names_in(const NumberTable& table) {
  std::string names;
  for (const Heading& heading : table.headings) names += heading.name + " ";
  return names;
}

TEST(Tables, AreTheSameHoweverTheyAreSaved) {
  const std::vector<std::vector<double>> rows{{0, -1.5, 0.02}, {0.25, 2, 3}};
  for (const char* text : {"t,a,b\n0,-1.5,2e-2\n0.25,2,3",
                           "\xEF\xBB\xBFt, a, b\r\n0, -1.5, .02\r\n\r\n0.25, +2, 3\r\n",
                           "Run of 3 May, table 2\nt;a;b;\n0;-1,5;2,0E-2;\n;;;\n0,25;2;3;\n",
                           "mass A\nt\ta\tb\n0\t−1,5\t0,02\n0,25\t2\t3\n",
                           "# t (s)  a (deg)  b\n  0  -1.5 0.02\n# a remark\n0.25   2    3\n",
                           "\"t\",\"a\",\"b\"\rs,deg,m\r\"0\",\"-1,5\",\"0,02\"\r\"0,25\",2,3\r"}) {
    const NumberTable table = parse_table(text);
    EXPECT_EQ(names_in(table), "t a b ") << text;
    EXPECT_EQ(table.rows, rows) << text;
    EXPECT_EQ(table.first_skipped_line, 0) << text;
    EXPECT_EQ(table.headings[1].scale() == pi / 180,
              std::string_view(text).find("deg") != std::string::npos)
        << text;
  }
}

TEST(Tables, KeepGapsAndSayWhatTheyLeaveOut) {
  const NumberTable table = parse_table("a,b\n1,,3\n4,5\noops\n6,NaN,8\n");
  EXPECT_EQ(names_in(table), "   ");
  EXPECT_EQ(table.unmatched_names, 2);
  EXPECT_EQ(table.first_skipped_line, 4);
  EXPECT_TRUE(std::isnan(table.rows[0][1]) && std::isnan(table.rows[1][2]) &&
              std::isnan(table.rows[2][1]));
  const NumberTable spoilt = parse_table("t,a\ns,-\n#DIV/0!,1\n2,3\n4,5\n");
  EXPECT_EQ(names_in(spoilt), "t a ");
  EXPECT_EQ(spoilt.first_skipped_line, 3);
  EXPECT_THROW(parse_table("only words\n"), InputError);
}

TEST(Tables, TellThousandsFromDecimalsByTheOtherNumbers) {
  for (const auto& [text, first] : {std::pair("1,020;0.5", 1020.0),
                                    {"1,020;0,5", 1.02},
                                    {"1.020;0,5", 1020},
                                    {"1.020;2.500", 1.02},
                                    {"1,020;2,500", 1.02},
                                    {"\"1,020\",3", 1020},
                                    {"1 020,5;2", 1020.5},
                                    {"1'020.5;2", 1020.5},
                                    {"1.234.567;2", 1234567},
                                    {"-1,234.5\t2", -1234.5},
                                    {"0,120 488,316", 0.12}})
    EXPECT_EQ(parse_table(text).rows.at(0).at(0), first) << text;
}

TEST(Tables, KnowTheSizeOfEachUnit) {
  using enum Unit::Of;
  for (const auto& [text, name, unit] : {std::tuple("ω (rpm)", "ω", Unit{angle, two_pi / 60, 1}),
                                         {"a [m/s^2]", "a", {length, 1, 2}},
                                         {"a (cm s⁻²)", "a", {length, 0.01, 2}},
                                         {"Latest: Time (min)", "Time", {time, 60}},
                                         {"Angle (rev) Run #1", "Angle", {angle, two_pi}},
                                         {"x(t) (mm)", "x", {length, 0.001}},
                                         {"rate_deg_s", "rate", {angle, pi / 180, 1}}}) {
    EXPECT_EQ(Heading(text).name, name);
    EXPECT_TRUE(Heading(text).unit == unit) << text;
  }
  EXPECT_FALSE(Heading("angle (filtered)").unit);
}

TEST(Tables, AreRefusedAtOnceIfTheyAreTooLongAndCanBeStopped) {
  EXPECT_THAT([] { parse_table(std::string(most_table_lines + 1, '\n')); },
              ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("over 4000000 lines")));
  const StopSignal signal([] { return true; });
  EXPECT_THROW(parse_table("1,2"), Cancelled);
}

}  // namespace

}  // namespace swingmap::testing
