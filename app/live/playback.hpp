#pragma once

namespace swingmap {

/// The timeline's clock. It follows the wall clock, unless the simulation can't keep up.
class Playback {
 public:
  static constexpr float least_speed = 0.02F;
  static constexpr float most_speed = 100;

  double speed = 1;  ///< Units a second.
  double unit = 1;   ///< In simulated seconds. See playing_unit().
  bool loops = false;

  /// Simulated seconds a second.
  [[nodiscard]] double rate() const { return speed * unit; }
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] double end() const { return end_; }
  [[nodiscard]] bool is_playing() const { return playing_; }
  [[nodiscard]] long seeks() const { return seeks_; }
  [[nodiscard]] bool is_behind() const { return playing_ && held_back_ > 0; }
  /// Whether it is playing, and will soon need a longer timeline to go on.
  [[nodiscard]] bool is_near_its_end() const { return playing_ && time_ > 0.9 * end_; }
  /// The speed really reached of late.
  [[nodiscard]] double achieved_speed() const { return achieved_; }

  void set_end(double end);
  void seek(double time);
  /// From the start, if it is at the end.
  void play();
  void pause() { playing_ = false; }
  void toggle() { playing_ ? pause() : play(); }
  void restart() {
    seek(0);
    play();
  }
  /// Pauses, and moves by `count` whole steps of `dt`.
  void step(int count, double dt);
  /// `seconds` have passed, and the picture is at `shown_time`. Where a frame covers a step of `dt`
  /// or more, the time lands on whole steps, which are cheaper to show.
  void tick(double seconds, double shown_time, double dt);

 private:
  double time_ = 0;
  double ideal_ = 0;  ///< The time before it is put on a whole step.
  double end_ = 10;
  bool playing_ = false;
  long seeks_ = 0;
  double held_back_ = 0;  ///< Seconds for which the last hold-up is still worth reporting.
  double achieved_ = 1;
};

}  // namespace swingmap
