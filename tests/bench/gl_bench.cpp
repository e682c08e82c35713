#include "app/gl/gl_engine.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/gl_hook.hpp"

namespace swingmap::bench {
namespace {

constexpr const char* textbook_rk4 = R"(
const float g = 9.81, m1 = 1.0, m2 = 1.0, l1 = 1.0, l2 = 1.0, h = 0.005;
vec4 slope(vec4 s) {
  float d = s.x - s.z;
  float below = 2.0 * m1 + m2 - m2 * cos(2.0 * d);
  float a1 = -g * (2.0 * m1 + m2) * sin(s.x) - m2 * g * sin(s.x - 2.0 * s.z)
             - 2.0 * sin(d) * m2 * (s.w * s.w * l2 + s.y * s.y * l1 * cos(d));
  float a2 = 2.0 * sin(d) * (s.y * s.y * l1 * (m1 + m2) + g * (m1 + m2) * cos(s.x)
                             + s.w * s.w * l2 * m2 * cos(d));
  return vec4(s.y, a1 / (l1 * below), s.w, a2 / (l2 * below));
}
vec4 next(vec4 s) {
  vec4 k1 = slope(s);
  vec4 k2 = slope(s + 0.5 * h * k1);
  vec4 k3 = slope(s + 0.5 * h * k2);
  vec4 k4 = slope(s + h * k3);
  return s + h / 6.0 * (k1 + 2.0 * k2 + 2.0 * k3 + k4);
})";

/// 96 multiply-adds in 12 independent chains.
constexpr const char* multiply_adds = R"(
vec4 next(vec4 s) {
  vec4 t = s.yzwx * 0.5, u = s.zwxy * 0.25;
  for (int i = 0; i < 8; ++i) { s = s * s - 0.3; t = t * t - 0.3; u = u * u - 0.3; }
  return s + t - u;
})";

/// Calls of next() a second, in a plain ping-pong of RGBA32F textures.
double plain_shader_rate(const Plan& plan, const std::string& next, int calls_a_pass) {
  const std::string loop =
      calls_a_pass == 1 ? "" : fmt::format("for (int i = 0; i < {}; ++i)", calls_a_pass);
  const gl::Program program = gl::link_program(
      {{GL_VERTEX_SHADER, gl::shader_file("cover.vert")},
       {GL_FRAGMENT_SHADER,
        "#version 330 core\nuniform sampler2D source;\nout vec4 result;\n" + next +
            "void main() { vec4 s = texelFetch(source, ivec2(gl_FragCoord.xy), 0); " + loop +
            " s = next(s); result = s; }"}});
  std::vector<float> start;
  for (const double y : plan.domain->ys) {
    for (const double x : plan.domain->xs)
      start.insert(start.end(), {static_cast<float>(x), 0, static_cast<float>(y), 0});
  }
  const std::array<gl::Texture, 2> textures;
  const std::array<gl::Framebuffer, 2> framebuffers;
  const gl::VertexArray no_vertices;
  const Size size = plan.size();
  for (std::size_t i = 0; i < 2; ++i) {
    glBindTexture(GL_TEXTURE_2D, textures[i].name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, size.columns, size.rows, 0, GL_RGBA, GL_FLOAT,
                 start.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[i].name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textures[i].name(),
                           0);
  }
  glUseProgram(program.name());
  glBindVertexArray(no_vertices.name());
  glViewport(0, 0, size.columns, size.rows);
  constexpr int calls = 200;
  const double seconds = best_seconds([&] {
    for (int pass = 0; pass < calls / calls_a_pass; ++pass) {
      glBindTexture(GL_TEXTURE_2D, textures[pass % 2].name());
      glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[1 - pass % 2].name());
      glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glFinish();
  });
  gl::check_errors("timing a plain shader");
  return static_cast<double>(size.count()) * calls / seconds;
}

/// Pendulums that finish early must not make a later pass long, which would risk the watchdog.
void pass_table(const std::string& size, Engine& fragment) {
  std::vector<double> passes;
  const testing::GlHook<glDrawArrays> timer([&](auto draw, auto... arguments) {
    const Stopwatch stopwatch;
    draw(arguments...);
    glFinish();
    passes.push_back(stopwatch.seconds());
  });
  fmt::print("\n| map | longest pass, ms | × the plain map's |\n| --- | --- | --- |\n");
  for (double plain = 0; const char* map : {"state", "flip"}) {
    double longest = never;
    for (int run = 0; run < 4; ++run) {
      passes.clear();
      // All flip at once in the first, and none does in the second.
      for (const char* start : {"center=0,3.1 omega2=20", "center=2,2"}) {
        const Plan plan = testing::plan_of(
            fmt::format("{} width=0.1 size={} dt=1e-4 time=0.3 map={}", start, size, map));
        compute_map({plan}, fragment, [](Cell /*corner*/, const Field& /*values*/) {});
      }
      longest = std::min(longest, std::ranges::max(passes));
    }
    if (plain == 0) plain = longest;
    fmt::print("| {} | {:.0f} | {:.1f} |\n", map, 1000 * longest, longest / plain);
  }
}

}  // namespace

void gl_tables() {
  const std::vector<EngineOffer> offers = gl::offer_headless_engines();
  // A GPU needs far more work to fill it, and to hide the transfers.
  const std::string work =
      view + (offers[0].emulated ? "size=350x350 time=5" : "size=2048x2048 time=50");
  const Plan plan = testing::plan_of(work);
  const double one = plain_shader_rate(plan, textbook_rk4, 1);
  const double fifty = plain_shader_rate(plan, textbook_rk4, 50);
  const double peak = 96 * plain_shader_rate(plan, multiply_adds, 100);
  fmt::print("\n{}; {}×{}; a shader of float multiply-adds alone does {:.0f} G a second\n\n",
             offers[0].device, plan.size().columns, plan.size().rows, peak / 1e9);
  fmt::print(
      "| shader | M steps/s | × 1 step a pass | × 50 steps a pass | G multiplies/s |\n| --- | --- "
      "| --- | --- | --- |\n");
  const auto print = [&](const std::string& name, double rate, const std::string& multiplies) {
    fmt::print("| {} | {:.0f} | {:.2f} | {:.2f} | {} |\n", name, rate / 1e6, rate / one,
               rate / fifty, multiplies);
  };
  print("textbook, 1 step a pass", one, "");
  print("textbook, 50 steps a pass", fifty, "");
  for (const char* precision : {"single", "double"}) {
    const Plan own = testing::plan_of(work + " precision=" + precision);
    for (const EngineOffer& offer : offers) {
      if (!offer.engine->obstacle(own.kernel).empty()) continue;
      const double rate = map_rate(own, *offer.engine);
      print(offer.engine->name() + ", " + precision, rate,
            fmt::format("{:.0f}", rate * multiplies_in(own.kernel) / 1e9));
    }
  }
  pass_table(offers[0].emulated ? "350x350" : "2048x2048", *offers[0].engine);
}

}  // namespace swingmap::bench
